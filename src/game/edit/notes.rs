//! Notes, marks and tags.

use super::NOTE_LIMIT;
use crate::game::{Game, GameError, GameErrorKind, Place, Step};
use crate::notation::Nag;
use crate::text::one_line;

impl Game {
    /// Adds a comment after the last move, or before the game at its start.
    pub fn note(&mut self, text: &str) -> Result<(), GameError> {
        self.note_at(None, text)
    }

    /// Removes the comments on the last move, or before the game at its start.
    pub fn clear_notes(&mut self) -> Result<(), GameError> {
        self.clear_notes_at(None)
    }

    /// Gives the last move a mark or a NAG, such as `??`, `±` or `$14`, in place of any other of
    /// its kind. An empty sign removes them all.
    pub fn mark(&mut self, sign: &str) -> Result<(), GameError> {
        self.mark_at(None, sign)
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

    pub(crate) fn note_at(&mut self, place: Option<Place>, text: &str) -> Result<(), GameError> {
        let text = one_line(text);
        match text.len() {
            0 => Err(GameErrorKind::EmptyNote.into()),
            1..=NOTE_LIMIT => self.take_at(self.node_at(place)?.index, Step::Note(text)),
            _ => Err(GameErrorKind::LongNote.into()),
        }
    }

    pub(crate) fn clear_notes_at(&mut self, place: Option<Place>) -> Result<(), GameError> {
        self.take_at(self.node_at(place)?.index, Step::ClearNotes)
    }

    pub(crate) fn mark_at(&mut self, place: Option<Place>, sign: &str) -> Result<(), GameError> {
        let nag = match sign.trim() {
            "" => None,
            sign => Some(Nag::parse(sign).ok_or_else(|| GameErrorKind::NotAMark(sign.into()))?),
        };
        let node = self.node_at(place)?;
        node.last_move().ok_or(GameErrorKind::AtTheStart)?;
        self.take_at(node.index, Step::Mark(nag))
    }
}
