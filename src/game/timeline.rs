//! Every step of every game on one board: taking them, and going back and forth along them.

use std::mem;

use super::{Game, GameErrorKind, Notice, NumberedStep, Step, StepError};
use crate::board::Placement;
use crate::rules::PackedPosition;
use crate::text::listing;

/// How many steps a message names before it counts the rest.
const NAMED_STEPS: usize = 12;

/// Steps are numbered from 0, the first position.
///
/// Finished games may be left on disk, so those in memory can start at any game's beginning.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// The number of `taken[0]`.
    first: usize,
    taken: Vec<Step>,
    /// The steps that can be redone, the next one last.
    pub(super) undone: Vec<UndoneStep>,
    /// What `undone` held when a new step last cut it off.
    cut_off: Vec<UndoneStep>,
    /// Every new step that the history file lacks, those that were cut off included.
    unstored: Vec<NumberedStep>,
    /// The present step, as the history file has it.
    stored_present: usize,
}

/// A step that can be redone, with the positions round it, so that a message can name it and a
/// stale sheet can be matched to it without taking it.
#[derive(Clone, Debug)]
pub struct UndoneStep {
    pub step: Step,
    before: PackedPosition,
    pub after: Placement,
}

/// A state to come back to after one change.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    /// The number of the last step taken; `None` before the first.
    present: Option<usize>,
    redoable: usize,
    unstored: usize,
    notices: usize,
}

impl Timeline {
    pub fn is_blank(&self) -> bool {
        self.taken.is_empty()
    }

    /// The number of the earliest step in memory.
    pub fn first(&self) -> usize {
        self.first
    }

    /// The number of the last step taken, which is also how many can be undone.
    pub fn present(&self) -> usize {
        self.next_number().saturating_sub(1)
    }

    pub fn redoable(&self) -> usize {
        self.undone.len()
    }

    pub fn is_stored(&self) -> bool {
        self.unstored.is_empty() && self.stored_present == self.present()
    }

    pub fn unstored(&self) -> &[NumberedStep] {
        &self.unstored
    }

    /// Names the next `count` steps that can be redone: `2. Nf3, 2... Nc6 and a note`.
    pub fn name_next(&self, count: usize) -> String {
        name_all(self.undone.iter().rev().take(count))
    }

    fn next_number(&self) -> usize {
        self.first + self.taken.len()
    }
}

fn name_all<'a>(mut steps: impl Iterator<Item = &'a UndoneStep>) -> String {
    let name = |undone: &UndoneStep| undone.step.name(&undone.before.unpack());
    let mut names: Vec<String> = steps.by_ref().take(NAMED_STEPS).map(name).collect();
    if let more @ 1.. = steps.count() {
        names.push(format!("{more} more"));
    }
    listing(names, "and")
}

impl Game {
    /// Rebuilds a game from stored steps, which come the latest first and go back to number
    /// `first`. The game stands at step `present`.
    pub(crate) fn resume(
        first: usize,
        latest_first: Vec<Step>,
        present: usize,
    ) -> Result<Game, StepError> {
        first.checked_add(latest_first.len()).ok_or(StepError)?;
        let mut steps = latest_first;
        steps.reverse();
        let mut game = Game::replay(&steps)?;
        game.timeline = Timeline {
            first,
            taken: steps,
            stored_present: present,
            ..Timeline::default()
        };
        game.go_to_step(present)?;
        Ok(game)
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Adds the stored steps that come just before those in memory, the latest first.
    pub(crate) fn prepend_steps(&mut self, earlier: Vec<Step>) {
        self.timeline.first -= earlier.len();
        self.timeline.taken.splice(..0, earlier.into_iter().rev());
    }

    pub(crate) fn mark_stored(&mut self) {
        self.mark_recorded();
        self.timeline.unstored.clear();
        self.timeline.stored_present = self.timeline.present();
    }

    /// The number of the step that began this game.
    pub(crate) fn first_step(&self) -> usize {
        self.timeline.present() - self.checkpoints.len()
    }

    /// Takes a new step, in place of any that could have been redone.
    pub(crate) fn take(&mut self, step: Step) -> Result<(), GameErrorKind> {
        self.apply(&step)?;
        self.record(step);
        Ok(())
    }

    /// Takes several steps: all, or none.
    pub(crate) fn take_all(&mut self, steps: Vec<Step>) -> Result<(), GameErrorKind> {
        self.all_or_nothing(|game| steps.into_iter().try_for_each(|step| game.take(step)))
    }

    /// Adds a step that has just been applied.
    pub(super) fn record(&mut self, step: Step) {
        let timeline = &mut self.timeline;
        if !timeline.undone.is_empty() {
            let is_just_redone = matches!(&timeline.undone[..], [only] if only.step == step);
            let lost = || {
                timeline
                    .undone
                    .iter()
                    .rev()
                    .filter(|it| !it.step.only_looks())
            };
            if !is_just_redone && lost().next().is_some() {
                self.notices.push(Notice::CutOff(name_all(lost())));
            }
            timeline.cut_off = mem::take(&mut timeline.undone);
        }
        timeline.unstored.push(NumberedStep {
            number: timeline.next_number(),
            step: step.clone(),
        });
        timeline.taken.push(step);
    }

    /// Undoes or redoes until step `target` is the present. On failure nothing has changed.
    pub(super) fn go_to_step(&mut self, target: usize) -> Result<(), StepError> {
        let origin = self.timeline.present();
        self.walk_to(target).or_else(|error| {
            self.walk_to(origin)?;
            Err(error)
        })
    }

    /// Makes all of a change, or none of it.
    pub(crate) fn all_or_nothing<T, E>(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<T, E>,
    ) -> Result<T, E> {
        let bookmark = self.bookmark();
        change(self).inspect_err(|_| self.return_to(bookmark))
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            present: self.timeline.next_number().checked_sub(1),
            redoable: self.timeline.redoable(),
            unstored: self.timeline.unstored.len(),
            notices: self.notices.len(),
        }
    }

    /// Goes back to a bookmark, as if the change since then had never been made.
    pub(crate) fn return_to(&mut self, bookmark: Bookmark) {
        // The steps up to a bookmark have been taken before, so they fit.
        let is_back = |step| self.go_to_step(step).is_ok();
        if !bookmark.present.is_some_and(is_back) {
            self.adopt(Game::blank());
            self.timeline = Timeline::default();
        } else if self.timeline.unstored.len() > bookmark.unstored {
            self.timeline.unstored.truncate(bookmark.unstored);
            self.timeline.undone = match bookmark.redoable {
                0 => Vec::new(),
                _ => mem::take(&mut self.timeline.cut_off),
            };
        }
        self.notices.truncate(bookmark.notices);
    }

    pub(crate) fn take_notices_since(&mut self, bookmark: Bookmark) -> Vec<Notice> {
        let earlier = bookmark.notices.min(self.notices.len());
        self.notices.split_off(earlier)
    }

    /// Shows `visit` each step in memory with the game before it.
    pub(crate) fn review(&self, mut visit: impl FnMut(&Step, &Game)) -> Result<(), StepError> {
        let mut game = Game::blank();
        for step in &self.timeline.taken {
            visit(step, &game);
            game.apply(step).map_err(|_| StepError)?;
        }
        Ok(())
    }

    /// What was the present before each step of this game.
    pub(crate) fn visited(
        &self,
    ) -> impl DoubleEndedIterator<Item = super::GameNode<'_>> + ExactSizeIterator {
        let checkpoints = self.checkpoints.iter();
        checkpoints.map(|checkpoint| self.node_of(checkpoint.present))
    }

    /// The `nth` latest set of steps that were undone to here and then cut off, counted from 1.
    /// The history never forgets a step: `stored` is all of them, in the order of writing.
    pub(crate) fn abandoned(
        &self,
        stored: Vec<NumberedStep>,
        nth: usize,
    ) -> Result<Vec<Step>, GameErrorKind> {
        let present = self.timeline.present();
        let log = stored.into_iter().chain(self.timeline.unstored.clone());
        let mut here: Vec<Vec<Step>> = Vec::new();
        let mut nearest = None;
        for branch in self.branches(log).into_iter().rev() {
            if branch.after < present {
                nearest = nearest.max(Some(branch.after));
            } else if here.len() < nth && !here.contains(&branch.steps) {
                here.push(branch.steps);
            }
        }
        let found = here.len();
        let wanted = here.pop().filter(|_| found == nth);
        wanted.ok_or(GameErrorKind::NoneAbandoned {
            here: found,
            steps_back: nearest.map(|after| present - after),
        })
    }

    /// Goes through the log as it was written, and keeps what each cut took from this game.
    fn branches(&self, log: impl Iterator<Item = NumberedStep>) -> Vec<Branch> {
        let first_step = self.first_step();
        let in_force = &self.timeline.taken[first_step - self.timeline.first..];
        let mut branches = Vec::new();
        // `line` is this game's steps as they stood at that point of the log, and `shared` is how
        // many of them are still in force.
        let mut line: Vec<Step> = Vec::new();
        let mut shared = 0;
        for NumberedStep { number, step } in log {
            let kept = number.saturating_sub(first_step);
            if 0 < shared && kept <= shared && shared < line.len() {
                branches.push(Branch {
                    after: first_step + shared - 1,
                    steps: line.split_off(shared),
                });
            }
            line.truncate(kept);
            shared = shared.min(kept);
            if number >= first_step && kept == line.len() {
                if shared == kept && in_force.get(kept) == Some(&step) {
                    shared += 1;
                }
                line.push(step);
            }
        }
        branches
    }

    fn walk_to(&mut self, target: usize) -> Result<(), StepError> {
        while self.timeline.present() > target {
            self.step_back()?;
        }
        while self.timeline.present() < target {
            self.step_forward()?;
        }
        Ok(())
    }

    fn step_back(&mut self) -> Result<(), StepError> {
        let after = self.position.board().placement();
        if self.checkpoints.is_empty() {
            let (_, earlier) = self.timeline.taken.split_last().ok_or(StepError)?;
            self.adopt(Game::replay(earlier)?);
        } else {
            self.roll_back();
        }
        let undone = self.timeline.taken.pop().map(|step| UndoneStep {
            step,
            before: self.tree[self.present].position,
            after,
        });
        self.timeline.undone.extend(undone);
        Ok(())
    }

    fn step_forward(&mut self) -> Result<(), StepError> {
        let next = self.timeline.undone.pop().ok_or(StepError)?;
        if self.apply(&next.step).is_err() {
            self.timeline.undone.push(next);
            return Err(StepError);
        }
        self.timeline.taken.push(next.step);
        Ok(())
    }

    /// The game that the last of these steps belongs to, with no timeline.
    fn replay(steps: &[Step]) -> Result<Game, StepError> {
        let beginning = steps.iter().rposition(Step::begins_game);
        let mut game = Game::blank();
        for step in &steps[beginning.ok_or(StepError)?..] {
            game.apply(step).map_err(|_| StepError)?;
        }
        game.notices.clear();
        Ok(game)
    }
}

/// Steps that once followed a step that is still in force.
struct Branch {
    /// The number of that step.
    after: usize,
    steps: Vec<Step>,
}
