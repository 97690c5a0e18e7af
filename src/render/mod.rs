//! Pictures of a position: text diagrams and SVG.

mod diagram;
mod shapes;
mod svg;

pub use diagram::{Style, diagram};
pub use svg::svg;

use crate::board::{Square, Squares};
use crate::game::Game;
use crate::rules::Position;

/// A position as it is to be drawn.
pub struct View<'a> {
    position: &'a Position,
    last_move: Squares,
    king_in_check: Option<Square>,
    /// Black is at the bottom.
    flipped: bool,
}

impl View<'_> {
    pub fn of(game: &Game, flipped: bool) -> View<'_> {
        let position = game.position();
        let last_move = game
            .last_move()
            .into_iter()
            .flat_map(|mv| [mv.origin(), mv.target()])
            .flatten()
            .collect();
        let king_in_check = position
            .royal_king(position.side())
            .filter(|_| position.is_check());
        View {
            position,
            last_move,
            king_in_check,
            flipped,
        }
    }

    /// The square in a column and a row of the picture, from the top left.
    fn square(&self, column: u8, row: u8) -> Square {
        if self.flipped {
            Square::at(7 - column, row)
        } else {
            Square::at(column, 7 - row)
        }
    }

    fn is_hole(&self, square: Square) -> bool {
        self.position.variant().holes().contains(square)
    }
}
