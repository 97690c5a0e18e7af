//! Finding the board in a grid, by a rule of three sentences.
//!
//! 1. The board is the 8x8 block that labels enclose or, failing that, the one with the most squares written in it.
//! 2. Each of its ranks must be eight squares, and every number outside it must be a note.
//! 3. No other block may read as well, even if a number that goes with a word is taken for a note.

use super::alphabet::{Alphabet, Value};
use super::doubt::{self, Doubt};
use super::error::SheetError;
use super::explain;
use super::grid::{Block, Grid, Place, Spot};
use super::labels::{Margins, Orientation};
use super::survey::Survey;
use crate::board::{Board, Color, Square};

/// What came of looking for a board in one grid and one alphabet.
pub struct Search {
    pub evidence: Evidence,
    pub outcome: Result<Found, SheetError>,
}

/// How much speaks for a board being there, readable or not. Fields compare in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    is_enclosed: bool,
    written_squares: usize,
    is_mostly_squares: bool,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub board: Board,
    pub alphabet: Alphabet,
    pub block: Block,
    pub corner: Place,
    pub margins: Margins,
    pub turn: Option<Color>,
    pub loose_edge: Option<Doubt>,
    pub has_blanks: bool,
    pub has_notes: bool,
    orientation: Orientation,
}

/// How well a block reads as the board. Fields compare in order, and more is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Open {
        written_squares: usize,
        labelled_sides: usize,
        /// A mistyped square must draw the block to it, or a block beside it would be read in
        /// silence.
        slips: usize,
        blanks: usize,
    },
    /// Two labelled boards tie, whatever they hold.
    Enclosed,
}

pub fn search(grid: &Grid, alphabet: Alphabet) -> Search {
    let survey = Survey::of(grid, alphabet);
    let block = likeliest(&survey);
    let outcome = match block {
        Some(block) => confirm(&survey, block),
        None => Err(explain::too_small(&survey)),
    };
    let evidence = Evidence::of(&survey, block);
    Search { evidence, outcome }
}

/// The first sentence.
fn likeliest(survey: &Survey) -> Option<Block> {
    let worse = |block: &Block| std::cmp::Reverse(likeness(survey, *block));
    // Of equals, this keeps the first.
    survey.grid.blocks().min_by_key(worse)
}

/// The second and the third.
fn confirm(survey: &Survey, block: Block) -> Result<Found, SheetError> {
    let grid = survey.grid;
    let margins = survey.labels.around(block);
    if let Some(row) = survey.labels.overruled(block, margins) {
        return Err(SheetError::BadFiles(grid.row_number(row)));
    }
    if let Some(spot) = block.spots().find(|&spot| !survey.is_square(spot)) {
        let square = margins.orientation()?.square(block, spot);
        return Err(explain::bad_cell(survey, block, spot, square));
    }
    if let Some(row) = short_rank(survey, block) {
        let row = grid.row_number(row);
        return Err(SheetError::ShortRow { row, cells: 7 });
    }
    if let Some(rival) = rival(survey, block) {
        let corners = [block, rival].map(|block| grid.place(block.corner()));
        return Err(SheetError::ambiguous(corners));
    }
    let stray = if margins.enclose() {
        long_rank(survey, block)
    } else {
        stray_number(survey, block)
    };
    match stray {
        Some(spot) => Err(explain::stray(survey, block, spot)),
        None => Found::at(survey, block, margins),
    }
}

fn likeness(survey: &Survey, block: Block) -> Likeness {
    let margins = survey.labels.around(block);
    if margins.enclose() {
        return Likeness::Enclosed;
    }
    let tally = survey.tally(block);
    Likeness::Open {
        written_squares: tally.written_squares,
        labelled_sides: margins.count(),
        slips: tally.slips,
        blanks: tally.blanks,
    }
}

/// Where rows end in a separator or a note, a rank typed a cell short ends in the board's only kind
/// of blank.
fn short_rank(survey: &Survey, block: Block) -> Option<usize> {
    let width = |row| survey.row(row).len();
    let blanks = || block.spots().filter(|&spot| survey.is_blank(spot));
    let first = blanks().next()?;
    let others_go_on = block.rows().any(|row| width(row) > block.left + 8);
    let all_end_a_row = blanks().all(|spot| width(spot.row) == spot.column + 1);
    (others_go_on && all_end_a_row).then_some(first.row)
}

/// Labels settle where the board is, but not which cell of a rank that runs past them is the one
/// too many.
fn long_rank(survey: &Survey, block: Block) -> Option<Spot> {
    let column = block.left + 8;
    let ninth = |row| Spot { row, column };
    let is_filled = |row| !matches!(survey.value(ninth(row)), None | Some(Value::Blank));
    let width = |row| survey.row(row).len();
    let shortest = block.rows().map(width).min()?;

    // A full column, or one with a heading, is a table's own.
    let is_full = block.rows().all(is_filled);
    let has_heading = block.top.checked_sub(1).is_some_and(is_filled);
    let is_pushed_out = |row| match is_full {
        true => width(row) > shortest,
        false => !has_heading,
    };
    let mut ninths = block.rows().map(ninth);
    ninths.find(|&spot| survey.is_written_square(spot) && is_pushed_out(spot.row))
}

/// A number outside an unlabelled block that is no note.
///
/// A note does not touch a rank, and either has a word in its row or stands apart from a board
/// without blanks.
fn stray_number(survey: &Survey, block: Block) -> Option<Spot> {
    let outside = || {
        let spots = survey.grid.spots();
        spots.filter(|&spot| !block.contains(spot) && survey.is_written_square(spot))
    };
    let has_blanks = survey.tally(block).blanks > 0;
    let is_note = |Spot { row, column }| {
        let touches_rank =
            block.rows().contains(&row) && (column + 1 == block.left || column == block.left + 8);
        let touches_file =
            block.columns().contains(&column) && (row + 1 == block.top || row == block.top + 8);
        !touches_rank && (survey.has_words(row) || !has_blanks && !touches_file)
    };
    // Two kings that no word accounts for are a second board.
    let king =
        |color| outside().find(|&spot| survey.is_king(spot, color) && !survey.has_caption(spot));
    let stray = outside().find(|&spot| !is_note(spot));
    stray.or_else(|| king(Color::White).and(king(Color::Black)))
}

/// Another block that reads as well.
fn rival(survey: &Survey, block: Block) -> Option<Block> {
    let best = likeness(survey, block);
    let may_hold_notes = best != Likeness::Enclosed && survey.tally(block).blanks > 0;
    let is_rival = |&other: &Block| {
        other != block
            && (likeness(survey, other) == best
                || may_hold_notes && gives_up_only_notes(survey, block, other))
    };
    survey.grid.blocks().filter(is_rival).last()
}

/// Whether `other` is a board that lacks nothing of `block` but numbers that go with a word.
fn gives_up_only_notes(survey: &Survey, block: Block, other: Block) -> bool {
    let is_kept_or_note =
        |spot| other.contains(spot) || survey.is_blank(spot) || survey.has_caption(spot);
    let has_king = |block: Block, color| block.spots().any(|spot| survey.is_king(spot, color));
    let keeps_king = |color| has_king(other, color) || !has_king(block, color);
    let labelled_sides = |block| survey.labels.around(block).count();
    block.spots().all(is_kept_or_note)
        && other.spots().all(|spot| survey.is_square(spot))
        && Color::BOTH.into_iter().all(keeps_king)
        && labelled_sides(other) >= labelled_sides(block)
}

impl Found {
    fn at(survey: &Survey, block: Block, margins: Margins) -> Result<Found, SheetError> {
        let orientation = margins.orientation()?;
        let piece_at = |spot| match survey.value(spot)? {
            Value::Square(piece) => Some((orientation.square(block, spot), piece?)),
            _ => None,
        };
        let (inside, all) = (survey.tally(block), survey.tally_all());
        Ok(Found {
            board: block.spots().filter_map(piece_at).collect(),
            alphabet: survey.alphabet,
            block,
            corner: survey.grid.place(block.corner()),
            margins,
            turn: survey.stated_turn(),
            loose_edge: doubt::loose_edge(survey, block, margins),
            has_blanks: inside.blanks > 0,
            has_notes: all.written_squares + all.words() > inside.written_squares,
            orientation,
        })
    }

    pub fn square(&self, spot: Spot) -> Square {
        self.orientation.square(self.block, spot)
    }
}

impl Evidence {
    fn of(survey: &Survey, block: Option<Block>) -> Evidence {
        let tally = block.map_or_else(|| survey.tally_all(), |block| survey.tally(block));
        Evidence {
            is_enclosed: block.is_some_and(|block| survey.labels.around(block).enclose()),
            written_squares: tally.written_squares,
            is_mostly_squares: tally.written_squares > tally.words().max(1),
        }
    }

    /// Whether this is a board, perhaps with faults, rather than some other text or table.
    pub fn suggests_a_board(self) -> bool {
        self.is_enclosed || self.is_mostly_squares
    }
}
