//! Writing the selected fields of a row.

use std::collections::HashSet;

use super::cells::RowFormat;
use super::squares::Squares;
use crate::fields::{Facts, GameFacts, Level, Operand, Schema, Selected, Value, in_file_order};
use crate::names::distinct;

/// Stands before a tag or column that is named like one of the listing's own.
pub const TAG_PREFIX: &str = "tag:";

#[derive(Clone)]
pub struct RowWriter {
    pub format: RowFormat,
    headings: Vec<String>,
    columns: Vec<Column>,
    /// The board of the last row, whose text the next one mends.
    squares: Squares,
    prints_problem: bool,
}

#[derive(Clone)]
struct Column {
    key: Vec<u8>,
    operand: Operand,
    cell: Cell,
}

/// A row of `positions` is much like the one before it, so parts of it are kept and copied.
#[derive(Clone)]
enum Cell {
    Fresh,
    /// The same in every row of a game.
    Kept(Vec<u8>),
    /// All 64, with their keys.
    Squares,
}

impl RowWriter {
    pub fn new(selected: Vec<Selected>, format: RowFormat) -> RowWriter {
        let squares: Vec<String> = in_file_order().map(|it| it.to_string()).collect();
        let is_square = |(it, name): (&Selected, &String)| {
            it.heading == *name && it.operand.name == *name && !it.operand.is_own()
        };
        let mut columns = Vec::new();
        let mut index = 0;
        while let Some(first) = selected.get(index) {
            let has_squares = selected[index..]
                .iter()
                .zip(&squares)
                .filter(|it| is_square(*it))
                .count()
                == squares.len();
            let (key, cell, width) = match first.heading.as_str() {
                _ if has_squares => (Vec::new(), Cell::Squares, squares.len()),
                "" => (format.key(&(index + 1).to_string()), Cell::Fresh, 1),
                heading => (format.key(heading), Cell::Fresh, 1),
            };
            let operand = first.operand.clone();
            columns.push(Column { key, operand, cell });
            index += width;
        }
        // Each key begins with the comma that stands before its cell.
        let starts_with_squares = matches!(
            columns.first(),
            Some(Column {
                cell: Cell::Squares,
                ..
            })
        );
        let mut squares = Squares::new(format);
        if starts_with_squares {
            squares.drop_first_comma();
        } else if let Some(first) = columns.first_mut() {
            first.key.remove(0);
        }
        RowWriter {
            format,
            prints_problem: selected.iter().any(|it| it.operand.is_problem()),
            headings: selected.into_iter().map(|it| it.heading).collect(),
            columns,
            squares,
        }
    }

    /// Nothing for JSON.
    pub fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        if self.format != RowFormat::Json {
            for (index, heading) in self.headings.iter().enumerate() {
                header.extend((index > 0).then_some(b','));
                self.format.write_text(heading, &mut header);
            }
            header.push(b'\n');
        }
        header
    }

    pub fn prints_problem(&self) -> bool {
        self.prints_problem
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.columns.iter().map(|it| &it.operand)
    }

    /// Writes the fields of a game once, for the many rows that it is about to have.
    pub fn keep_fields_of(&mut self, game: &GameFacts) {
        for column in self
            .columns
            .iter_mut()
            .filter(|it| it.operand.level() <= Level::Game)
        {
            let mut bytes = match std::mem::replace(&mut column.cell, Cell::Fresh) {
                Cell::Kept(bytes) => bytes,
                _ => Vec::new(),
            };
            bytes.clone_from(&column.key);
            self.format
                .write(&column.operand.value(Facts::of_game(game)), &mut bytes);
            column.cell = Cell::Kept(bytes);
        }
    }

    pub fn write_row(&mut self, facts: Facts, out: &mut Vec<u8>) {
        self.write_row_with(facts, out, |_| {});
    }

    /// `more` may add members to an object of JSON.
    #[inline]
    pub fn write_row_with(
        &mut self,
        facts: Facts,
        out: &mut Vec<u8>,
        more: impl FnOnce(&mut Vec<u8>),
    ) {
        let (format, start) = (self.format, out.len());
        if format == RowFormat::Json {
            out.push(b'{');
        }
        for Column { key, operand, cell } in &self.columns {
            match (cell, facts.position) {
                (Cell::Kept(bytes), _) => out.extend_from_slice(bytes),
                (Cell::Squares, Some(at)) => self.squares.write_cells(at.position.board(), out),
                (Cell::Squares, None) => self.squares.write_missing(out),
                (Cell::Fresh, _) => {
                    match key[..] {
                        [comma] => out.push(comma),
                        _ => out.extend_from_slice(key),
                    }
                    match operand.value(facts) {
                        Value::Fen(position) if facts.position.is_some() => {
                            format.write_notation(out, |out| self.squares.write_fen(position, out));
                        }
                        value => format.write(&value, out),
                    }
                }
            }
        }
        if format == RowFormat::Json {
            more(out);
            out.push(b'}');
        } else if out.len() == start {
            // Readers of CSV pass over an empty line.
            out.extend_from_slice(b"\"\"");
        }
        out.push(b'\n');
    }
}

/// A listing's usual fields, and then the columns of `--tags`.
pub fn usual_columns(
    fields: Vec<Operand>,
    tags: &[String],
    schema: &mut Schema,
    format: RowFormat,
) -> Vec<Selected> {
    let mut selected: Vec<Selected> = fields.into_iter().map(Selected::named).collect();
    let mut names = tags.to_vec();
    // No JSON key comes twice. A CSV header has the names as they were asked for, which scripts
    // rely on.
    let mut headings = names.clone();
    if format == RowFormat::Json {
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        let own: Vec<&str> = selected
            .iter()
            .map(|it| it.heading.as_str())
            .chain(["warnings"])
            .collect();
        headings = distinct(&names, &own, TAG_PREFIX);
    }
    for (name, heading) in names.iter().zip(headings) {
        selected.push(Selected {
            heading,
            operand: schema.declare(name),
        });
    }
    selected
}
