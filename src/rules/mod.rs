//! The laws of chess, and the seams where variants change them.
//!
//! Three functions serve the generator and the validator alike: `reach` (what a
//! piece reaches), `effect` (what a move does to the board) and `king_attackers`
//! (who attacks the king afterwards).

#[cfg(test)]
pub mod agreement;
mod castling;
mod effect;
mod generate;
mod geometry;
mod judge;
mod moves;
mod outcome;
mod position;
mod reach;
mod refusal;
mod turn;
mod validity;
mod variant;

pub use castling::{Wing, home_king};
pub use moves::Move;
pub use outcome::{Outcome, Reason};
pub use position::{Essence, Position, Setup, Snapshot};
pub use refusal::{Refusal, Why};
pub use turn::Mode;
pub use validity::Problem;
pub use variant::Variant;
