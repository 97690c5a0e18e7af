//! Writing values as the cells of CSV, or as those of JSON objects.
//!
//! `positions` copies the 64 squares of a row from the row before, as bytes. `csv::Writer` takes
//! a row only cell by cell.

use crate::fields::Value;
use crate::notation::write_integer;
use crate::table::{GUARD, needs_guard};

#[derive(Clone, Copy, PartialEq)]
pub enum RowFormat {
    /// With a guard on each cell that a spreadsheet would run.
    Csv,
    /// For a program to read, so without guards.
    VerbatimCsv,
    /// One object a line.
    Json,
}

impl RowFormat {
    /// What stands before a cell: a comma, and in JSON its key.
    pub fn key(self, name: &str) -> Vec<u8> {
        let mut key = vec![b','];
        if self == RowFormat::Json {
            write_json(name, &mut key);
            key.push(b':');
        }
        key
    }

    #[inline(always)]
    pub fn write(self, value: &Value, out: &mut Vec<u8>) {
        let is_json = self == RowFormat::Json;
        match value {
            Value::Missing if is_json => out.extend_from_slice(b"null"),
            Value::Missing => {}
            &Value::Integer(number) => write_integer(number, out),
            Value::Decimal(text)
                if is_json
                    && let Ok(number) =
                        text.trim_start_matches('+').parse::<serde_json::Number>() =>
            {
                write_json(number, out)
            }
            Value::Decimal(text) => self.write_text(text, out),
            Value::Text(text) => self.write_text(text, out),
            _ => self.write_notation(out, |out| value.write(out)),
        }
    }

    /// Chess notation, in which nothing needs escaping.
    #[inline]
    pub fn write_notation(self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        if self == RowFormat::Json {
            out.push(b'"');
        }
        write(out);
        if self == RowFormat::Json {
            out.push(b'"');
        }
    }

    /// Anybody's text.
    pub fn write_text(self, text: &str, out: &mut Vec<u8>) {
        if self == RowFormat::Json {
            return write_json(text, out);
        }
        // A spreadsheet may split at a semicolon too, and trim what it finds.
        let needs_quotes = text.bytes().any(|byte| b",;\"\t\r\n".contains(&byte));
        out.extend(needs_quotes.then_some(b'"'));
        out.extend((self == RowFormat::Csv && needs_guard(text)).then_some(GUARD as u8));
        if text.contains('"') {
            out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
        } else {
            out.extend_from_slice(text.as_bytes());
        }
        out.extend(needs_quotes.then_some(b'"'));
    }
}

/// Adds a member to a JSON object that has one.
pub fn write_member(key: &str, value: impl serde::Serialize, out: &mut Vec<u8>) {
    out.extend(RowFormat::Json.key(key));
    write_json(value, out);
}

fn write_json(value: impl serde::Serialize, out: &mut Vec<u8>) {
    // Writing text to memory cannot fail.
    let _ = serde_json::to_writer(out, &value);
}
