//! The table with a row a position.

use std::ops::ControlFlow;
use std::path::Path;

use super::output::Output;
use super::rows::{RowWriter, usual_columns};
use super::sieve::Sieve;
use super::{Listing, Printer, no_tail};
use crate::cli::console::Console;
use crate::cli::error::{Exit, Result};
use crate::cli::grammar::PositionsOptions;
use crate::fields::{Facts, GameFacts, Level, Operand, RELEASED_EVAL, Rows, in_file_order};
use crate::source::{EntryText, SourceError};

const NOTE_FIELDS: [&str; 3] = ["clock", "eval", "comment"];

#[derive(Clone)]
struct PositionRows {
    rows: RowWriter,
}

pub fn print_positions(path: &Path, options: PositionsOptions, console: &Console) -> Result<Exit> {
    let mut listing = Listing::open(path, &options.listing, Rows::Positions, console)?;
    let notes: &[&str] = if options.notes { &NOTE_FIELDS } else { &[] };
    let selected = listing.selected(notes)?.unwrap_or_else(|| {
        let mut fields = listing.fields(["game", "ply", "turn"]);
        fields.extend(listing.fields(in_file_order().map(|it| it.to_string())));
        fields.extend(listing.fields(["san", "uci", "score", "fen"]));
        fields.extend(
            listing
                .fields(notes)
                .into_iter()
                .map(|it| match it.name.as_str() {
                    "eval" => Operand::of_field("eval", RELEASED_EVAL),
                    _ => it,
                }),
        );
        usual_columns(
            fields,
            &options.listing.tags,
            &mut listing.chosen.schema,
            listing.format,
        )
    });
    let rows = RowWriter::new(selected, listing.format);
    listing.print(
        &rows.header(),
        move || PositionRows { rows: rows.clone() },
        no_tail,
    )
}

impl Printer for PositionRows {
    /// The moves are made a second time: only then is the game known to be good.
    fn print(
        &mut self,
        entry: &EntryText,
        sieve: &mut Sieve,
        output: &mut Output,
    ) -> Result<(), SourceError> {
        let game = GameFacts::new(entry);
        if !sieve.filter.admits(&game)? {
            return Ok(());
        }
        game.require_replay()?;
        let is_of_notes = |operand: &Operand| operand.level() == Level::Notes;
        if self
            .rows
            .operands()
            .chain(sieve.operands())
            .any(is_of_notes)
        {
            game.require_notes()?;
        }
        let keeps_all = sieve.filter.verdict(Facts::of_game(&game), Level::Game) == Some(true);
        self.rows.keep_fields_of(&game);
        game.walk(|position| {
            let facts = Facts::of_position(position);
            if keeps_all || sieve.filter.verdict(facts, Level::Notes) == Some(true) {
                let key = sieve.key(facts);
                output.begin_row(key);
                self.rows.write_row(facts, &mut output.text);
                output.end_row(key);
                output.flush_if_full();
            }
            ControlFlow::<()>::Continue(())
        });
        output.warn(entry.number, game.warnings());
        Ok(())
    }
}
