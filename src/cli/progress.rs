//! A progress bar that shows only once the work has proved long.

use std::cell::Cell;
use std::io::{self, Read};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::console::Console;

const PATIENCE: Duration = Duration::from_millis(300);

/// It draws nothing unless standard error is a terminal, and clears itself when dropped.
pub struct Progress {
    pub bar: ProgressBar,
    is_due: Cell<bool>,
}

/// An input that moves a bar as it is read.
pub struct Watched<'a, R> {
    input: R,
    progress: &'a Progress,
}

impl Progress {
    pub fn new(template: &str, length: Option<u64>, console: &Console) -> Progress {
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        Progress {
            bar: bar.with_finish(ProgressFinish::AndClear),
            is_due: Cell::new(!console.is_quiet()),
        }
    }

    pub fn advance_to(&self, position: u64) {
        if self.is_due.get() && self.bar.elapsed() > PATIENCE {
            self.is_due.set(false);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(position);
    }

    pub fn watch<R>(&self, input: R) -> Watched<'_, R> {
        Watched {
            input,
            progress: self,
        }
    }
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        let position = self.progress.bar.position() + length as u64;
        self.progress.advance_to(position);
        Ok(length)
    }
}
