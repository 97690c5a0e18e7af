//! A progress bar that follows the input, and shows only once the work has proved long.

use std::io::{self, Read};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::TableOptions;

const PATIENCE: Duration = Duration::from_millis(300);

pub struct Watched<R> {
    input: R,
    bar: ProgressBar,
    is_due: bool,
}

/// The bar draws nothing unless standard error is a terminal, and clears itself when dropped.
pub fn watch<R>(input: R, size: Option<u64>, options: &TableOptions) -> (Watched<R>, ProgressBar) {
    let template = match size {
        Some(_) => "{wide_bar} {bytes} of {total_bytes}, {eta} left",
        None => "{spinner} {bytes} read",
    };
    let bar = ProgressBar::with_draw_target(size, ProgressDrawTarget::hidden());
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    let watched = Watched {
        input,
        bar: bar.clone(),
        is_due: options.shows_progress,
    };
    (watched, bar)
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        if self.is_due && self.bar.elapsed() > PATIENCE {
            self.is_due = false;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(length as u64);
        Ok(length)
    }
}
