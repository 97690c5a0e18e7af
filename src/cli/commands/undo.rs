//! `undo` and `redo`: going back and forth along the timeline.

use crate::cli::answers::Report;
use crate::cli::error::{CliError, Result};
use crate::game::Game;
use crate::store::BoardFile;
use crate::text::counted;

pub fn undo(file: &mut BoardFile, steps: usize) -> Result<Report> {
    let origin = file.game().first_step();
    file.undo(steps)?;
    let names = file.game().timeline().name_next(steps);
    Ok(travelled("took back", steps, origin, file.game(), &names))
}

pub fn redo(file: &mut BoardFile, steps: usize) -> Result<Report> {
    let origin = file.game().first_step();
    let names = file.game().timeline().name_next(steps);
    file.redo(steps).map_err(|error| {
        CliError::from(error).hint(match file.abandoned(1) {
            Ok(_) => "a change cut off steps here; `redo --abandoned` takes them again",
            Err(_) => "steps that a change cut off come back with `redo --abandoned`, from where they were cut off",
        })
    })?;
    Ok(travelled("redid", steps, origin, file.game(), &names))
}

pub fn redo_abandoned(file: &mut BoardFile, nth: usize) -> Result<Report> {
    let before = file.game().timeline().present();
    file.redo_abandoned(nth)?;
    // A step has a name once it has been undone.
    let steps = file.game().timeline().present() - before;
    file.undo(steps)?;
    redo(file, steps)
}

/// The report of an undo or a redo. `origin` is the first step of the game that was on the board
/// before.
fn travelled(verb: &str, steps: usize, origin: usize, game: &Game, names: &str) -> Report {
    let elsewhere = if game.first_step() == origin {
        ""
    } else {
        ", into another game"
    };
    let steps = counted(steps, "step");
    Report::Told(format!("{verb} {steps}{elsewhere}: {names}"))
}
