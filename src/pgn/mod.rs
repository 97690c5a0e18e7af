//! Portable Game Notation: reading it as people have it, and writing export format.

mod export;
mod import;
mod lexer;

pub use export::export;
pub use import::{ImportError, import};
