//! The files that `each export` has written, so that no row's file replaces another's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::cli::commands::real_place;
use crate::cli::error::{CliError, Exit, Result};
use crate::error::ErrorKind;

/// The game that each file is of, by the file's real place.
#[derive(Default)]
pub struct Exports(HashMap<PathBuf, usize>);

impl Exports {
    /// Has `export` write a game to `out`, unless an earlier game has that file.
    pub fn write(
        &mut self,
        game: usize,
        out: &Path,
        export: impl FnOnce() -> Result<Exit>,
    ) -> Result<Exit> {
        if let Some(earlier) = real_place(out).ok().and_then(|it| self.0.get(&it)) {
            let message = format!("this is the file of game {earlier} already");
            let error = CliError::new(ErrorKind::NeedsForce, message).about(out);
            return Err(error.hint("{game} in the name gives every row a file of its own"));
        }
        let exit = export()?;
        // Only a file that exists has its own spelling, where the file system ignores letter case.
        self.0.extend(real_place(out).map(|place| (place, game)));
        Ok(exit)
    }
}
