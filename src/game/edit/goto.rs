//! Going about the tree.

use crate::game::{Game, GameError, Place, Step};

impl Game {
    /// Makes another position of the game the present. Nothing is lost, and `undo` comes back.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 e5 2. Nf3 *")?;
    /// game.goto("1".parse()?)?;
    /// game.play_moves("c5")?;
    /// assert!(game.pgn().contains("1. e4 e5 (1... c5) 2. Nf3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goto(&mut self, place: Place) -> Result<(), GameError> {
        let node = place.find(&self.tree, self.present)?;
        Ok(self.take(Step::Goto(node))?)
    }
}
