mod board;
mod engine;
mod game;
mod lines;
mod notation;
mod query;
mod render;
mod rules;
mod store;
mod text;

pub use board::{Color, Piece, Role, Square};
pub use rules::{Move, Outcome, Position, Refusal, Variant};
