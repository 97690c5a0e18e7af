//! `each`: one command on every game, through the interpreter that all commands go through.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::{iter, mem};

use super::cells::{RowFormat, write_member};
use super::output::{Event, Output};
use super::rows::{RowWriter, TAG_PREFIX};
use super::runner::{Ran, Request, Runner};
use super::sieve::Sieve;
use super::template::Template;
use super::writer::Purpose;
use super::{Listing, Printer, no_tail};
use crate::cli::chosen::boxed;
use crate::cli::console::{Console, Diagnostic};
use crate::cli::engines::Trial;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{EachOptions, Flags};
use crate::cli::hints;
use crate::fields::{Facts, Filter, Fingerprinter, GameFacts, Level, Operand, Rows, Selected};
use crate::game::{Game, Notice};
use crate::names::{case_clash, distinct};
use crate::source::{Entry, EntryText, SourceError};
use crate::warning::Warning;

/// A command may take a second for one row, after no time for a thousand that were not chosen.
const LONGEST_BATCH: usize = 32;
/// The first stands before the table's columns, and the others after them.
const USUAL_FIELDS: [&str; 3] = ["game", "answer", "problem"];

struct AnswerRows {
    runner: Runner,
    layout: Layout,
    /// Whether any field of the position is asked for, which takes a replay.
    needs_position: bool,
}

#[derive(Clone)]
enum Layout {
    Fields(Box<RowWriter>),
    /// The command's own JSON object, with these tags by their keys, or else with all.
    Object(Vec<(String, String)>),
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

    let layout = layout(&mut listing)?;
    let rows = match &layout {
        Layout::Fields(rows) => Some(&**rows),
        Layout::Object(_) => None,
    };
    let header = rows.map_or(Vec::new(), RowWriter::header);
    let unique = listing.unique.iter().flat_map(|it| it.operands());
    let tested = listing.chosen.filter.operands().iter().chain(unique);
    let asked: Vec<&Operand> = tested
        .chain(rows.into_iter().flat_map(RowWriter::operands))
        .chain(template.operands())
        .collect();
    let needs_position = asked.iter().any(|it| is_of_position(it));
    let asks_for = |names: &[&str]| {
        asked
            .iter()
            .any(|it| it.level() == Level::Answer && names.contains(&it.name.as_str()))
    };
    let (wants_keys, wants_text) = (asks_for(&["keys", "best", "mate"]), asks_for(&["answer"]));
    flags.json &= rows.is_none();
    flags.quiet &= !wants_text;

    let request = Arc::new(Request {
        path: path.into(),
        template,
        place: flags.at.take(),
        flags,
        ply: options.ply.unwrap_or(0),
        wants_keys,
    });
    drop_repeats_early(&mut listing, &request);
    let trial = Trial::default();
    let new_printer = move || AnswerRows {
        runner: Runner::new(&request, &trial),
        layout: layout.clone(),
        needs_position,
    };
    listing.print(&header, new_printer, no_tail)
}

/// Without `--select`, a row repeats the table's cells or those of `--tags`, with no name twice.
fn layout(listing: &mut Listing) -> Result<Layout> {
    if let Some(selected) = listing.selected(&[])? {
        return Ok(Layout::Fields(
            RowWriter::new(selected, listing.format).into(),
        ));
    }
    let (tags, schema) = (&listing.options.tags, &mut listing.chosen.schema);
    let repeated: Vec<Operand> = match &listing.chosen.columns {
        Some(columns) if tags.is_empty() => columns
            .names()
            .iter()
            .enumerate()
            .map(|(column, name)| Operand::of_column(name, column))
            .collect(),
        _ => tags.iter().map(|name| schema.declare(name)).collect(),
    };
    // JSON has the table's columns in an object of their own.
    let usual: &[&str] = if listing.format == RowFormat::Json {
        &[]
    } else {
        &USUAL_FIELDS
    };
    let names: Vec<&str> = repeated.iter().map(|it| it.name.as_str()).collect();
    let headings = distinct(&names, usual, TAG_PREFIX);
    if let Some([one, other]) = case_clash(
        headings
            .iter()
            .map(String::as_str)
            .chain(usual.iter().copied()),
    ) {
        let warning = Warning::ColumnsAlike(one.into(), other.into());
        listing.console.announce(&Notice::Warning(warning));
    }
    if listing.format == RowFormat::Json {
        return Ok(Layout::Object(
            headings.into_iter().zip(tags.clone()).collect(),
        ));
    }
    let mut selected: Vec<Selected> = listing
        .fields(usual)
        .into_iter()
        .map(Selected::named)
        .collect();
    selected.splice(
        1..1,
        iter::zip(headings, repeated).map(|(heading, operand)| Selected { heading, operand }),
    );
    Ok(Layout::Fields(
        RowWriter::new(selected, listing.format).into(),
    ))
}

/// Where no answer has a say in which rows are kept, the command is not run for a row that repeats
/// another. The entries are dealt out in their order, so that is where it can be told.
fn drop_repeats_early(listing: &mut Listing, request: &Arc<Request>) {
    let filter = &listing.chosen.filter;
    let is_early = |unique: &mut Fingerprinter| {
        filter
            .operands()
            .iter()
            .chain(unique.operands())
            .all(|it| it.level() < Level::Answer)
    };
    let Some(unique) = listing.unique.take_if(is_early) else {
        return;
    };
    let mut sieve = Sieve {
        filter: Arc::clone(filter),
        unique: Some(unique),
    };
    let (request, mut seen) = (Arc::clone(request), HashSet::new());
    let needs_position = sieve.operands().any(is_of_position);
    let mut is_repeated = move |entry: &Entry| {
        let text = entry.text();
        let facts = facts_of(&text, &sieve.filter);
        if !sieve.filter.admits(&facts).unwrap_or(false) {
            return false;
        }
        let key = match needs_position.then(|| request.game(&text)) {
            Some(Ok(game)) => at_ply(&facts, game.line().moves.len(), |facts| {
                let is_kept = sieve.filter.verdict(facts, Level::Notes) == Some(true);
                sieve.key(facts).filter(|_| is_kept)
            })
            .flatten(),
            _ => sieve.key(Facts::of_game(&facts)),
        };
        // A bad game goes on, to be reported.
        key.is_some_and(|key| !seen.insert(key)) && facts.replay().is_ok()
    };
    let entries = &mut listing.chosen.entries;
    let all = mem::replace(entries, boxed(iter::empty()));
    *entries = boxed(all.filter(move |entry| !entry.as_ref().is_ok_and(&mut is_repeated)));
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
/// if it has none there.
fn at_ply<T>(game: &GameFacts, ply: usize, visit: impl FnOnce(Facts) -> T) -> Option<T> {
    let mut visit = Some(visit);
    let mut visit_once = |facts: Facts| visit.take().map(|visit| visit(facts));
    game.find_position(|at| (at.ply == ply).then(|| visit_once(Facts::of_position(at)))?)
        .or_else(|| visit_once(Facts::of_game(game)))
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
        let is_judged = game.is_ok() || sieve.filter.judges_problems();
        if is_judged && sieve.filter.verdict(facts, Level::Notes) == Some(false) {
            return;
        }
        let ran = self.runner.run(game, facts);
        if let Some(error) = ran
            .done
            .as_ref()
            .err()
            .filter(|_| self.runner.has_no_engine())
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
        self.write_row(facts, &ran, output);
        for diagnostic in &ran.diagnostics {
            output.tell(Event::Diagnostic(number, diagnostic.clone()));
        }
        output.end_row(key);
        match &ran.done {
            Ok(Exit::DONE) => {}
            &Ok(exit) => output.tell(Event::Failed(exit, None)),
            Err(error) => {
                if matches!(&self.layout, Layout::Fields(rows) if !rows.prints_problem()) {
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

    fn write_row(&mut self, facts: Facts, ran: &Ran, output: &mut Output) {
        let keys = match &mut self.layout {
            Layout::Fields(rows) => return rows.write_row(facts, &mut output.text),
            Layout::Object(keys) => keys,
        };
        let entry = facts.game.entry;
        let tags: BTreeMap<_, _> = match &keys[..] {
            [] => entry
                .tags()
                .map(|(name, value)| (name, Some(value)))
                .collect(),
            _ => keys
                .iter()
                .map(|(key, name)| (key.into(), entry.tag(name)))
                .collect(),
        };
        let members = ran
            .printed
            .strip_prefix('{')
            .and_then(|it| it.strip_suffix('}'));
        let members = members.unwrap_or_default();
        output.put(&format!("{{\"game\":{}", entry.number));
        // The answer of `tag` has its own.
        if !members.starts_with(r#""tags":"#) {
            write_member("tags", &tags, &mut output.text);
        }
        if !members.is_empty() {
            output.put(",");
            output.put(members);
        }
        output.put("}\n");
    }
}
