//! Finding a table's header under its titles, and telling its names apart.

use std::collections::HashSet;

use super::cell::{CellKind, has_ranks};
use super::choice::Part;
use super::sample::SampledRow;
use crate::board::{Color, Square};

/// Where a table's games begin.
pub struct Top {
    /// The row that names the columns.
    pub header: Option<usize>,
    /// The header and the titles. Blank rows do not count.
    pub rows_above: usize,
}

impl Top {
    /// `chosen` are the names that a user gave of columns.
    pub fn of(rows: &[SampledRow], chosen: &[&str]) -> Top {
        match named_header(rows, chosen) {
            Some(header) => Top {
                header: Some(header),
                rows_above: header + 1,
            },
            None => Top::without_known_names(rows),
        }
    }

    /// The header, if there is one, is the row above those that are like the first game.
    fn without_known_names(rows: &[SampledRow]) -> Top {
        let first_position = rows.iter().position(SampledRow::has_position);
        let Some(first_good) =
            first_position.or_else(|| rows.iter().position(SampledRow::has_game))
        else {
            return Top {
                header: rows.first().map(|_| 0),
                rows_above: rows.len().min(1),
            };
        };
        let model = &rows[first_good];
        let bad_games = rows[..first_good]
            .iter()
            .rev()
            .take_while(|row| is_like(row, model));
        let rows_above = first_good - bad_games.count();
        let last_above = rows_above.checked_sub(1);
        Top {
            header: last_above.filter(|&row| {
                !is_title(&rows[row], model) && !rows[row].cell(0).starts_with("# ")
            }),
            rows_above,
        }
    }
}

/// The row, above the first position, that has the name of a column to read.
pub fn named_header(rows: &[SampledRow], chosen: &[&str]) -> Option<usize> {
    let above = rows.iter().take_while(|row| !row.has_position()).count();
    let first_with = |names: &[&str]| {
        (0..above).find(|&index| {
            let row = &rows[index];
            // A title may be the one word "Solution", with the header under it.
            let is_over_header = |below: &SampledRow| !below.has_game() && is_title(row, below);
            row.record.cells().any(|name| is_one_of(name, names))
                && !rows.get(index + 1).is_some_and(is_over_header)
        })
    };
    let of_squares = || rows[..above].iter().position(names_squares);
    let usual = [Part::Fen.names(), Part::Moves.names()].concat();
    first_with(chosen)
        .or_else(of_squares)
        .or_else(|| first_with(&usual))
        .or_else(|| rows[..above].iter().position(names_both_sides))
}

/// A title is one cell, which stands no further right than the several in the row below begin.
fn is_title(row: &SampledRow, below: &SampledRow) -> bool {
    let indent = |row: &SampledRow| {
        row.record
            .cells()
            .take_while(|cell| cell.is_empty())
            .count()
    };
    row.record.filled_cells() == 1
        && below.record.filled_cells() > 1
        && indent(row) <= indent(below)
}

/// A bad row still has a number, moves or ranks where a good one has them.
fn is_like(row: &SampledRow, model: &SampledRow) -> bool {
    let is_alike = |column| match model.kind(column) {
        CellKind::Fen => has_ranks(row.cell(column)),
        kind @ (CellKind::Number | CellKind::Moves) => row.kind(column) == kind,
        CellKind::Blank | CellKind::Text => false,
    };
    // pandas numbers the columns that have no names, and leaves its index unnamed.
    let names = row.record.cells().skip_while(|cell| cell.is_empty());
    let is_counting = names.zip(0..).all(|(cell, n)| cell.parse() == Ok(n));
    row.record.error.is_some() || !is_counting && (0..row.width()).any(is_alike)
}

fn names_both_sides(row: &SampledRow) -> bool {
    let has = |side: Color| row.record.cells().any(|name| is_named(name, side.name()));
    // Under the header, a game's `winner` and `turn` may be those words too.
    Color::BOTH.into_iter().all(has) && !row.has_game()
}

pub fn names_squares(row: &SampledRow) -> bool {
    let names = row.record.cells().filter(|name| is_square_name(name));
    row.width() > 32 && names.collect::<HashSet<_>>().len() > 32
}

pub fn is_square_name(name: &str) -> bool {
    name.len() == 2 && Square::from_name(&name.to_ascii_lowercase()).is_some()
}

pub fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|wanted| is_named(name, wanted))
}

/// In any letter case. NumPy writes a `#` before the first name.
#[inline]
pub fn is_named(name: &str, wanted: &str) -> bool {
    let is_same = |name: &str| match wanted.is_ascii() {
        true => name.eq_ignore_ascii_case(wanted),
        false => name.to_lowercase() == wanted.to_lowercase(),
    };
    let is_wanted = |name: &str| name.len() == wanted.len() && is_same(name);
    is_wanted(name) || name.starts_with('#') && is_wanted(name.trim_start_matches(['#', ' ']))
}
