//! `each`: one command on every game, through the interpreter that all commands go through.
//!
//! The `template` is filled from a row, the `runner` runs it, and the `layout` prints the answer.

mod duplicates;
mod exports;
mod layout;
mod runner;
mod template;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use super::output::{Event, Output};
use super::sieve::Sieve;
use super::writer::Purpose;
use super::{Listing, Printer, no_tail};
use crate::cli::console::Console;
use crate::cli::diagnostic::Diagnostic;
use crate::cli::engines::Trial;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{EachOptions, Flags};
use crate::cli::hints;
use crate::fields::{Facts, Filter, GameFacts, Level, Operand, Rows};
use crate::game::Game;
use crate::source::{EntryText, SourceError};
use layout::AnswerLayout;
use runner::{Request, Runner};
use template::Template;

/// A command may take a second for one row, after no time for a thousand that were not chosen.
const LONGEST_BATCH: usize = 32;

struct AnswerRows {
    runner: Runner,
    layout: AnswerLayout,
    /// Whether any field of the position is asked for, which takes a replay.
    needs_position: bool,
}

pub fn print_each(
    path: &Path,
    options: EachOptions,
    mut flags: Flags,
    console: &Console,
) -> Result<Exit> {
    let mut template = Template::read(&options.words, flags.letters())?;
    let mut listing = Listing::open(
        path,
        &options.listing,
        Rows::Answers(template.study()),
        console,
    )?;
    template.bind(&mut listing.chosen.schema).map_err(|fault| {
        CliError::usage(&fault)
            .maybe_hint(hints::for_field(&fault))
            .hint("{{ and }} stand for braces, and --tags names a tag that the first game lacks")
    })?;
    listing.pipeline.longest_batch = LONGEST_BATCH;
    if template.writes_files() {
        // Two rows may name one file, and it is the first that gets it.
        listing.pipeline.jobs = NonZeroUsize::MIN;
        listing.purpose = Purpose::Files;
    }

    let layout = AnswerLayout::of(&mut listing)?;
    let mut asked: Vec<&Operand> = listing.chosen.filter.operands().iter().collect();
    asked.extend(listing.unique.iter().flat_map(|unique| unique.operands()));
    asked.extend(layout.operands());
    asked.extend(template.operands());
    let needs_position = asked.iter().any(|operand| is_of_position(operand));
    let asks_for = |name: &str| {
        let is_meant =
            |operand: &&Operand| operand.level() == Level::Answer && operand.name == name;
        asked.iter().any(is_meant)
    };
    let wants_keys = ["keys", "best", "mate"].into_iter().any(asks_for);
    // A field takes the command's answer as text, even where the rows are JSON or are not printed.
    flags.json &= matches!(layout, AnswerLayout::Object(_));
    flags.quiet &= !asks_for("answer");

    let request = Arc::new(Request {
        path: path.into(),
        template,
        place: flags.at.take(),
        flags,
        ply: options.ply.unwrap_or(0),
        wants_keys,
    });
    duplicates::drop_early(&mut listing, &request);
    let header = layout.header();
    let trial = Trial::default();
    let new_printer = move || AnswerRows {
        runner: Runner::new(&request, &trial),
        layout: layout.clone(),
        needs_position,
    };
    listing.print(&header, new_printer, no_tail)
}

/// A command may run on a position that is not valid, but `--reaching` counts that as a bad game.
fn facts_of<'a>(entry: &'a EntryText<'a>, filter: &Filter) -> GameFacts<'a> {
    match filter.requires_board() {
        true => GameFacts::new(entry),
        false => GameFacts::from_any_start(entry),
    }
}

fn is_of_position(operand: &Operand) -> bool {
    (Level::Position..Level::Answer).contains(&operand.level())
}

/// What `visit` makes of the position so many half-moves into the main line, or of the game alone
/// if the line is shorter or cannot be read.
fn at_ply<T>(game: &GameFacts, ply: usize, visit: impl FnOnce(Facts) -> T) -> Option<T> {
    let mut visit = Some(visit);
    let mut visit_once = |facts: Facts| visit.take().map(|visit| visit(facts));
    let at_position = game.find_position(|at| match at.ply == ply {
        true => visit_once(Facts::of_position(at)),
        false => None,
    });
    at_position.or_else(|| visit_once(Facts::of_game(game)))
}

impl Printer for AnswerRows {
    fn print(
        &mut self,
        entry: &EntryText,
        sieve: &mut Sieve,
        output: &mut Output,
    ) -> Result<(), SourceError> {
        let facts = facts_of(entry, &sieve.filter);
        if !sieve.filter.admits(&facts)? {
            return Ok(());
        }
        match self.runner.request.game(entry) {
            Ok(game) if self.needs_position => {
                at_ply(&facts, game.line().moves.len(), |facts| {
                    self.answer(Ok(game), facts, sieve, output)
                });
            }
            game => self.answer(game, Facts::of_game(&facts), sieve, output),
        }
        Ok(())
    }
}

impl AnswerRows {
    fn answer(&mut self, game: Result<Game>, facts: Facts, sieve: &mut Sieve, output: &mut Output) {
        // A bad game is reported whatever the condition says, unless that speaks of problems.
        let is_judged = game.is_ok() || sieve.filter.judges_problems();
        if is_judged && sieve.filter.verdict(facts, Level::Notes) == Some(false) {
            return;
        }
        let ran = self.runner.run(game, facts);
        if let Err(error) = &ran.done
            && self.runner.has_no_engine()
        {
            output.tell(Event::Fatal(error.clone()));
            return output.flush();
        }
        let facts = Facts {
            answer: Some(&ran.answer),
            ..facts
        };
        if is_judged && sieve.filter.verdict(facts, Level::Answer) == Some(false) {
            return;
        }

        let number = facts.game.entry.number;
        let key = sieve.key(facts);
        output.begin_row(key);
        self.layout.write_row(facts, &ran.printed, output);
        for diagnostic in &ran.diagnostics {
            output.tell(Event::Diagnostic(number, diagnostic.clone()));
        }
        output.end_row(key);
        match &ran.done {
            Ok(Exit::DONE) => {}
            &Ok(exit) => output.tell(Event::Failed(exit, None)),
            Err(error) => {
                if !self.layout.prints_problem() {
                    output.tell(Event::Diagnostic(
                        number,
                        Diagnostic::warning(&error.message),
                    ));
                }
                let message = format!("game {number}: {}", error.message);
                output.tell(Event::Failed(error.exit(), Some(message)));
            }
        }
    }
}
