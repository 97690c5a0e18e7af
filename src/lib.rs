mod board;
pub use board::{Color, Piece, Role, Square};
