//! Rows and warnings, in their order and clear of the progress bar.

use std::io::{self, IsTerminal, Write};

use indicatif::ProgressBar;

use super::cells::{Cells, Format};
use crate::cli::console::{Console, warning_line};

/// What a pipe holds on Linux.
const BATCH: usize = 64 << 10;

pub struct Output<'a> {
    /// The rows that are yet to be written.
    pub cells: Cells,
    bar: &'a ProgressBar,
    is_quiet: bool,
    /// Rows would run into the bar.
    shares_terminal: bool,
}

impl<'a> Output<'a> {
    pub fn new(console: &Console, bar: &'a ProgressBar) -> Output<'a> {
        Output {
            cells: Cells::new(if console.is_json() {
                Format::Json
            } else {
                Format::Csv
            }),
            bar,
            is_quiet: console.is_quiet(),
            shares_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn warn(&mut self, warning: &str) -> io::Result<()> {
        self.flush()?;
        if !self.is_quiet {
            self.bar.suspend(|| warning_line(warning));
        }
        Ok(())
    }

    pub fn flush_if_full(&mut self) -> io::Result<()> {
        if self.cells.bytes.len() >= BATCH {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let write = || io::stdout().write_all(&self.cells.bytes);
        if self.shares_terminal && !self.is_quiet {
            self.bar.suspend(write)?;
        } else if !self.is_quiet {
            write()?;
        }
        self.cells.bytes.clear();
        Ok(())
    }
}
