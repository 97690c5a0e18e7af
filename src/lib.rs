mod board;
mod game;
mod notation;
mod rules;
mod store;
mod text;

pub use board::{Color, Piece, Role, Square};
pub use rules::{Move, Outcome, Position, Refusal, Variant};
