//! Every change that can be asked of a game. Each is checked, and taken as a step.

mod goto;
mod lines;
mod moves;
mod notes;
mod results;
mod setup;

use crate::game::{Game, GameError, GameErrorKind, NodeIndex, Step};

pub(super) const NOTE_LIMIT: usize = 64 << 10;
/// A game has no more nodes than the PGN reader takes, so that the game can be imported again.
pub(super) const NODE_LIMIT: usize = 1_000_000;

impl Game {
    /// Takes steps back as if they had never happened.
    pub fn undo(&mut self, steps: usize) -> Result<(), GameError> {
        let present = self.timeline.present();
        let target = present.checked_sub(steps);
        Ok(self.go_to_step(target.ok_or(GameErrorKind::TooFarBack(present))?)?)
    }

    /// Takes undone steps again.
    pub fn redo(&mut self, steps: usize) -> Result<(), GameError> {
        let redoable = self.timeline.redoable();
        if steps > redoable {
            return Err(GameErrorKind::TooFarOn(redoable).into());
        }
        Ok(self.go_to_step(self.timeline.present() + steps)?)
    }

    /// Takes again the steps that were undone to here and then cut off by another change:
    /// the `nth` latest such set, from 1.
    pub fn redo_abandoned(&mut self, nth: usize) -> Result<(), GameError> {
        Ok(self.take_all(self.abandoned(Vec::new(), nth)?)?)
    }

    fn take_at(&mut self, node: NodeIndex, step: Step) -> Result<(), GameError> {
        Ok(self.take(self.located(node, step))?)
    }

    fn located(&self, node: NodeIndex, step: Step) -> Step {
        if node == self.present {
            step
        } else {
            Step::At(node, Box::new(step))
        }
    }
}
