//! Running the command of `each` on one game, in memory.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use super::exports::Exports;
use super::template::Template;
use crate::cli::console::Console;
use crate::cli::diagnostic::Diagnostic;
use crate::cli::engines::{Engines, Trial};
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{Flags, Question};
use crate::cli::parse::{Action, LineParser};
use crate::cli::session::{Channel, Session};
use crate::cli::storage::Storage;
use crate::fields::{Answer, Facts, Findings};
use crate::game::{Game, Place};
use crate::source::EntryText;

pub struct Request {
    pub path: PathBuf,
    pub template: Template,
    pub flags: Flags,
    /// Where in each game the command runs: so many half-moves on, and from there at that place.
    pub ply: usize,
    pub place: Option<Place>,
    /// Every key is wanted, also where `solve` only checks an answer.
    pub wants_keys: bool,
}

/// Every job has one, with its own engine.
pub struct Runner {
    pub request: Arc<Request>,
    console: Console,
    parser: LineParser,
    engines: Engines,
    exports: Exports,
}

pub struct Ran {
    pub done: Result<Exit>,
    /// As text or as JSON, by the request's flags.
    pub printed: String,
    pub answer: Answer,
    pub diagnostics: Vec<Diagnostic>,
}

impl Request {
    /// The entry's game, standing where the command is to run.
    pub fn game(&self, entry: &EntryText) -> Result<Game> {
        let imported = entry.import(None).map_err(CliError::in_game)?;
        if imported.moves.len() < self.ply {
            return Err(CliError::in_game(entry.too_short(imported.moves.len())));
        }
        let mut game = imported.into_game();
        game.look_at(Place::Start)?;
        for place in std::iter::repeat_n(Place::Forward, self.ply).chain(self.place) {
            game.look_at(place)?;
        }
        Ok(game)
    }
}

impl Runner {
    pub fn new(request: &Arc<Request>, trial: &Trial) -> Runner {
        Runner {
            console: Console::capturing(request.flags, &request.path),
            request: Arc::clone(request),
            parser: LineParser::new(request.flags.letters()),
            engines: Engines::sharing(trial),
            exports: Exports::default(),
        }
    }

    pub fn has_no_engine(&self) -> bool {
        self.engines.has_failed_to_start()
    }

    pub fn run(&mut self, game: Result<Game>, facts: Facts) -> Ran {
        let done = game.and_then(|game| self.execute(game, facts));
        if let Err(error) = &done {
            self.console.fail(error);
        }
        let captured = self.console.take_captured();
        let printed = String::from_utf8_lossy(&captured.text)
            .trim_end()
            .to_owned();
        let answer = Answer {
            text: captured
                .plain_text
                .map_or_else(|| printed.clone(), |it| it.trim_end().into()),
            problem: done.as_ref().err().map(|error| error.message.clone()),
            findings: captured.findings,
        };
        Ran {
            done,
            printed,
            answer,
            diagnostics: captured.diagnostics,
        }
    }

    fn execute(&mut self, game: Game, facts: Facts) -> Result<Exit> {
        let request = &self.request;
        let instruction = request.template.fill(facts, &mut self.parser)?;
        let question = match &instruction.action {
            Action::Question(question) => Some(&**question),
            _ => None,
        };
        let exported = match question {
            Some(Question::Export(export)) => Some(export.out.clone()),
            Some(Question::Solve { depth, answer }) if request.wants_keys && !answer.is_empty() => {
                let keys = game.position().solve(*depth)?;
                self.console
                    .keep_findings(|| Findings::of_keys(game.position(), &keys));
                None
            }
            _ => None,
        };
        let storage = Storage::in_memory(&request.path, game);
        let mut session = Session::new(storage, request.flags, Channel::Each, &self.console);
        session.engines = mem::take(&mut self.engines);
        let number = facts.game.entry.number;
        let done = match exported {
            Some(out) => self
                .exports
                .write(number, &out, || session.execute(instruction)),
            None => session.execute(instruction),
        };
        self.engines = mem::take(&mut session.engines);
        let exit = done?;
        session.finish()?;
        if session.storage.changes > 0 && self.console.is_json() {
            let fen = session.storage.loaded()?.game().position().fen();
            self.console.keep_plain_text(|| fen);
        }
        Ok(exit)
    }
}
