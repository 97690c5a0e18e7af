//! The names of the files beside a board file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// As many links as Linux follows. Past that, opening the file reports the loop.
const LINK_LIMIT: usize = 40;

/// A board file and the files beside it.
#[derive(Clone, Debug)]
pub struct Paths {
    /// The board file, with symlinks resolved: renaming onto a link would replace the link.
    pub(super) board: PathBuf,
}

impl Paths {
    /// Links are followed one by one, because the last may point at a file that does not exist yet.
    pub fn of(path: &Path) -> Paths {
        let mut board = path.to_owned();
        for _ in 0..LINK_LIMIT {
            let Ok(target) = fs::read_link(&board) else {
                break;
            };
            board.pop();
            board.push(target);
        }
        Paths { board }
    }

    /// The paths of a board in a pipe, which has a name and no place.
    pub fn named(name: impl Into<PathBuf>) -> Paths {
        Paths { board: name.into() }
    }

    pub fn board(&self) -> &Path {
        &self.board
    }

    pub fn history(&self) -> PathBuf {
        self.beside("", ".history")
    }

    /// The live view's second file. A link of that name is not followed.
    pub fn panel(&self) -> Paths {
        let board = self.beside("", ".view");
        Paths { board }
    }

    pub(super) fn lock(&self) -> PathBuf {
        self.beside(".", ".lock")
    }

    /// The temporary file of a save has one fixed name, so that crashes leave no pile.
    pub(super) fn temporary(&self) -> PathBuf {
        self.beside(".", ".tmp")
    }

    /// As `temporary`, for a file that is no board and has no lock.
    pub(super) fn partial(&self) -> PathBuf {
        self.beside(".", ".part")
    }

    pub(super) fn libreoffice_lock(&self) -> PathBuf {
        self.beside(".~lock.", "#")
    }

    pub fn folder(&self) -> &Path {
        self.board
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    fn beside(&self, prefix: &str, suffix: &str) -> PathBuf {
        let name: OsString = [
            prefix.as_ref(),
            self.board.file_name().unwrap_or_default(),
            suffix.as_ref(),
        ]
        .into_iter()
        .collect();
        self.board.with_file_name(name)
    }
}
