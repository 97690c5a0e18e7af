//! A game as a score sheet has it: a row for each pair of moves, with the notes and side lines
//! beside it.

use std::mem;

use super::movetext::{Movetext, MovetextStyle};
use crate::board::Color;
use crate::game::{GameNode, ScoreItem, Segment};
use crate::notation::{Nag, prose};
use crate::rules::{Position, Variant};

/// How the note above the first move begins that gives a FEN, and perhaps ` in ` and a variant.
pub const FROM_THE_POSITION: &str = "From the position ";

#[derive(Default)]
pub struct ScoreRow {
    /// `None` for what is written before the first move.
    pub number: Option<u32>,
    pub white: String,
    pub black: String,
    pub notes: String,
}

struct RowBuilder {
    rows: Vec<ScoreRow>,
    row: ScoreRow,
    notes: Movetext,
}

pub fn score_rows(segment: Segment) -> Vec<ScoreRow> {
    let mut sheet = RowBuilder {
        rows: Vec::from_iter(start_row(&segment.start())),
        row: ScoreRow::default(),
        notes: Movetext::new(MovetextStyle::Cell),
    };
    let mut depth = 0_usize;
    for item in segment.items() {
        match &item {
            ScoreItem::Move(mv) if depth == 0 => sheet.add_move(mv),
            ScoreItem::Mark(mark) if depth == 0 => sheet.row.last_move().extend(mark.sign()),
            ScoreItem::Nag(Nag::DIAGRAM) => {}
            ScoreItem::Comment(comment) => sheet.add_comment(comment),
            _ => sheet.notes.add(&item),
        }
        match item {
            ScoreItem::Open => depth += 1,
            ScoreItem::Close => depth -= 1,
            _ => {}
        }
    }
    sheet.end_row();
    sheet.rows
}

/// A score sheet is read from the standard start, so any other has to be named.
fn start_row(start: &Position) -> Option<ScoreRow> {
    let (fen, variant) = (start.fen(), start.variant());
    let notes = if variant != Variant::STANDARD {
        format!("{FROM_THE_POSITION}{fen} in {}", variant.name())
    } else if fen != variant.start().fen() {
        format!("{FROM_THE_POSITION}{fen}")
    } else {
        return None;
    };
    Some(ScoreRow {
        notes,
        ..ScoreRow::default()
    })
}

impl ScoreRow {
    fn last_move(&mut self) -> &mut String {
        if self.black.is_empty() {
            &mut self.white
        } else {
            &mut self.black
        }
    }
}

impl RowBuilder {
    /// A note ends its row, so that it is clear which move it is about.
    fn add_move(&mut self, mv: &GameNode) {
        let Some((number, san)) = mv.number().zip(mv.san()) else {
            return;
        };
        let is_reply = number.side == Color::Black && self.row.black.is_empty();
        if !is_reply || !self.notes.is_empty() {
            self.end_row();
        }
        self.row.number = Some(number.number);
        match number.side {
            Color::White => self.row.white = san,
            Color::Black => self.row.black = san,
        }
    }

    fn add_comment(&mut self, comment: &str) {
        let words = prose(comment);
        if !words.is_empty() {
            self.notes.add(&ScoreItem::Comment(&words));
        }
    }

    fn end_row(&mut self) {
        let notes = mem::replace(&mut self.notes, Movetext::new(MovetextStyle::Cell));
        self.row.notes = notes.into_line();
        if self.row.number.is_some() || !self.row.notes.is_empty() {
            self.rows.push(mem::take(&mut self.row));
        }
    }
}
