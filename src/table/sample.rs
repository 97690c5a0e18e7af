//! A table's first rows, with each cell classed once. All that is worked out about a table is
//! worked out from these, and by what most of them are.

use std::cmp::Reverse;
use std::io::Read;

use super::cell::{CellKind, holds_fen};
use super::choice::Delimiter;
use super::epd;
use super::header::named_header;
use super::record::{Format, Record, RecordReader, SEPARATORS, is_separator};
use crate::pgn::Encoding;

const ROWS: usize = 200;
/// So many are enough to try a separator on.
const TRIAL_ROWS: usize = 40;
/// Past so many bytes, a few rows have to do.
const BYTES: usize = 64 << 10;
const FEWEST_ROWS: usize = 8;

pub struct Sample {
    pub format: Format,
    pub rows: Vec<SampledRow>,
}

pub struct SampledRow {
    pub record: Record,
    kinds: Vec<CellKind>,
}

/// How well a separator cuts the rows. More is better, and an earlier field counts for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    cuts_named_header: bool,
    /// With the wrong separator, a FEN runs on into the next cell.
    lone_fens: usize,
    has_named_header: bool,
    rows_without_game: Reverse<usize>,
    /// The rows in which a list is cut open, or text runs over a separator.
    untidy_rows: Reverse<usize>,
    even_rows: usize,
    cells: usize,
}

impl Sample {
    /// Cuts text in the way that fits it best. `chosen` are the names that a user gave of columns.
    pub fn of_text(
        head: &[u8],
        encoding: Encoding,
        delimiter: Option<Delimiter>,
        chosen: &[&str],
    ) -> Sample {
        let cut =
            |format, rows| Sample::of(format, records(encoding.open(head), format).take(rows));
        if let Some(Delimiter(separator)) = delimiter {
            return cut(Format::Csv(separator), ROWS);
        }
        let trials = SEPARATORS.map(|separator| cut(Format::Csv(separator), TRIAL_ROWS));
        // Of equals the last is taken, which so is the comma.
        let best = trials
            .into_iter()
            .rev()
            .max_by_key(|trial| trial.fit(chosen));
        let is_list = || epd::is_list(&first_of(records(encoding.open(head), Format::Epd)));
        let best = best.filter(|it| named_header(&it.rows, &[]).is_some() || !is_list());
        cut(best.map_or(Format::Epd, |it| it.format), ROWS)
    }

    pub fn of(format: Format, records: impl Iterator<Item = Record>) -> Sample {
        let classed = |record: Record| SampledRow {
            kinds: record.cells().map(CellKind::of).collect(),
            record,
        };
        let rows = first_of(records).into_iter().map(classed).collect();
        Sample { format, rows }
    }

    /// Whether it is CSV of any kind: its first rows have equally many cells.
    pub fn is_even(&self) -> bool {
        let widths: Vec<usize> = self
            .rows
            .iter()
            .take(FEWEST_ROWS)
            .map(SampledRow::width)
            .collect();
        widths.len() > 1 && widths.iter().all(|&width| width > 1 && width == widths[0])
    }

    fn fit(&self, chosen: &[&str]) -> Fit {
        let header = named_header(&self.rows, chosen).map(|row| self.rows[row].width());
        let count =
            |is: &dyn Fn(&SampledRow) -> bool| self.rows.iter().filter(|row| is(row)).count();
        let is_lone_fen =
            |(text, kind): (&str, _)| kind == CellKind::Fen && !text.contains(is_separator);
        Fit {
            cuts_named_header: header.is_some_and(|width| width > 1),
            lone_fens: count(&|row| row.cells().any(is_lone_fen)),
            has_named_header: header.is_some(),
            rows_without_game: Reverse(count(&|row| !row.has_game())),
            untidy_rows: Reverse(count(&|row| !row.cells().all(is_tidy))),
            even_rows: count(&|row| header.map_or(row.width() > 1, |width| width == row.width())),
            cells: self.rows.iter().map(SampledRow::width).sum(),
        }
    }
}

impl SampledRow {
    pub fn width(&self) -> usize {
        self.kinds.len()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.record.cell(column)
    }

    pub fn kind(&self, column: usize) -> CellKind {
        self.kinds.get(column).copied().unwrap_or(CellKind::Blank)
    }

    pub fn count(&self, kind: CellKind) -> usize {
        self.kinds.iter().filter(|&&it| it == kind).count()
    }

    pub fn has_position(&self) -> bool {
        self.kinds.contains(&CellKind::Fen) || self.is_flat_board()
    }

    pub fn has_game(&self) -> bool {
        self.has_position() || self.kinds.contains(&CellKind::Moves)
    }

    /// Exactly 64 numbers that are squares.
    pub fn is_flat_board(&self) -> bool {
        let is_square = |cell: &str| cell.parse().is_ok_and(|it: f64| it.abs() <= 6.0);
        self.count(CellKind::Number) == 64
            && self.record.filled_cells() == 64
            && self.record.cells().take(64).all(is_square)
    }

    fn cells(&self) -> impl Iterator<Item = (&str, CellKind)> {
        self.record.cells().zip(self.kinds.iter().copied())
    }
}

/// Whether at least half of some things, and one, are so.
pub fn most<T>(things: impl IntoIterator<Item = T>, is_so: impl Fn(T) -> bool) -> bool {
    let (mut all, mut so) = (0, 0);
    for thing in things {
        all += 1;
        so += usize::from(is_so(thing));
    }
    so > 0 && 2 * so >= all
}

/// What most of a column's filled cells are.
pub fn column_kind(rows: &[SampledRow], column: usize) -> CellKind {
    let filled = || {
        rows.iter()
            .map(|row| row.kind(column))
            .filter(|&kind| kind != CellKind::Blank)
    };
    let mut kinds = [CellKind::Fen, CellKind::Moves, CellKind::Number].into_iter();
    match kinds.find(|&kind| most(filled(), |it| it == kind)) {
        Some(kind) => kind,
        None if filled().next().is_some() => CellKind::Text,
        None => CellKind::Blank,
    }
}

/// An error of the input is met again when the rows are read.
fn records(text: impl Read, format: Format) -> impl Iterator<Item = Record> {
    RecordReader::new(text, format).map_while(Result::ok)
}

fn first_of(records: impl Iterator<Item = Record>) -> Vec<Record> {
    let (mut first, mut bytes) = (Vec::new(), 0);
    for record in records.take(ROWS) {
        bytes += record.size();
        first.push(record);
        if bytes > BYTES && first.len() >= FEWEST_ROWS {
            break;
        }
    }
    first
}

fn is_tidy((text, kind): (&str, CellKind)) -> bool {
    let is_balanced =
        text.matches(['[', '{', '(']).count() == text.matches([']', '}', ')']).count();
    is_balanced && (kind == CellKind::Moves || holds_fen(text) || !text.contains(is_separator))
}
