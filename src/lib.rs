//! A chess position kept in a CSV file: the rules, the file, and the `boardedit` program.
//!
//! ```
//! use boardedit::BoardFile;
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("board.csv");
//! # std::fs::copy("samples/start.csv", &path)?;
//! let mut file = BoardFile::open(&path)?;
//! let e4 = file.game().position().legal_moves().into_iter().find(|mv| mv.to_string() == "e2e4").unwrap();
//! file.play(e4)?;
//! file.save()?;
//!
//! let again = BoardFile::open(&path)?;
//! assert_eq!(again.game().position().fen(), "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1");
//! assert_eq!(again.game().position().play(e4).unwrap_err().code(), "no-piece");
//! # Ok(())
//! # }
//! ```

#![deny(missing_docs)]
#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]

// Each layer uses only those above it.
mod lines;
mod text;

mod board;

mod rules;

mod notation;

mod game;

mod pgn;
mod sheet;

mod store;

mod engine;
mod query;
mod render;

#[cfg(feature = "cli")]
mod cli;

pub use board::{Color, NotASquare, Piece, Role, Square};
#[cfg(feature = "cli")]
pub use cli::main;
pub use engine::{Analysis, Decision, Engine, EngineError, EngineSettings, Evaluation, Player};
pub use game::Game;
pub use notation::{FenError, MoveError, MoveNumber, NotAMove};
pub use pgn::{Dialect, DialectError, Encoding, Letters, PgnError, PgnGame, PgnGames};
pub use rules::{Move, Outcome, Position, Refusal, Variant};
pub use store::{BoardFile, Error};
