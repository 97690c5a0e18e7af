//! `FILE.history`: all that 64 integers cannot hold, as append-only text.

mod append;
mod backward;
pub mod format;
mod load;

use std::fs::{self, Metadata};
use std::ops::Range;
use std::path::PathBuf;
use std::time::SystemTime;

pub use append::PendingRecord;
pub use format::Save;
use format::VersionLine;

#[derive(Clone, Debug)]
pub struct History {
    path: PathBuf,
    /// The file as last read or written; `None` if there was none.
    stamp: Option<Stamp>,
    /// The part of the file that counts; `None` until a record has taken effect.
    committed: Option<Committed>,
    /// The bytes that hold the games not loaded.
    unloaded: Range<u64>,
}

/// The file up to the end of the last record that counts. Anything after it is what a crash left.
#[derive(Clone, Copy, Debug)]
struct Committed {
    version_line: VersionLine,
    end: u64,
    /// Some editors strip a file's last line end.
    lacks_line_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl History {
    pub fn is_current(&self) -> bool {
        fs::metadata(&self.path).ok().as_ref().map(Stamp::of) == self.stamp
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Stamp {
        Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
        }
    }
}
