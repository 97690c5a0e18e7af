//! Rows and warnings, in their order and clear of the progress bar.

use std::io::{self, IsTerminal, Write};

use indicatif::ProgressBar;

use super::cells::{Cells, Format};

/// What a pipe holds on Linux.
const BATCH: usize = 64 << 10;

pub struct Output<W, F> {
    /// The rows that are yet to be written.
    pub cells: Cells,
    out: W,
    warn: F,
    bar: ProgressBar,
    /// Rows would run into the bar.
    shares_terminal: bool,
}

impl<W: Write, F: FnMut(String)> Output<W, F> {
    pub fn new(format: Format, out: W, warn: F, bar: ProgressBar) -> Self {
        Output {
            cells: Cells::new(format),
            out,
            warn,
            bar,
            shares_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn warn(&mut self, warning: String) -> io::Result<()> {
        self.flush()?;
        self.bar.suspend(|| (self.warn)(warning));
        Ok(())
    }

    pub fn flush_if_full(&mut self) -> io::Result<()> {
        if self.cells.bytes.len() >= BATCH {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut write = || {
            self.out
                .write_all(&self.cells.bytes)
                .and_then(|()| self.out.flush())
        };
        if self.shares_terminal {
            self.bar.suspend(write)?;
        } else {
            write()?;
        }
        self.cells.bytes.clear();
        Ok(())
    }
}
