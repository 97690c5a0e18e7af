//! `each`: one command on every game, through the interpreter that all commands go through.

use std::collections::BTreeMap;
use std::mem;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cells::{Cells, RowFormat, TAG_PREFIX};
use super::exports::Exports;
use super::output::{Event, Output};
use super::template::Template;
use super::writer::Purpose;
use super::{Listing, Printer, no_tail};
use crate::cli::console::{Captured, Console};
use crate::cli::engines::{Engines, Trial};
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{EachOptions, Flags, Question};
use crate::cli::parse::{Action, Instruction, LineParser};
use crate::cli::session::{Channel, Session};
use crate::cli::storage::Storage;
use crate::game::{Game, Notice, Place, ROSTER};
use crate::names::{case_clash, distinct};
use crate::source::{EntryText, SourceError};
use crate::text::{listing, quote};
use crate::warning::Warning;

/// A command may take a second for one row, after no time for a thousand that were not chosen.
const LONGEST_BATCH: usize = 32;
/// The first stands before the table's columns, and the others after them.
const OWN_COLUMNS: [&str; 3] = ["game", "answer", "problem"];

struct Request {
    path: PathBuf,
    template: Template,
    flags: Flags,
    /// Where in each game the command runs: so many half-moves on, and from there at that place.
    ply: usize,
    place: Option<Place>,
    /// The tags that each row repeats. Without any, a table's row repeats all its cells.
    tags: Vec<String>,
    /// The key of each of `tags` in JSON.
    keys: Vec<String>,
}

struct Runner {
    request: Arc<Request>,
    console: Console,
    parser: LineParser,
    engines: Engines,
    exports: Exports,
}

pub fn print_each(
    path: &Path,
    options: EachOptions,
    mut flags: Flags,
    console: &Console,
) -> Result<Exit> {
    let template = Template::read(&options.words, flags.letters())?;
    let cells: Vec<&str> = template.names().collect();
    let mut listing = Listing::open(path, &options.listing, &cells, console)?;
    let tags = options.listing.tags;
    require_known(&template, &tags, &mut listing)?;
    listing.pipeline.longest_batch = LONGEST_BATCH;
    if template.writes_files() {
        // Two rows may name one file, and it is the first that gets it.
        listing.pipeline.jobs = NonZeroUsize::MIN;
        listing.purpose = Purpose::Files;
    }

    let header = header(&listing, &tags);
    let request = Arc::new(Request {
        path: path.into(),
        template,
        place: flags.at.take(),
        flags,
        ply: options.ply.unwrap_or(0),
        keys: distinct(&tags, &[], ""),
        tags,
    });
    let trial = Trial::default();
    let new_runner = move || Runner {
        console: Console::capturing(request.flags, &request.path),
        request: Arc::clone(&request),
        parser: LineParser::new(request.flags.letters()),
        engines: Engines::sharing(&trial),
        exports: Exports::default(),
    };
    listing.print(&header, new_runner, no_tail)
}

/// The CSV header, with no name twice. Names that differ only in letter case get a warning.
fn header(listing: &Listing, tags: &[String]) -> Vec<u8> {
    let repeated = match &listing.columns {
        Some(columns) if tags.is_empty() => columns.names(),
        _ => tags,
    };
    // JSON has the table's columns in an object of their own.
    let own: &[&str] = match listing.format {
        RowFormat::Csv => &OWN_COLUMNS,
        RowFormat::Json => &[],
    };
    let names = distinct(repeated, own, TAG_PREFIX);
    let names = || names.iter().map(String::as_str);
    if let Some([one, other]) = case_clash(names().chain(own.iter().copied())) {
        let warning = Warning::ColumnsAlike(one.into(), other.into());
        listing.console.announce(&Notice::Warning(warning));
    }
    listing.header(names().chain(own.iter().copied().skip(1)))
}

/// Of PGN only the first game is at hand, so a tag that it lacks has to be among `tags`.
fn require_known(template: &Template, tags: &[String], collection: &mut Listing) -> Result<()> {
    let first = collection.entries.peek().and_then(|it| it.as_ref().ok());
    let first_tags = first
        .into_iter()
        .flat_map(|it| it.text().tags().collect::<Vec<_>>());
    let mut known: Vec<String> = first_tags.map(|(name, _)| name.into()).collect();
    let has_column = |name: &str| match &collection.columns {
        Some(columns) => columns.index_of(name).is_some(),
        None => ROSTER
            .iter()
            .any(|(known, _)| known.eq_ignore_ascii_case(name)),
    };
    let is_tag = |name: &str| {
        known
            .iter()
            .chain(tags)
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    let Some(name) = template
        .names()
        .find(|name| !has_column(name) && !is_tag(name))
    else {
        return Ok(());
    };
    if let Some(columns) = &collection.columns {
        known = columns.names().to_vec();
    }
    let known = known.iter().take(80).map(|name| quote(name));
    let known = listing(known.chain([quote("game")]), "and");
    let message = format!(
        "no column or tag is called {}; there are {known}",
        quote(name)
    );
    Err(CliError::usage(message)
        .hint("{{ and }} stand for braces, and --tags names a tag that the first game lacks"))
}

impl Printer for Runner {
    fn print(&mut self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError> {
        let done = self.run(entry);
        if let Err(error) = &done {
            if self.engines.has_failed_to_start() {
                output.tell(Event::Fatal(error.clone()));
                output.flush();
                return Ok(());
            }
            self.console.fail(error);
        }
        let Captured { text, diagnostics } = self.console.take_captured();
        let answer = String::from_utf8_lossy(&text);
        let problem = done.as_ref().err().map(|error| error.message.as_str());
        let cells = &mut output.cells;
        cells.begin_row(entry.number);
        match cells.format {
            RowFormat::Json => self.end_object(entry, answer.trim_end(), cells),
            RowFormat::Csv => self.end_row(entry, answer.trim_end(), problem, cells),
        }

        for diagnostic in diagnostics {
            output.tell(Event::Diagnostic(entry.number, diagnostic));
        }
        match done {
            Ok(Exit::DONE) => {}
            Ok(exit) => output.tell(Event::Failed(exit, None)),
            Err(error) => {
                let message = format!("game {}: {}", entry.number, error.message);
                output.tell(Event::Failed(error.exit(), Some(message)));
            }
        }
        Ok(())
    }
}

impl Runner {
    fn run(&mut self, entry: &EntryText) -> Result<Exit> {
        let request = &self.request;
        let storage = Storage::in_memory(&request.path, request.game(entry)?);
        let instruction = request.template.fill(entry, &mut self.parser)?;
        let mut session = Session::new(storage, request.flags, Channel::Each, &self.console);
        session.engines = mem::take(&mut self.engines);
        let done = match exported_file(&instruction) {
            Some(out) => self
                .exports
                .write(entry.number, &out, || session.execute(instruction)),
            None => session.execute(instruction),
        };
        self.engines = mem::take(&mut session.engines);
        done.and_then(|exit| session.finish().map(|()| exit))
    }

    fn end_row(&self, entry: &EntryText, answer: &str, problem: Option<&str>, cells: &mut Cells) {
        if let Some(row) = entry.row.filter(|_| self.request.tags.is_empty()) {
            row.cells().for_each(|cell| cells.text("", Some(cell)));
        }
        for name in &self.request.tags {
            cells.text(name, entry.tag(name).as_deref());
        }
        cells.text("answer", Some(answer));
        cells.text("problem", problem);
        cells.end_row();
    }

    /// `answer` is an object, whose members follow ours. The answer of `tag` has its own `tags`.
    fn end_object(&self, entry: &EntryText, answer: &str, cells: &mut Cells) {
        let tags: BTreeMap<_, _> = match &self.request.tags[..] {
            [] => entry
                .tags()
                .map(|(name, value)| (name, Some(value)))
                .collect(),
            names => names
                .iter()
                .zip(&self.request.keys)
                .map(|(name, key)| (key.into(), entry.tag(name)))
                .collect(),
        };
        let members = answer.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        let members = members.unwrap_or_default();
        if !members.starts_with(r#""tags":"#) {
            cells.json("tags", &tags);
        }
        if !members.is_empty() {
            cells.put(",");
            cells.put(members);
        }
        cells.end_row();
    }
}

fn exported_file(instruction: &Instruction) -> Option<PathBuf> {
    match &instruction.action {
        Action::Question(question) if let Question::Export(export) = &**question => {
            Some(export.out.clone())
        }
        _ => None,
    }
}

impl Request {
    /// The entry's game, standing where the command is to run.
    fn game(&self, entry: &EntryText) -> Result<Game> {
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
