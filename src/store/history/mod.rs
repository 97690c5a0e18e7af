//! `FILE.history`: all that 64 integers cannot hold, as append-only text.

mod append;
mod backward;
mod entry;
mod load;

use std::fs::{self, Metadata};
use std::ops::Range;
use std::path::PathBuf;
use std::time::SystemTime;

pub use append::Record;
pub use entry::Save;

use crate::game::Misfit;

const HEADER: &str = "boardedit history 1\n";

#[derive(Clone, Debug)]
pub struct History {
    path: PathBuf,
    /// The file as last read or written; `None` if there was none.
    stamp: Option<Stamp>,
    /// Where the last record that counts ends. Anything after it is what a crash left.
    sound: u64,
    /// The bytes that hold the games not loaded.
    unloaded: Range<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

#[derive(Debug, thiserror::Error)]
pub enum Damage {
    #[error("this is not a boardedit history")]
    Foreign,
    #[error("this history has format version {0}, which only a newer boardedit reads")]
    Newer(u32),
    #[error("this history is damaged in the line at byte {0}")]
    Line(u64),
    #[error("this history is damaged: steps are missing")]
    Gap,
    #[error("this history is damaged: {0}")]
    Misfit(#[from] Misfit),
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
