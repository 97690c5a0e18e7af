//! Gathering the warnings of one game, which may have one for every move.

use crate::warning::Warning;

const WARNING_LIMIT: usize = 10;

/// The first few warnings of a game, and a count of the others.
#[derive(Default)]
pub struct Warnings {
    kept: Vec<Warning>,
    untold: usize,
}

impl Warnings {
    pub fn add(&mut self, warning: Warning) {
        if self.kept.len() < WARNING_LIMIT {
            self.kept.push(warning);
        } else {
            self.untold += 1;
        }
    }

    /// Adds a warning that is worth hearing however many there are.
    pub fn add_past_limit(&mut self, warning: Warning) {
        self.kept.push(warning);
    }

    pub fn extend(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        warnings.into_iter().for_each(|warning| self.add(warning));
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if self.untold > 0 {
            self.kept.push(Warning::Untold(self.untold));
        }
        self.kept
    }
}

impl From<Vec<Warning>> for Warnings {
    /// Keeps them all, however many there are.
    fn from(kept: Vec<Warning>) -> Warnings {
        Warnings { kept, untold: 0 }
    }
}
