//! Portable Game Notation: reading it as people have it, and writing export format.
//!
//! Reading goes from bytes (`window`) to tokens (`lexer`) to games (`reader`) to
//! moves (`replay`). `import` and `games` stand on the last two.

mod comment;
mod dialect;
mod error;
mod export;
mod games;
mod header;
mod import;
mod lexer;
mod line;
mod movetext;
mod notes;
mod reader;
mod replay;
mod rows;
mod start;
mod steps;
mod tag;
mod window;
mod word;

pub use dialect::{Dialect, DialectError, Encoding, Letters};
pub use error::PgnError;
pub use export::{Detail, export, main_line, score};
pub use games::{PgnGame, PgnGames};
pub use header::Header;
pub use import::{ImportOptions, Imported, import};
pub use reader::Reader;
pub use replay::Replay;
pub use rows::{ScoreRow, score_rows};
