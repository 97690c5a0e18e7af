//! How pieces move, as data. Every table here is built by the compiler.
//!
//! Geometry knows nothing of turns, kings or variants, which is why `query`
//! can share it.

/// Builds `[T; 64]` in a const context, where closures and `for` are not allowed.
macro_rules! per_square {
    ($fill:expr, |$square:ident| $value:expr) => {{
        let mut table = [$fill; 64];
        let mut index = 0;
        while index < 64 {
            let $square = Square::from_index(index);
            table[index] = $value;
            index += 1;
        }
        table
    }};
}

mod army;
mod pawns;
mod rides;

pub use army::{Army, Leap, Movement};
pub use pawns::{PawnMoves, pawn_attacks, pawn_captures, pawn_steps, pawn_steps_back};
pub use rides::{Ride, between};
