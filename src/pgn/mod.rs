//! Portable Game Notation: reading it as people have it, and writing export format.
//!
//! Only `splitter` sees the stream, and cuts it into games. All else works on one game's bytes,
//! on any thread: `lexer` gives its tokens, `header` its tags, `line` plays its words, `replay`
//! gives its main line, `tree` its variations, and `import` the whole of it.

mod answer;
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
mod nuls;
mod replay;
mod result;
mod rows;
mod splitter;
mod steps;
mod tag;
mod tree;
mod warnings;

pub use answer::main_line_of;
pub use dialect::{Decoded, Dialect, DialectError, Encoding, decode};
pub use error::{PgnError, PgnErrorKind};
pub use games::{PgnGame, PgnGames, opening_game};
pub use header::{GameText, names_rules};
pub use import::Imported;
pub use line::{Conventions, begins_with_move};
pub use notes::MoveNotes;
pub use replay::Replay;
pub use result::settle_result;
pub use rows::{FROM_THE_POSITION, score_rows};
pub use splitter::{GameBytes, Splitter};
pub use tag::Tag;
