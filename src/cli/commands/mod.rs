//! What each command does: it calls the library, and hands the console an answer.

mod changes;
mod engines;
mod export;
mod moves;
mod questions;
mod record;
mod report;
mod start;
mod study;

pub use engines::Engines;

use super::console::Console;
use crate::game::Game;
use crate::rules::Mode;
use crate::store::Notice;
use crate::text::listing;

/// The position that a question is about.
#[derive(Clone, Copy)]
struct Look<'a> {
    game: &'a Game,
    mode: Mode,
    console: &'a Console,
}

impl Look<'_> {
    /// For an answer that depends on whose move it is.
    fn noting_the_turn(self) -> Self {
        if self.game.position().known_turn().is_none() {
            self.console.announce(&Notice::PresumedWhite);
        }
        self
    }

    fn warning_if_invalid(self) -> Self {
        let problems = self.game.position().problems(self.mode);
        if !problems.is_empty() {
            let problems = listing(problems, "and");
            self.console
                .warn(format_args!("the position is not valid: {problems}"));
        }
        self
    }
}
