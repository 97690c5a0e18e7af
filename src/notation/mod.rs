//! Text to and from moves and positions: from-to, SAN and FEN.

mod fen;
mod resolve;
#[cfg(test)]
mod round_trips;
mod san;
mod words;
mod written;

pub use fen::{Fen, FenError, read_placement, write_placement};
pub use words::{DRAW_OFFER, Request, is_result, read_moves, read_result, strip_move_number};
pub use written::{NotAMove, Written, strip_remarks};
