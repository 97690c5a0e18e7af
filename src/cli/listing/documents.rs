//! `games` in its other formats: PGN, and a handout.

use std::iter;
use std::path::Path;

use super::output::{Event, Output};
use super::sieve::Sieve;
use super::{Listing, Printer, games, no_tail};
use crate::cli::console::Console;
use crate::cli::diagnostic::Diagnostic;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{GamesFormat, GamesOptions};
use crate::cli::hints;
use crate::fields::Rows;
use crate::game::Strip;
use crate::notation::{Letters, read_moves};
use crate::render::{handout_answer, handout_choices, handout_end, handout_figure, handout_head};
use crate::rules::{Mode, Position};
use crate::source::{EntryText, SourceError};
use crate::warning::Warning;

struct Pgn(Strip);

#[derive(Clone)]
struct Handout {
    caption_tags: Vec<String>,
    /// How many half-moves into each game its puzzle stands.
    ply: usize,
    letters: Letters,
    mode: Mode,
    strip: Strip,
}

pub fn print_games(path: &Path, options: GamesOptions, console: &Console) -> Result<Exit> {
    if options.format != GamesFormat::Csv && console.is_json() {
        return Err(CliError::usage(
            "--json is a format of its own; leave it out, or --format",
        ));
    } else if options.format != GamesFormat::Html && options.ply.is_some() {
        return Err(CliError::usage(
            "--ply is for a handout, as in `games --format html --ply 1`",
        ));
    } else if options.format != GamesFormat::Html && options.title.is_some() {
        return Err(CliError::usage(
            "--title is for a handout, as in `games --format html --title Pins`",
        ));
    }
    if options.format != GamesFormat::Csv
        && (!options.listing.select.is_empty() || options.listing.verbatim)
    {
        return Err(CliError::usage(
            "--select and --verbatim are for rows; leave them out, or --format",
        ));
    }
    let strip = options.strip.parts();
    if options.format == GamesFormat::Csv && !strip.is_empty() {
        return Err(CliError::usage(
            "--strip and --bare are for `games --format pgn` and `--format html`",
        ));
    } else if strip.contains(Strip::REST) {
        return Err(CliError::usage(
            "`games` has no present, so there is no rest to strip; `each pgn --ply N --strip rest` cuts every game short",
        ));
    }
    let listing = Listing::open(path, &options.listing, Rows::Games, console)?;
    match options.format {
        GamesFormat::Csv => games::print_table(listing),
        GamesFormat::Pgn => listing.print(b"", move || Pgn(strip), no_tail),
        GamesFormat::Html => {
            if listing.chosen.filter.has_reaches() && options.ply.is_none() {
                console.note(hints::HANDOUT_OF_STARTS);
            }
            let handout = Handout {
                caption_tags: options.listing.tags.clone(),
                ply: options.ply.unwrap_or(0),
                letters: console.flags().letters(),
                mode: console.flags().mode(),
                strip,
            };
            listing.print(
                handout_head(options.title.as_deref()).as_bytes(),
                move || handout.clone(),
                handout_end,
            )
        }
    }
}

impl Printer for Pgn {
    fn print(
        &mut self,
        entry: &EntryText,
        sieve: &mut Sieve,
        output: &mut Output,
    ) -> Result<(), SourceError> {
        sieve.pass_game(entry, output, |output| self.write(entry, output))
    }
}

impl Pgn {
    fn write(&self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError> {
        let mut imported = entry.import_to_keep(None)?;
        entry.require_valid(&imported.start)?;
        output.put(&imported.take_pgn(self.0));
        output.warn(entry.number, &imported.warnings);
        Ok(())
    }
}

impl Printer for Handout {
    fn print(
        &mut self,
        entry: &EntryText,
        sieve: &mut Sieve,
        output: &mut Output,
    ) -> Result<(), SourceError> {
        sieve.pass_game(entry, output, |output| self.write(entry, output))
    }
}

impl Handout {
    fn write(&self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError> {
        let mut game = entry.import(None)?.into_game();
        let start = game.root().position();
        entry.require_valid(&start)?;
        let plies = game.segment().finish().plies;
        let puzzle = iter::once(game.root())
            .chain(game.segment().mainline())
            .nth(self.ply);
        let position = puzzle.ok_or_else(|| entry.too_short(plies))?.position();

        let number = entry.number as u64;
        let values: Vec<_> = self
            .caption_tags
            .iter()
            .filter_map(|it| entry.tag(it))
            .collect();
        output.put(&handout_figure(number, &position, &values.join(" · ")));

        let mut warnings = Vec::from_iter(start.turn().is_none().then_some(Warning::OpenTurn));
        let answer = match entry.tag("bm").filter(|_| plies == 0) {
            Some(listed) => {
                handout_choices(number, &self.best_moves(&listed, &start, &mut warnings))
            }
            None => handout_answer(number, &game.stripped(self.strip), self.ply),
        };
        output.tell(Event::Kept(answer));
        output.warn(entry.number, &warnings);
        for notice in game.take_notices() {
            output.tell(Event::Diagnostic(entry.number, Diagnostic::from(&notice)));
        }
        Ok(())
    }

    /// The moves of EPD's `bm`, each with its number and in SAN.
    fn best_moves(
        &self,
        listed: &str,
        start: &Position,
        warnings: &mut Vec<Warning>,
    ) -> Vec<String> {
        let position = start.settled_for(start.side());
        let spell = |word: &str| {
            let inputs = read_moves(word, &self.letters).ok()?;
            let [input] = inputs.as_slice() else {
                return None;
            };
            let mv = input.resolve(&position, self.mode).ok()?;
            Some(position.numbered_san(mv))
        };
        let words = listed.split([' ', ',']).filter(|word| !word.is_empty());
        let spelled = words.map(|word| {
            spell(word).unwrap_or_else(|| {
                warnings.push(Warning::IllegalBestMove(word.into()));
                word.into()
            })
        });
        spelled.collect()
    }
}
