//! Every step of every game on one board, and how far along them the board stands.

use super::{Game, Misfit, Step};
use crate::rules::Position;

/// Steps are numbered from 0, the first position. Those past the present are there for `redo`.
///
/// Finished games may be left on disk, so `steps` can start at any game's beginning.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// The number of `steps[0]`.
    first: usize,
    steps: Vec<Step>,
    /// How many steps, from step 0 on, have been taken.
    taken: usize,
    game: Game,
    /// The number of the first step that the history file lacks.
    first_unstored: usize,
    /// `taken`, as the history file has it.
    stored_taken: usize,
}

impl Timeline {
    /// A timeline with no step yet, for a file that does not exist yet.
    pub fn blank() -> Timeline {
        Timeline {
            first: 0,
            steps: Vec::new(),
            taken: 0,
            game: Game::blank(),
            first_unstored: 0,
            stored_taken: 0,
        }
    }

    /// Stored steps from number `first` on, standing at step `present`.
    pub fn resume(first: usize, steps: Vec<Step>, present: usize) -> Result<Timeline, Misfit> {
        first.checked_add(steps.len()).ok_or(Misfit)?;
        let mut timeline = Timeline {
            first,
            steps,
            ..Timeline::blank()
        };
        timeline.go_to(present)?;
        timeline.mark_stored();
        Ok(timeline)
    }

    /// Adds the stored steps that come just before those in memory.
    pub fn prepend(&mut self, earlier: Vec<Step>) {
        self.first -= earlier.len();
        self.steps.splice(..0, earlier);
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of the earliest step in memory.
    pub fn first(&self) -> usize {
        self.first
    }

    /// The number of the last step taken, which is also how many can be undone.
    pub fn present(&self) -> usize {
        self.taken.saturating_sub(1)
    }

    /// The number of the step that began the present game.
    pub fn game_start(&self) -> usize {
        self.present() - self.game.steps()
    }

    pub fn present_step(&self) -> Option<&Step> {
        self.steps.get(self.present().checked_sub(self.first)?)
    }

    pub fn redoable(&self) -> usize {
        self.end() - self.taken
    }

    /// Takes new steps, already found legal, in place of any that could have been redone.
    pub fn extend(&mut self, steps: impl IntoIterator<Item = Step>) {
        for step in steps {
            self.game.take(&step);
            self.steps.truncate(self.taken - self.first);
            self.steps.push(step);
            self.first_unstored = self.first_unstored.min(self.taken);
            self.taken += 1;
        }
    }

    /// Undoes or redoes until step `target` is the present. On failure nothing has changed.
    pub fn go_to(&mut self, target: usize) -> Result<(), Misfit> {
        let through_target = target
            .checked_sub(self.first)
            .and_then(|index| self.steps.get(..=index))
            .ok_or(Misfit)?;
        let (steps_in_game, game_start) = (self.game.steps(), self.game_start());
        let ahead = if self.taken > 0 {
            through_target.get(self.taken - self.first..)
        } else {
            None
        };
        if (game_start..self.taken).contains(&target) {
            self.game.rewind_to(target - game_start);
        } else if let Some(ahead) = ahead.filter(|ahead| !ahead.iter().any(Step::begins_game)) {
            let replayed = ahead.iter().try_for_each(|step| self.game.replay(step));
            replayed.inspect_err(|_| self.game.rewind_to(steps_in_game))?;
        } else {
            let (beginning, mut game) = (
                through_target
                    .iter()
                    .rposition(Step::begins_game)
                    .ok_or(Misfit)?,
                Game::blank(),
            );
            through_target[beginning..]
                .iter()
                .try_for_each(|step| game.replay(step))?;
            self.game = game;
        }
        self.taken = target + 1;
        Ok(())
    }

    /// Shows `visit` each step taken, with its number and the positions before and after it.
    pub fn review(
        &self,
        mut visit: impl FnMut(usize, &Step, &Position, &Position),
    ) -> Result<(), Misfit> {
        let mut game = Game::blank();
        for (number, step) in (self.first..self.taken).zip(&self.steps) {
            let before = game.position().clone();
            game.replay(step)?;
            visit(number, step, &before, game.position());
        }
        Ok(())
    }

    pub fn is_stored(&self) -> bool {
        self.first_unstored == self.end() && self.stored_taken == self.taken
    }

    /// The steps that the history file lacks, with their numbers.
    pub fn unstored(&self) -> impl Iterator<Item = (usize, &Step)> {
        (self.first_unstored..).zip(&self.steps[self.first_unstored - self.first..])
    }

    pub fn mark_stored(&mut self) {
        (self.first_unstored, self.stored_taken) = (self.end(), self.taken);
    }

    fn end(&self) -> usize {
        self.first + self.steps.len()
    }
}
