//! Working out from a table's first rows where its header is, and which columns hold the games.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::cell::{self, cell_as_pgn, holds_fen, holds_moves};
use super::error::TableError;
use super::record::{Format, Record};
use crate::board::Square;
use crate::notation::{Fen, split_fen};
use crate::pgn::PgnGames;
use crate::rules::{Position, Variant};
use crate::text::{listing, quote};

const FEN_NAMES: [&str; 1] = ["fen"];
const MOVES_NAMES: [&str; 3] = ["moves", "pgn", "solution"];
/// Where no header names the columns, more lines than this above a FEN make it a note in some
/// other text.
const TITLE_ROWS: usize = 6;
/// So many rows are replayed to see what their moves are.
const REPLAYED_ROWS: usize = 8;

/// All the columns that are to be read, by name or number: `fen=Board,moves=3,turn=Side,squares`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ColumnChoice {
    fen: Option<String>,
    moves: Option<String>,
    turn: Option<String>,
    squares: bool,
}

/// A table's columns. It prints as a sentence that says which hold the games.
#[derive(Debug)]
pub struct Columns {
    pub(super) format: Format,
    names: Vec<String>,
    /// The header's cells, if there is one.
    pub(super) header_width: Option<usize>,
    rows_above: usize,
    pub(super) fen: Option<usize>,
    /// All 64, or none.
    pub(super) squares: Vec<(Square, usize)>,
    pub(super) turn: Option<usize>,
    pub(super) moves: Option<usize>,
    pub(super) variant: Option<usize>,
    /// A column that could be expected to be read, and why it is not.
    passed_over: Option<(usize, &'static str)>,
}

impl FromStr for ColumnChoice {
    type Err = TableError;

    fn from_str(text: &str) -> Result<ColumnChoice, TableError> {
        let mut choice = ColumnChoice::default();
        for item in text.split(',') {
            let (part, column) = item.split_once('=').unwrap_or((item, ""));
            let column = column.trim();
            let is_repeated = |part: &mut Option<String>| part.replace(column.into()).is_some();
            let is_bad = match (part.trim().to_lowercase().as_str(), column) {
                ("squares", "") => std::mem::replace(&mut choice.squares, true),
                (_, "") => true,
                ("fen", _) => is_repeated(&mut choice.fen),
                ("moves", _) => is_repeated(&mut choice.moves),
                ("turn", _) => is_repeated(&mut choice.turn),
                _ => true,
            };
            if is_bad {
                return Err(TableError::BadChoice(item.into()));
            }
        }
        Ok(choice)
    }
}

impl ColumnChoice {
    fn columns(&self) -> impl Iterator<Item = &str> {
        [&self.fen, &self.moves, &self.turn]
            .into_iter()
            .flatten()
            .map(String::as_str)
    }
}

impl Columns {
    /// As the header has them, so perhaps empty. Without a header they are numbers. EPD has `fen`,
    /// and the opcodes of its first lines.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The column of that name, in any letter case, or else of that number from 1.
    pub fn index_of(&self, wanted: &str) -> Option<usize> {
        let exact = || self.names.iter().position(|name| name == wanted);
        let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1);
        let alike = self.names.iter().position(|name| is_named(name, wanted));
        let found = alike.and_then(|_| exact()).or(alike).or_else(numbered);
        found.filter(|&column| column < self.names.len() && !wanted.is_empty())
    }

    /// Whether a column holds some of the position or the moves, rather than a tag.
    pub fn is_read(&self, column: usize) -> bool {
        [self.fen, self.moves].contains(&Some(column))
            || self.squares.iter().any(|&(_, it)| it == column)
    }

    /// The header and the titles. Blank rows do not count.
    pub(super) fn rows_above(&self) -> usize {
        self.rows_above
    }

    /// A column as messages name it.
    pub(super) fn label(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() && name.parse() != Ok(column + 1) => quote(name),
            _ => (column + 1).to_string(),
        }
    }

    pub(super) fn find(
        format: Format,
        sample: &[Record],
        choice: Option<&ColumnChoice>,
    ) -> Result<Columns, TableError> {
        let mut columns = Columns::unassigned(format, sample, choice);
        let rows = &sample[columns.rows_above..];
        match choice {
            Some(choice) => columns.assign_chosen(choice, rows)?,
            None if format == Format::Epd => columns.fen = Some(0),
            None => columns.assign_evident(rows)?,
        }
        if columns.fen.is_none() && columns.squares.is_empty() && columns.moves.is_none() {
            return Err(TableError::NoColumns);
        }
        Ok(columns)
    }

    /// Whether the rows are meant as a table of games, rather than other text with a FEN or a word
    /// such as "moves" in it.
    pub(super) fn are_evident(format: Format, sample: &[Record]) -> bool {
        let columns = Columns::unassigned(format, sample, None);
        let (above, rows) = sample.split_at(columns.rows_above);
        let is_pgn = |row: &Record| {
            let text = row.cell(0);
            cell::starts_with_tag(text) || text.starts_with(['1', '{']) && holds_moves(text)
        };
        if let Some(header) = named_header(sample, None) {
            let has_moves = |column| rows.iter().any(|row| holds_moves(row.cell(column)));
            return !above.iter().any(is_pgn)
                && (rows.iter().any(has_position)
                    || columns.named(&MOVES_NAMES).any(has_moves)
                    || names_squares(&sample[header])
                    || header == 0 && (rows.is_empty() || columns.named(&FEN_NAMES).count() > 0));
        }
        let titles = above.iter().filter(|row| !row.cell(0).starts_with('#'));
        let positions = rows.iter().filter(|row| has_position(row)).count();
        let is_json = |row: &Record| row.cell(0).trim_start_matches('[').starts_with("{\"");
        positions > 0
            && !rows.iter().any(is_json)
            && 2 * positions >= rows.len()
            && titles.count() <= TITLE_ROWS
            && !above.iter().any(is_pgn)
    }

    /// The names, with no column read yet.
    fn unassigned(format: Format, sample: &[Record], choice: Option<&ColumnChoice>) -> Columns {
        let (header, rows_above) = match (format, named_header(sample, choice)) {
            (Format::Epd, _) => (None, list_titles(sample)),
            (_, Some(header)) => (Some(&sample[header]), header + 1),
            (_, None) => unnamed_header(sample, choice),
        };
        let rows = &sample[rows_above..];
        let width = rows.iter().chain(header).map(Record::width).max();
        let name = |column: usize| match header {
            Some(header) => header.cell(column).into(),
            None => (column + 1).to_string(),
        };
        let mut columns = Columns {
            format,
            names: match format {
                Format::Epd => epd_names(rows),
                _ => (0..width.unwrap_or(0)).map(name).collect(),
            },
            header_width: header.map(Record::width),
            rows_above,
            fen: None,
            squares: Vec::new(),
            turn: None,
            moves: None,
            variant: None,
            passed_over: None,
        };
        let variant = columns.named(&["variant"]).next();
        columns.variant = variant;
        columns
    }

    fn assign_chosen(&mut self, choice: &ColumnChoice, rows: &[Record]) -> Result<(), TableError> {
        let index = |wanted: &Option<String>| {
            let missing = |wanted: &String| TableError::NoSuchColumn {
                wanted: wanted.clone(),
                columns: (0..self.names.len().min(80))
                    .map(|it| self.label(it))
                    .collect(),
            };
            let index = |wanted| {
                self.index_of(wanted as &String)
                    .ok_or_else(|| missing(wanted))
            };
            wanted.as_ref().map(index).transpose()
        };
        (self.fen, self.moves, self.turn) = (
            index(&choice.fen)?,
            index(&choice.moves)?,
            index(&choice.turn)?,
        );
        if choice.squares {
            self.squares = self.square_columns(rows)?;
            if self.squares.is_empty() {
                return Err(TableError::NoSquare(Square::at(0, 7)));
            }
        }
        Ok(())
    }

    fn assign_evident(&mut self, rows: &[Record]) -> Result<(), TableError> {
        self.squares = self.square_columns(rows)?;
        let holding_fens = (0..self.names.len()).filter(|&it| mostly(rows, it, holds_fen));
        self.fen = match self.only("position", self.named(&FEN_NAMES))? {
            None => self.only("position", holding_fens)?,
            named => named,
        };
        self.turn = self.only("turn", self.named(&["turn"]))?;
        self.moves = if self.header_width.is_some() {
            // Some tables count a game's moves under that name.
            let named = self.named(&MOVES_NAMES);
            self.only("moves", named.filter(|&it| !mostly(rows, it, is_number)))?
        } else {
            let after_fen = self.fen.map(|fen| fen + 1);
            after_fen.filter(|&column| mostly(rows, column, holds_moves))
        };

        let (Some(fen), Some(moves)) = (self.fen, self.moves) else {
            return Ok(());
        };
        let pairs = rows.iter().take(REPLAYED_ROWS).filter_map(|row| {
            let fen = Fen::read(row.cell(fen), Variant::STANDARD).ok()?;
            Some((fen.position, cell_as_pgn(row.cell(moves))))
        });
        let pairs: Vec<_> = pairs.collect();
        if pairs.iter().any(|(at, text)| lists_legal_moves(at, text)) {
            self.passed_over = self.moves.take().zip(Some("lists the legal moves"));
        } else if self.squares.is_empty() && pairs.iter().any(|(at, text)| ends_at(at, text)) {
            self.passed_over = self.fen.take().zip(Some("shows where the moves end"));
        }
        Ok(())
    }

    /// None, if the table has no such columns.
    fn square_columns(&self, rows: &[Record]) -> Result<Vec<(Square, usize)>, TableError> {
        let in_file_order = (0..64).map(|at| Square::at(at % 8, 7 - at / 8));
        let square_names = self.names.iter().filter(|name| is_square_name(name));
        if square_names.count() <= 32 {
            let flat_rows = rows.iter().filter(|row| is_flat_board(row)).count();
            let is_flat = flat_rows > 0 && 2 * flat_rows >= rows.len();
            // Under other names, nothing says in which order the squares stand.
            let count = if is_flat && self.header_width.is_none() {
                64
            } else {
                0
            };
            return Ok(in_file_order.zip(0..count).collect());
        }
        let with_column = |square: Square| {
            let column = self.only("square", self.named(&[&square.to_string()]))?;
            Ok((square, column.ok_or(TableError::NoSquare(square))?))
        };
        in_file_order.map(with_column).collect()
    }

    fn named(&self, names: &[&str]) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |&column| is_one_of(&self.names[column], names))
    }

    fn only(
        &self,
        part: &'static str,
        candidates: impl Iterator<Item = usize>,
    ) -> Result<Option<usize>, TableError> {
        let candidates: Vec<usize> = candidates.collect();
        if candidates.len() > 1 {
            let columns = candidates.into_iter().map(|it| self.label(it)).collect();
            return Err(TableError::SeveralColumns { part, columns });
        }
        Ok(candidates.first().copied())
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let column = |column| format!("column {}", self.label(column));
        let fen = self.fen.map(|fen| match self.format {
            Format::Epd => "the FEN on each line".into(),
            _ => column(fen),
        });
        let squares = (!self.squares.is_empty()).then(|| "the 64 squares".into());
        let sources: Vec<String> = fen.into_iter().chain(squares).collect();
        if sources.is_empty() {
            f.write_str("games begin at the start position")?;
        } else {
            write!(f, "positions are read from {}", listing(sources, "and"))?;
            if let Some(turn) = self.turn {
                write!(f, ", an open turn from {}", column(turn))?;
            }
        }
        match self.moves {
            Some(moves) => write!(f, ", with the moves in {}", column(moves))?,
            None => f.write_str(", with no moves")?,
        }
        match self.passed_over {
            Some((other, reason)) => write!(f, "; {} {reason}", column(other)),
            None => Ok(()),
        }
    }
}

/// How well a separator cuts the rows. More is better.
#[derive(PartialEq, PartialOrd)]
pub struct Fit {
    has_named_header: bool,
    /// With the wrong separator, a FEN runs on into the next cell.
    lone_fens: usize,
    even_rows: usize,
    cells: usize,
}

pub fn fit(sample: &[Record], choice: Option<&ColumnChoice>) -> Fit {
    let header = named_header(sample, choice).map(|row| &sample[row]);
    let is_even = |row: &&Record| header.map_or(row.width() > 1, |it| it.width() == row.width());
    let is_lone_fen = |text: &&str| !text.contains(cell::is_separator) && holds_fen(text);
    let has_lone_fen = |row: &&Record| row.cells().any(|text| is_lone_fen(&text));
    Fit {
        has_named_header: header.is_some(),
        lone_fens: sample.iter().filter(has_lone_fen).count(),
        even_rows: sample.iter().filter(is_even).count(),
        cells: sample.iter().map(Record::width).sum(),
    }
}

pub fn has_named_header(sample: &[Record]) -> bool {
    named_header(sample, None).is_some()
}

/// Whether whole lines are FENs or EPD, rather than rows whose first cell is a FEN.
pub fn is_list(lines: &[Record]) -> bool {
    let lines = lines[list_titles(lines)..].iter().map(|line| line.cell(0));
    let (mut with_fen, mut without, mut with_opcodes, mut with_cells) = (0, 0, 0, 0);
    for line in lines {
        let (fen, rest) = split_fen(line);
        if line.starts_with('"') || !holds_fen(fen) {
            without += 1;
            continue;
        }
        with_fen += 1;
        if cell::starts_with_opcode(rest) {
            with_opcodes += 1;
        } else if rest.trim_end_matches(';').contains(cell::is_separator) {
            with_cells += 1;
        }
    }
    with_fen > 0 && with_fen >= without && with_opcodes >= with_cells
}

/// How many lines stand above a list. One with ranks in it is a bad FEN, and no title.
fn list_titles(lines: &[Record]) -> usize {
    lines
        .iter()
        .take_while(|line| line.error.is_none() && !has_ranks(line.cell(0)))
        .count()
}

fn epd_names(lines: &[Record]) -> Vec<String> {
    let operations = lines
        .iter()
        .flat_map(|line| cell::operations(split_fen(line.cell(0)).1));
    let mut seen = HashSet::new();
    let names = std::iter::once("fen").chain(operations.map(|(opcode, _)| opcode));
    names
        .filter(|name| seen.insert(*name))
        .map(String::from)
        .collect()
}

/// The row, above the first position, that has a name of a column to read.
fn named_header(sample: &[Record], choice: Option<&ColumnChoice>) -> Option<usize> {
    let chosen = choice.into_iter().flat_map(ColumnChoice::columns);
    let chosen: Vec<&str> = chosen.filter(|name| !is_number(name)).collect();
    let usual = [FEN_NAMES.as_slice(), &MOVES_NAMES].concat();
    let above = sample.iter().take_while(|row| !has_position(row)).count();
    let first_with = |names: &[&str]| {
        (0..above).find(|&index| {
            let row = &sample[index];
            let has_data = |row: &Record| has_position(row) || row.cells().any(holds_moves);
            // A title may be the one word "Solution", with the header under it.
            let is_wordy = |next: &Record| {
                (next.filled_cells() > 1 || next.cell(0).contains(cell::is_separator))
                    && !has_data(next)
            };
            let is_title =
                || row.filled_cells() == 1 && sample.get(index + 1).is_some_and(is_wordy);
            row.cells().any(|name| is_one_of(name, names)) && !is_title()
        })
    };
    let of_squares = || sample[..above].iter().position(names_squares);
    first_with(&chosen)
        .or_else(of_squares)
        .or_else(|| first_with(&usual))
}

/// The header of a table in which no name is known, if it has one, and how many rows stand above
/// the data.
fn unnamed_header<'a>(
    sample: &'a [Record],
    choice: Option<&ColumnChoice>,
) -> (Option<&'a Record>, usize) {
    let has_moves = |row: &Record| choice.is_some() && row.cells().any(holds_moves);
    let first_good = sample.iter().position(has_position);
    let Some(first_good) = first_good.or_else(|| sample.iter().position(has_moves)) else {
        return (sample.first(), sample.len().min(1));
    };
    let model = &sample[first_good];
    // A bad first row still has numbers or moves where the next has them.
    let is_data = |row: &&Record| {
        let are_alike = |(cell, below): (&str, &str)| {
            let kinds: [fn(&str) -> bool; 3] = [is_number, holds_moves, has_ranks];
            kinds.iter().any(|is| is(cell) && is(below))
        };
        // pandas numbers the columns that have no names, and leaves its index unnamed.
        let names = row.cells().skip_while(|cell| cell.is_empty());
        let is_counting = names.zip(0..).all(|(cell, n)| cell.parse() == Ok(n));
        row.error.is_some() || !is_counting && row.cells().zip(model.cells()).any(are_alike)
    };
    let above = first_good
        - sample[..first_good]
            .iter()
            .rev()
            .take_while(is_data)
            .count();
    let is_header = |row: &&Record| {
        let indent = |row: &Record| row.cells().take_while(|cell| cell.is_empty()).count();
        let is_lone = row.filled_cells() == 1 && model.filled_cells() > 1;
        let is_title = is_lone && indent(row) <= indent(model);
        !is_title && !row.cell(0).starts_with("# ")
    };
    (sample[..above].last().filter(is_header), above)
}

fn has_position(row: &Record) -> bool {
    row.cells().any(holds_fen) || is_flat_board(row)
}

/// Exactly 64 numbers that are squares.
fn is_flat_board(row: &Record) -> bool {
    let is_square = |cell: &str| cell.parse().is_ok_and(|it: f64| it.abs() <= 6.0);
    row.width() >= 64 && row.filled_cells() == 64 && row.cells().take(64).all(is_square)
}

fn names_squares(row: &Record) -> bool {
    let names = row.cells().filter(|name| is_square_name(name));
    row.width() > 32 && names.collect::<HashSet<_>>().len() > 32
}

fn is_square_name(name: &str) -> bool {
    name.len() == 2 && Square::from_name(&name.to_ascii_lowercase()).is_some()
}

fn has_ranks(cell: &str) -> bool {
    let first_word = cell.split(' ').next().unwrap_or_default();
    holds_fen(cell) || first_word.matches('/').count() >= 3 && !first_word.contains("://")
}

fn is_number(cell: &str) -> bool {
    cell.parse().is_ok_and(f64::is_finite)
}

fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|wanted| is_named(name, wanted))
}

/// In any letter case. NumPy writes a `#` before the first name.
fn is_named(name: &str, wanted: &str) -> bool {
    let is_same = |name: &str| {
        let is_foreign = || !wanted.is_ascii() && name.to_lowercase() == wanted.to_lowercase();
        name.len() == wanted.len() && (name.eq_ignore_ascii_case(wanted) || is_foreign())
    };
    is_same(name) || name.starts_with('#') && is_same(name.trim_start_matches(['#', ' ']))
}

/// Whether at least half of a column's filled cells, and one, are of some kind.
fn mostly(rows: &[Record], column: usize, is_of_kind: fn(&str) -> bool) -> bool {
    let filled = || {
        rows.iter()
            .map(|row| row.cell(column))
            .filter(|cell| !cell.is_empty())
    };
    let of_kind = filled().filter(|cell| is_of_kind(cell)).count();
    of_kind > 0 && 2 * of_kind >= filled().count()
}

/// With fewer than three legal moves, a line of play could name them all by chance.
fn lists_legal_moves(position: &Position, movetext: &str) -> bool {
    let legal = position.legal_moves().len();
    let words = || movetext.split_whitespace();
    let named = words().filter_map(|word| position.parse_move(word).ok());
    legal >= 3 && words().count() == legal && named.collect::<HashSet<_>>().len() == legal
}

/// Lists of openings and of games give the position that the moves lead to.
fn ends_at(position: &Position, movetext: &str) -> bool {
    let game = PgnGames::new(movetext.as_bytes()).next();
    let is_shown = |other: &Position| other.board() == position.board();
    matches!(game, Some(Ok(game)) if is_shown(&game.end) && !is_shown(&game.start))
}
