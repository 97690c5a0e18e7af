use std::io;
use std::path::{Path, PathBuf};

use super::Paths;
use super::history::Damage;
use crate::sheet::SheetError;

/// Why a board file could not be opened or saved. It prints as a sentence that names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct Error {
    path: PathBuf,
    fault: Box<Fault>,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("no such file; `new` creates a board")]
    Missing,
    #[error("this is a folder; name a file in it")]
    Folder,
    #[error("cannot {0}: {1}")]
    Io(&'static str, io::Error),
    #[error("cannot replace it: {0}; if a spreadsheet has it open, close it there and try again")]
    InUse(io::Error),
    #[error("the file is read-only; make it writable, or work on a copy")]
    ReadOnly,
    #[error("another boardedit has held this lock for 10 seconds; try again when it is done")]
    Locked,
    #[error(
        "another program changed it in the meantime, so nothing was saved; look at the board and try again"
    )]
    Changed,
    #[error("this is a device or a pipe, not a file")]
    NotAFile,
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(
        "{0}\nwhat is there could not be brought back by `undo`; to overwrite it all the same, add --force"
    )]
    NeedsForce(String),
    #[error("{0}. Delete it (the board stays, and the game's past goes), or use --no-history")]
    History(#[from] Damage),
}

impl Error {
    /// The code that `--json` gives, such as `bad-board` or `locked`.
    pub fn code(&self) -> &'static str {
        match *self.fault {
            Fault::Missing | Fault::Folder | Fault::Io(..) | Fault::InUse(_) => "io",
            Fault::ReadOnly => "read-only",
            Fault::Locked => "locked",
            Fault::Changed => "changed",
            Fault::NotAFile | Fault::Sheet(_) => "bad-board",
            Fault::NeedsForce(_) => "needs-force",
            Fault::History(_) => "bad-history",
        }
    }

    pub(super) fn new(path: &Path, fault: impl Into<Fault>) -> Error {
        Error {
            path: path.into(),
            fault: Box::new(fault.into()),
        }
    }

    /// For `map_err`: the error of trying to do `action` to `path`.
    pub(crate) fn io(path: &Path, action: &'static str) -> impl FnOnce(io::Error) -> Error {
        move |error| Error::new(path, Fault::Io(action, error))
    }

    pub(crate) fn concerns_history(&self, paths: &Paths) -> bool {
        self.path == paths.history()
    }

    /// Whether a file's content is at fault, and not the system.
    pub(crate) fn is_about_content(&self) -> bool {
        matches!(
            *self.fault,
            Fault::NotAFile | Fault::Sheet(_) | Fault::NeedsForce(_) | Fault::History(_)
        )
    }
}
