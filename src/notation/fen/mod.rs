//! Forsyth-Edwards Notation, with the X-FEN and Shredder forms of the castling field.

mod error;
mod pasted;
mod read;
mod write;

pub use error::FenError;
pub use pasted::looks_like_fen;
pub use read::{Fen, read_placement};
pub(super) use write::ascii;
pub use write::{rank_letters, write_placement};
