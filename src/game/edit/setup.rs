//! Starting a game, and setting up its board.

use crate::board::{Bitboard, Board, Color, Piece, Square};
use crate::game::{Beginning, Game, GameError, GameOrigin, NodeIndex, Notice, Step};
use crate::rules::Position;
use crate::warning::Warning;

impl Game {
    /// Starts another game. [`Game::undo`] brings this one back.
    pub fn new_game(&mut self, start: &Position) {
        // A beginning can fail only by its annotations, and this one has none.
        let _ = self.take(Beginning::new(GameOrigin::New, start).into());
    }

    /// Fills squares and empties them, as one step. The turn and the move number stay.
    ///
    /// ```
    /// let mut game = boardedit::Game::new(&boardedit::Variant::STANDARD.start());
    /// let queen = game.position().piece_at("d1".parse()?);
    /// game.put([("d1".parse()?, None), ("h5".parse()?, queen)])?;
    /// assert_eq!(game.position().piece_at("h5".parse()?), queen);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn put(
        &mut self,
        contents: impl IntoIterator<Item = (Square, Option<Piece>)>,
    ) -> Result<(), GameError> {
        let mut board = self.position.board().clone();
        for (square, content) in contents {
            match content {
                Some(piece) => board.insert(square, piece),
                None => drop(board.remove(square)),
            }
        }
        self.edit(board, None)
    }

    /// Sets the side to move.
    pub fn set_turn(&mut self, side: Color) -> Result<(), GameError> {
        self.edit(self.position.board().clone(), Some(side))
    }

    /// The squares on which a king or a rook that is put there counts as unmoved. With a shuffled
    /// back rank they are those that the game began with; otherwise the variant decides.
    pub(in crate::game) fn castling_homes(&self) -> Bitboard {
        if self.position.variant().castles_from_any_file() {
            self.position_at(NodeIndex(0)).unmoved()
        } else {
            Bitboard::EMPTY
        }
    }

    fn edit(&mut self, board: Board, turn: Option<Color>) -> Result<(), GameError> {
        if !self.tree.is_leaf(self.root().index) {
            self.tell(Notice::NewSegment);
        }
        let edited = self.position.edited(board, turn, self.castling_homes());
        let edited = edited.after_edit_of(&self.position);
        if self.position.is_placing() && !edited.is_placing() {
            self.tell(Notice::Warning(Warning::PlacingEnded));
        }
        Ok(self.take(Step::Edit(Box::new(edited.pack())))?)
    }
}
