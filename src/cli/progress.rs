//! A progress bar that shows only once the work has proved long.

use std::cell::Cell;
use std::io;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::console::Console;

const PATIENCE: Duration = Duration::from_millis(300);

/// The bar draws nothing unless standard error is a terminal, and clears itself when dropped.
pub struct ProgressMeter {
    pub bar: ProgressBar,
    is_due: Cell<bool>,
}

impl ProgressMeter {
    pub fn new(template: &str, length: Option<u64>, console: &Console) -> ProgressMeter {
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        ProgressMeter {
            bar: bar.with_finish(ProgressFinish::AndClear),
            is_due: Cell::new(!console.is_quiet() && !console.is_capturing() && !is_output_piped()),
        }
    }

    /// The bar's position is in bytes, and its message the number of games.
    pub fn through_games(size: Option<u64>, console: &Console) -> ProgressMeter {
        let template = match size {
            Some(_) => "{wide_bar} {msg} games, {eta} left",
            None => "{spinner} {msg} games",
        };
        ProgressMeter::new(template, size, console)
    }

    pub fn advance_to(&self, position: u64) {
        if self.is_due.get() && self.bar.elapsed() > PATIENCE {
            self.is_due.set(false);
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(position);
    }
}

/// The program at a pipe's other end prints to the same terminal, across the bar.
#[cfg(unix)]
fn is_output_piped() -> bool {
    use rustix::fs::{FileType, fstat};
    let kind = fstat(io::stdout()).map(|it| FileType::from_raw_mode(it.st_mode));
    matches!(kind, Ok(FileType::Fifo | FileType::Socket))
}

#[cfg(not(unix))]
fn is_output_piped() -> bool {
    !io::IsTerminal::is_terminal(&io::stdout())
}
