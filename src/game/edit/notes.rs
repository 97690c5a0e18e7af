//! Notes, marks and tags.

use super::NOTE_LIMIT;
use crate::game::{Game, GameError, GameErrorKind, NodeId, Place, Step};
use crate::notation::Nag;
use crate::text::one_line;

impl Game {
    /// Adds a comment after the last move, or before the game at its start.
    pub fn note(&mut self, text: &str) -> Result<(), GameError> {
        self.note_at(self.present().id(), text)
    }

    /// As [`Game::note`], at any node. The present stays where it is.
    ///
    /// ```
    /// let mut game = boardedit::Game::from_pgn("1. e4 e5 *")?;
    /// let e4 = game.node_at("1".parse()?)?.id();
    /// game.note_at(e4, "best by test")?;
    /// assert!(game.pgn().contains("1. e4 {best by test} 1... e5"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn note_at(&mut self, id: NodeId, text: &str) -> Result<(), GameError> {
        let node = self.node_at(Place::Node(id))?;
        let text = one_line(text);
        match text.len() {
            0 => Err(GameErrorKind::EmptyNote.into()),
            1..=NOTE_LIMIT => self.take_at(node.index, Step::Note(text)),
            _ => Err(GameErrorKind::LongNote.into()),
        }
    }

    /// Removes the comments on the last move, or before the game at its start.
    pub fn clear_notes(&mut self) -> Result<(), GameError> {
        self.clear_notes_at(self.present().id())
    }

    /// As [`Game::clear_notes`], at any node.
    pub fn clear_notes_at(&mut self, id: NodeId) -> Result<(), GameError> {
        self.take_at(self.node_at(Place::Node(id))?.index, Step::ClearNotes)
    }

    /// Gives the last move a mark or a NAG, such as `??`, `±` or `$14`, in place of any other of
    /// its kind. An empty sign removes them all.
    pub fn mark(&mut self, sign: &str) -> Result<(), GameError> {
        self.mark_at(self.present().id(), sign)
    }

    /// As [`Game::mark`], for the move that leads to any node.
    pub fn mark_at(&mut self, id: NodeId, sign: &str) -> Result<(), GameError> {
        let nag = match sign.trim() {
            "" => None,
            sign => Some(Nag::parse(sign).ok_or_else(|| GameErrorKind::NotAMark(sign.into()))?),
        };
        let node = self.node_at(Place::Node(id))?;
        node.last_move().ok_or(GameErrorKind::AtTheStart)?;
        self.take_at(node.index, Step::Mark(nag))
    }

    /// Sets a PGN tag, unless it follows from the game, as `Result` does.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), GameError> {
        let change = self.tags.check(name, Some(value))?;
        Ok(self.take(Step::Tag(Box::new(change)))?)
    }

    /// Removes a PGN tag.
    pub fn clear_tag(&mut self, name: &str) -> Result<(), GameError> {
        let change = self.tags.check(name, None)?;
        Ok(self.take(Step::Tag(Box::new(change)))?)
    }
}
