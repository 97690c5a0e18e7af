//! Writing the selected fields of a row.

use std::collections::HashSet;

use super::cells::{RowFormat, write_member};
use super::squares::Squares;
use crate::board::Square;
use crate::fields::{Facts, GameFacts, Level, Operand, Schema, Selected, Value, in_file_order};
use crate::names::distinct;
use crate::warning::sentences;

/// Stands before a tag or column that is named like one of the listing's own.
pub const TAG_PREFIX: &str = "tag:";

#[derive(Clone)]
pub struct RowWriter {
    pub format: RowFormat,
    selected: Vec<Selected>,
    columns: Vec<Column>,
    /// The board of the last row, whose text the next one mends.
    squares: Squares,
}

/// One or more cells of a row. Each begins with its key, and each key but the first with a comma.
#[derive(Clone)]
enum Column {
    Value {
        key: Vec<u8>,
        operand: Operand,
    },
    /// A value that is the same in all the rows of a game, which `text` holds with its key.
    Kept {
        key: Vec<u8>,
        operand: Operand,
        text: Vec<u8>,
    },
    /// All 64, in the order of the board file.
    Squares,
    /// A member of a JSON object, if its game has any warnings.
    Warnings,
}

impl RowWriter {
    pub fn new(selected: Vec<Selected>, format: RowFormat) -> RowWriter {
        let mut columns = Vec::new();
        let mut squares = Squares::new(format);
        let mut index = 0;
        while let Some(Selected { heading, operand }) = selected.get(index) {
            if begins_with_squares(&selected[index..]) {
                if index == 0 {
                    squares.drop_first_comma();
                }
                columns.push(Column::Squares);
                index += 64;
                continue;
            }
            let mut key = match heading.as_str() {
                "" => format.key(&(index + 1).to_string()),
                heading => format.key(heading),
            };
            if index == 0 {
                key.remove(0);
            }
            let operand = operand.clone();
            columns.push(Column::Value { key, operand });
            index += 1;
        }
        RowWriter {
            format,
            selected,
            columns,
            squares,
        }
    }

    /// Gives JSON objects their game's warnings, after the first `count` columns.
    pub fn add_warnings_after(&mut self, count: usize) {
        if self.format == RowFormat::Json {
            self.columns.insert(count, Column::Warnings);
        }
    }

    /// Nothing for JSON.
    pub fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        if self.format != RowFormat::Json {
            for (index, Selected { heading, .. }) in self.selected.iter().enumerate() {
                header.extend((index > 0).then_some(b','));
                self.format.write_text(heading, &mut header);
            }
            header.push(b'\n');
        }
        header
    }

    pub fn prints_problem(&self) -> bool {
        self.operands().any(Operand::is_problem)
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.selected.iter().map(|selected| &selected.operand)
    }

    /// Writes the fields of a game once, for the many rows that it is about to have.
    pub fn keep_fields_of(&mut self, game: &GameFacts) {
        for column in &mut self.columns {
            if let Column::Value { key, operand } = column
                && operand.level() <= Level::Game
            {
                *column = Column::Kept {
                    key: key.clone(),
                    operand: operand.clone(),
                    text: Vec::new(),
                };
            }
            if let Column::Kept { key, operand, text } = column {
                text.clone_from(key);
                self.format
                    .write(&operand.value(Facts::of_game(game)), text);
            }
        }
    }

    #[inline]
    pub fn write_row(&mut self, facts: Facts, out: &mut Vec<u8>) {
        let (format, start) = (self.format, out.len());
        if format == RowFormat::Json {
            out.push(b'{');
        }
        for column in &self.columns {
            match column {
                Column::Value { key, operand } => {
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
                Column::Kept { text, .. } => out.extend_from_slice(text),
                Column::Squares => match facts.position {
                    Some(at) => self.squares.write_cells(at.position.board(), out),
                    None => self.squares.write_missing(out),
                },
                Column::Warnings => match facts.game.warnings() {
                    [] => {}
                    warnings => write_member("warnings", sentences(warnings), out),
                },
            }
        }
        if format == RowFormat::Json {
            out.push(b'}');
        } else if out.len() == start {
            // Readers of CSV pass over an empty line.
            out.extend_from_slice(b"\"\"");
        }
        out.push(b'\n');
    }
}

/// Whether the first 64 columns are the squares, under their own names.
fn begins_with_squares(selected: &[Selected]) -> bool {
    let is_square = |(column, square): (&Selected, Square)| {
        let name = square.to_string();
        column.heading == name && column.operand.name == name && !column.operand.is_own()
    };
    selected.len() >= 64 && selected.iter().zip(in_file_order()).all(is_square)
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
