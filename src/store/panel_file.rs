//! The file beside a board from which its live view reads the panel. It is derived, and no part of
//! the commit: it is replaced whole, but never synced.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::{Error, Paths, Replacement};
use crate::workbook::{PANEL_HEADING, Panel};

/// Rewrites the file if there is one. The caller holds the board's lock.
pub(super) fn update_panel(board: &Paths, panel: &Panel) -> Result<(), Error> {
    let paths = board.panel();
    match own_file(paths.board())? {
        Some(old) => write(Replacement::of_locked(&paths, Some(&old))?, &paths, panel),
        None => Ok(()),
    }
}

/// Creates the panel's file. Notes go into that file, so it gets the board's permissions.
pub fn create_panel(board: &Paths, panel: &Panel) -> Result<(), Error> {
    let paths = board.panel();
    let model = own_file(paths.board())?.or_else(|| fs::metadata(board.board()).ok());
    let replacement = Replacement::create(paths.clone(), model.as_ref(), &mut Default::default());
    write(replacement?, &paths, panel)
}

fn write(replacement: Replacement, paths: &Paths, panel: &Panel) -> Result<(), Error> {
    let written = replacement.file().write_all(panel.to_string().as_bytes());
    written.map_err(Error::io(paths.board(), "write"))?;
    replacement.swap()
}

/// The metadata of a panel's file; `None` if nothing has that name, and an error if a file of the
/// user's has.
fn own_file(path: &Path) -> Result<Option<Metadata>, Error> {
    let inspect = || match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(metadata) if metadata.is_file() && has_heading(path)? => Ok(Some(metadata)),
        Ok(_) => Err(io::Error::other("boardedit did not make it; move it away")),
    };
    inspect().map_err(Error::io(path, "replace"))
}

/// Whether a file begins as a panel does. An empty file counts, since a power cut can leave one.
fn has_heading(path: &Path) -> io::Result<bool> {
    let mut head = Vec::with_capacity(PANEL_HEADING.len());
    let mut file = File::open(path)?.take(PANEL_HEADING.len() as u64);
    file.read_to_end(&mut head)?;
    Ok(head.is_empty() || head == PANEL_HEADING.as_bytes())
}
