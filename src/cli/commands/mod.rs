//! What each command does: it calls the library, and hands the console an answer.

mod changes;
mod continuation;
mod export;
mod import;
mod merge;
mod moves;
mod questions;
mod start;
mod study;
mod undo;

pub use export::real_place;

use super::answers::Document;
use super::console::Console;
use super::error::{Exit, Result};
use super::parse::{Action, Instruction};
use super::session::Session;
use super::slips;
use crate::game::{Game, Notice};
use crate::rules::Mode;
use crate::text::listing;
use crate::warning::Warning;

impl Session<'_> {
    /// Carries out one instruction, wherever its words came from.
    pub fn execute(&mut self, instruction: Instruction) -> Result<Exit> {
        self.with_flags(instruction.flags, |session| session.act(instruction.action))
    }

    fn act(&mut self, action: Action) -> Result<Exit> {
        if !action.takes_draw_offer() {
            slips::require_no_offer(self.flags)?;
        }
        if !action.takes_place() {
            slips::require_no_place(self.flags)?;
        }
        match action {
            Action::Moves(moves) => self.play_moves(moves),
            Action::Change(change) => self.change(*change),
            Action::Question(question) => self.ask(*question),
            Action::Tag(options) => self.tag(options),
            Action::History => self.history(),
            Action::Help(text) => self.console.answer(&Document::new("help", text)),
        }
    }
}

/// The position that a question is about.
#[derive(Clone, Copy)]
struct Subject<'a> {
    game: &'a Game,
    mode: Mode,
    console: &'a Console,
}

impl Subject<'_> {
    /// Notes that White is presumed to move, for an answer that depends on whose move it is.
    fn noting_the_turn(self) -> Self {
        if self.game.known_turn().is_none() {
            self.console.announce(&Notice::PresumedWhite);
        }
        self
    }

    fn warning_if_invalid(self) -> Self {
        let problems = self.game.position().problems(self.mode);
        if !problems.is_empty() {
            let problems = listing(problems, "and");
            self.console
                .announce(&Notice::Warning(Warning::InvalidPosition(problems)));
        }
        self
    }
}
