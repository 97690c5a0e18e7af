//! Pictures of a position: text diagrams, SVG, and HTML pages to print.

mod diagram;
mod handout;
mod html;
mod shapes;
mod svg;

pub use crate::notation::{Arrow, Circle, Markup, Tint};
pub use diagram::{Palette, Style, diagram};
pub use handout::{handout_answer, handout_choices, handout_end, handout_figure, handout_head};
pub use html::game_page;

use crate::board::{Bitboard, Color, Square};
use crate::game::Game;
use crate::rules::{Move, Position};

/// A position as it is to be drawn.
pub struct View<'a> {
    position: &'a Position,
    last_move: Bitboard,
    king_in_check: Option<Square>,
    /// The side to move, if that is known.
    turn: Option<Color>,
    bottom: Color,
}

/// Whether a square is light or dark.
#[derive(Clone, Copy, PartialEq)]
enum Shade {
    Light,
    Dark,
}

impl View<'_> {
    pub fn of(game: &Game, bottom: Color) -> View<'_> {
        View {
            turn: game.known_turn(),
            ..View::after(game.last_move(), game.position(), bottom)
        }
    }

    fn after(last_move: Option<Move>, position: &Position, bottom: Color) -> View<'_> {
        let ends = last_move.map(|mv| [mv.origin(), mv.target()]);
        let king = position.royal_king(position.side());
        View {
            position,
            last_move: ends.into_iter().flatten().flatten().collect(),
            king_in_check: king.filter(|_| position.is_check()),
            turn: position.turn(),
            bottom,
        }
    }

    /// The square in a column and a row of the picture, from the top left.
    fn square(&self, column: u8, row: u8) -> Square {
        Square::seen_by(self.bottom, column, row)
    }

    fn is_hole(&self, square: Square) -> bool {
        self.position.variant().holes().contains(square)
    }
}

impl Shade {
    fn of(square: Square) -> Shade {
        if Bitboard::DARK.contains(square) {
            Shade::Dark
        } else {
            Shade::Light
        }
    }
}
