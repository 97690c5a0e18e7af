//! A chess position kept in a CSV file: the rules, the game, the file, and the `boardedit` program.
//!
//! | To | Start at |
//! |---|---|
//! | Judge moves, or solve a mate | [`Position`] |
//! | Play, annotate or walk a game, in memory | [`Game`], [`GameNode`] |
//! | Edit a game where a node was found | [`NodeId`] |
//! | Draw a board | [`Game::svg`], [`Markup`] |
//! | Leave notes or lines out of what is sent | [`Strip`] |
//! | Keep a game in a board file | [`BoardFile`] |
//! | Go through a PGN file or a table | [`Collection`]; [`PgnGames`] for main lines alone |
//! | Ask a question of each game | [`Condition`] |
//! | Let a program choose moves | [`Player`], [`Engine`] |
//! | Tell one error from another | [`ErrorKind`] |
//!
//! Without the default feature `cli`, the crate is the library alone.
//!
//! # Play in a board file
//!
//! ```
//! use boardedit::{BoardFile, Variant};
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let folder = tempfile::tempdir()?;
//!     let path = folder.path().join("board.csv");
//!     let mut file = BoardFile::create(&path, &Variant::STANDARD.start())?;
//!     file.play_moves("1. e4 e5")?;
//!     file.note("the open game")?;
//!     file.save()?;
//!
//!     let again = BoardFile::open(&path)?;
//!     assert!(again.game().pgn().contains("1. e4 e5 {the open game}"));
//!     let refusal = again.game().position().parse_move("Ke3").unwrap_err();
//!     assert_eq!(refusal.to_string(), "no white king can reach e3");
//!     Ok(())
//! }
//! ```
//!
//! # Find the comments in every line of a game
//!
//! ```
//! use boardedit::Game;
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let game = Game::from_pgn("1. e4 e5 (1... c5 {the Sicilian}) 2. f4!? {a gambit} *")?;
//!     let mut found = Vec::new();
//!     for node in game.root().descendants() {
//!         for comment in [node.starting_comments(), node.comments()].concat() {
//!             found.push(format!("{node}{}: {comment}", node.mark().unwrap_or("")));
//!         }
//!     }
//!     assert_eq!(found, ["2. f4!?: a gambit", "1... c5: the Sicilian"]);
//!     Ok(())
//! }
//! ```
//!
//! # Check a table of puzzles
//!
//! ```
//! use boardedit::Collection;
//!
//! fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     for entry in Collection::open("samples/puzzles.csv")? {
//!         let entry = entry?;
//!         let start = match entry.game() {
//!             Ok(game) => game.root().position(),
//!             Err(error) => {
//!                 eprintln!("{}: {error}", error.kind());
//!                 continue;
//!             }
//!         };
//!         let keys = start.solve(2)?;
//!         assert!(!keys.is_empty(), "puzzle {} has no solution", entry.number());
//!         println!("{:?}: {}", entry.tag("Name"), start.san(keys[0].mv));
//!     }
//!     Ok(())
//! }
//! ```

#![deny(missing_docs)]
#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]
// The program uses private items that the library does not. The default build finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each layer uses only those above it.
mod error;
mod lines;
mod names;
mod text;

mod board;

mod rules;
mod sheet;

mod notation;
mod warning;

mod game;

mod pgn;
mod table;

mod workbook;

mod source;

mod store;

mod engine;
mod query;
mod render;
mod solve;

mod fields;

#[cfg(feature = "cli")]
mod cli;
#[cfg(fuzzing)]
pub mod fuzzing;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;

pub use board::{Color, NotASquare, Piece, Role, Square};
#[cfg(feature = "cli")]
pub use cli::main;
pub use engine::{Analysis, Decision, Engine, EngineError, EngineSettings, Evaluation, Player};
pub use error::ErrorKind;
pub use fields::{Condition, ConditionError, MatchError};
pub use game::{Game, GameError, GameNode, NodeId, NotAPlace, Place, Strip};
pub use notation::{FenError, Letters, MoveError, MoveNumber, NotAMove};
pub use pgn::{Dialect, DialectError, Encoding, PgnError, PgnGame, PgnGames};
pub use render::{Arrow, Circle, Markup, Tint};
pub use rules::{
    CastlingSide, CellError, Impossibility, Move, Outcome, Position, PositionError, Refusal,
    Variant,
};
pub use solve::{Key, Progress, SolveError, Verdict};
pub use source::{Collection, Entry, LoadedPosition, ReadOptions, SourceError};
pub use store::{BoardFile, Error};
pub use table::{ChoiceError, ColumnChoice, Delimiter};
