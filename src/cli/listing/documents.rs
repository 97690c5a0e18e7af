//! `games` in its other formats: PGN, and a handout.

use std::path::Path;

use super::output::{Event, Output};
use super::{Listing, Printer, games, no_tail};
use crate::cli::console::{Console, Diagnostic};
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::{GamesFormat, GamesOptions};
use crate::game::Game;
use crate::render::{handout_answer, handout_end, handout_figure, handout_head};
use crate::source::{EntryText, SourceError};

struct Pgn;

#[derive(Clone)]
struct Handout {
    caption_tags: Vec<String>,
    /// How many half-moves into each game its puzzle stands.
    ply: usize,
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
    }
    let listing = Listing::open(path, &options.listing, &[], console)?;
    let tags = options.listing.tags;
    match options.format {
        GamesFormat::Csv => games::print_table(listing, &tags),
        GamesFormat::Pgn => listing.print(b"", || Pgn, no_tail),
        GamesFormat::Html => {
            let handout = Handout {
                caption_tags: tags,
                ply: options.ply.unwrap_or(0),
            };
            listing.print(
                handout_head().as_bytes(),
                move || handout.clone(),
                handout_end,
            )
        }
    }
}

impl Printer for Pgn {
    fn print(&mut self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError> {
        let mut game = entry.import_to_keep(None)?.into_game();
        entry.require_valid(&game.root().position())?;
        output.cells.put(&game.pgn());
        for notice in game.take_notices() {
            output.tell(Event::Diagnostic(entry.number, Diagnostic::from(&notice)));
        }
        Ok(())
    }
}

impl Printer for Handout {
    fn print(&mut self, entry: &EntryText, output: &mut Output) -> Result<(), SourceError> {
        let replay = entry.replay(|_| {})?;
        let split = replay.moves.split_at_checked(self.ply);
        let (played, answer) = split.ok_or_else(|| entry.too_short(replay.moves.len()))?;
        let position = played
            .iter()
            .fold(replay.start, |position, &mv| position.after(mv));
        let answer = Game::of_line(&position, answer.iter().copied());

        let number = entry.number as u64;
        let values: Vec<_> = self
            .caption_tags
            .iter()
            .filter_map(|it| entry.tag(it))
            .collect();
        output
            .cells
            .put(&handout_figure(number, &position, &values.join(" · ")));
        output.tell(Event::Kept(handout_answer(number, &answer.main_line_san())));
        output.warn(entry.number, replay.warnings);
        Ok(())
    }
}
