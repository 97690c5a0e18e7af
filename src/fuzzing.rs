//! What the targets in `tests/fuzz` cannot reach through the public items.

use crate::store::history_format::{HistoryLine, read_numbered, write_numbered};
use crate::{Game, Position, source};

/// A board file with the pieces of `position` in it. `None` if it is none, or cannot hold them.
pub fn rewrite_board(file: &[u8], position: &Position) -> Option<Vec<u8>> {
    let sheet = source::read_sheet(file);
    let (_, bytes) = sheet.ok()?.rewrite(position.board()).ok()?;
    Some(bytes)
}

/// Takes the step on a line of a history, if it fits, and writes that line anew.
pub fn take_step(line: &[u8], game: &mut Game) -> Option<Vec<u8>> {
    let HistoryLine::Step { number, fields } = HistoryLine::read(line)? else {
        return None;
    };
    let numbered = read_numbered(number, fields)?;
    let mut written = Vec::new();
    write_numbered(&mut written, &numbered).ok()?;
    let _ = game.take(numbered.step);
    Some(written)
}
