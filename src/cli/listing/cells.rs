//! Writing cells as CSV or as the members of JSON objects.

use std::collections::HashSet;

use crate::board::Color;
use crate::names::distinct;
use crate::rules::Outcome;
use crate::source::EntryText;
use crate::table::{GUARD, needs_guard};
use crate::warning::{Warning, sentences};

/// Stands before a tag or column that is named like one of the listing's own.
pub const TAG_PREFIX: &str = "tag:";

#[derive(Clone, Copy, PartialEq)]
pub enum RowFormat {
    Csv,
    /// One object a line.
    Json,
}

/// Rows, or a run of cells to be copied into many. A row begins with its game's number,
/// so every other cell brings the comma before it.
#[derive(Clone)]
pub struct Cells {
    pub format: RowFormat,
    pub bytes: Vec<u8>,
}

/// The columns that `--tags` adds: each tag's name, and its key in JSON.
#[derive(Clone)]
pub struct TagColumns(Vec<(String, String)>);

impl TagColumns {
    /// No JSON key comes twice. A CSV header has the names as they were asked for, which scripts
    /// rely on.
    pub fn after(columns: &[impl AsRef<str>], names: &[String], format: RowFormat) -> TagColumns {
        let mut names = names.to_vec();
        if format == RowFormat::Json {
            let mut seen = HashSet::new();
            names.retain(|name| seen.insert(name.clone()));
        }
        let columns = columns.iter().map(AsRef::as_ref);
        let own: Vec<&str> = columns.chain(["game", "warnings"]).collect();
        let keys = distinct(&names, &own, TAG_PREFIX);
        TagColumns(names.into_iter().zip(keys).collect())
    }

    pub fn write(&self, entry: &EntryText, cells: &mut Cells) {
        for (name, key) in &self.0 {
            cells.text(key, entry.tag(name).as_deref());
        }
    }
}

impl Cells {
    pub fn new(format: RowFormat) -> Cells {
        Cells {
            format,
            bytes: Vec::new(),
        }
    }

    pub fn header(&mut self, columns: impl IntoIterator<Item: AsRef<str>>) {
        if self.format == RowFormat::Csv {
            self.put("game");
            for name in columns {
                self.text("", Some(name.as_ref()));
            }
            self.end_row();
        }
    }

    pub fn begin_row(&mut self, game: usize) {
        if self.format == RowFormat::Json {
            self.put(r#"{"game":"#);
        }
        self.put(itoa::Buffer::new().format(game));
    }

    pub fn end_row(&mut self) {
        if self.format == RowFormat::Json {
            self.put("}");
        }
        self.put("\n");
    }

    #[inline]
    pub fn copy(&mut self, run: &Cells) {
        self.bytes.extend_from_slice(&run.bytes);
    }

    #[inline]
    pub fn empty(&mut self, column: &str) {
        self.key(column);
        if self.format == RowFormat::Json {
            self.put("null");
        }
    }

    #[inline]
    pub fn number(&mut self, column: &str, number: impl itoa::Integer) {
        self.key(column);
        self.put(itoa::Buffer::new().format(number));
    }

    /// Text that is mostly a number, which JSON then gets as one.
    pub fn measure(&mut self, column: &str, text: Option<&str>) {
        let number = text.map(|it| it.trim_start_matches('+').parse::<serde_json::Number>());
        match number {
            Some(Ok(number)) if self.format == RowFormat::Json => self.json(column, number),
            _ => self.text(column, text),
        }
    }

    /// White's points, since a spreadsheet would make a date of `1-0`.
    pub fn score(&mut self, result: Option<Outcome>) {
        let Some(result) = result else {
            return self.empty("score");
        };
        self.key("score");
        self.put(match result.winner() {
            Some(Color::White) => "1",
            Some(Color::Black) => "0",
            None => "0.5",
        });
    }

    /// Chess notation, in which nothing needs escaping.
    #[inline]
    pub fn notation(&mut self, column: &str, write: impl FnOnce(&mut Vec<u8>)) {
        self.key(column);
        if self.format == RowFormat::Json {
            self.put("\"");
        }
        write(&mut self.bytes);
        if self.format == RowFormat::Json {
            self.put("\"");
        }
    }

    /// Anybody's text.
    pub fn text(&mut self, column: &str, text: Option<&str>) {
        let Some(text) = text else {
            return self.empty(column);
        };
        self.key(column);
        match self.format {
            RowFormat::Csv => self.put_csv(text),
            RowFormat::Json => self.put_json(text),
        }
    }

    /// Only JSON has a place for warnings.
    pub fn warnings(&mut self, warnings: &[Warning]) {
        if self.format == RowFormat::Json && !warnings.is_empty() {
            self.json("warnings", sentences(warnings));
        }
    }

    pub fn json(&mut self, column: &str, value: impl serde::Serialize) {
        self.key(column);
        self.put_json(value);
    }

    #[inline]
    fn key(&mut self, column: &str) {
        self.bytes.push(b',');
        if self.format == RowFormat::Json {
            self.put_json(column);
            self.bytes.push(b':');
        }
    }

    fn put_csv(&mut self, text: &str) {
        // A spreadsheet may split at a semicolon too, and trim what it finds.
        let needs_quotes = text.bytes().any(|byte| b",;\"\t\r\n".contains(&byte));
        self.bytes.extend(needs_quotes.then_some(b'"'));
        self.bytes.extend(needs_guard(text).then_some(GUARD as u8));
        if text.contains('"') {
            self.put(&text.replace('"', "\"\""));
        } else {
            self.put(text);
        }
        self.bytes.extend(needs_quotes.then_some(b'"'));
    }

    fn put_json(&mut self, value: impl serde::Serialize) {
        // Writing text to memory cannot fail.
        let _ = serde_json::to_writer(&mut self.bytes, &value);
    }

    #[inline]
    pub fn put(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }
}
