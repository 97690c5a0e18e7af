//! The table with a row a game.

use super::cells::write_member;
use super::output::{Event, Output};
use super::rows::{RowWriter, usual_columns};
use super::sieve::Sieve;
use super::{Listing, Printer, no_tail};
use crate::cli::console::Diagnostic;
use crate::cli::error::{Exit, Result};
use crate::fields::{Facts, GameFacts};
use crate::source::{EntryText, SourceError};
use crate::warning::sentences;

const USUAL_FIELDS: [&str; 9] = [
    "game", "event", "date", "white", "black", "score", "plies", "fen", "problem",
];

#[derive(Clone)]
struct GameRows {
    rows: RowWriter,
    /// An object of the usual fields has its game's warnings too.
    has_warnings: bool,
}

pub(super) fn print_table(mut listing: Listing) -> Result<Exit> {
    let selected = listing.selected(&[])?;
    let has_warnings = selected.is_none();
    let selected = selected.unwrap_or_else(|| {
        let fields = listing.fields(USUAL_FIELDS);
        usual_columns(
            fields,
            &listing.options.tags,
            &mut listing.chosen.schema,
            listing.format,
        )
    });
    let rows = RowWriter::new(selected, listing.format);
    let header = rows.header();
    let printer = GameRows { rows, has_warnings };
    listing.print(&header, move || printer.clone(), no_tail)
}

impl Printer for GameRows {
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
        let facts = Facts::of_game(&game);
        let warnings = game.replay().map_or(&[][..], |it| &it.warnings);
        sieve.unless_repeated(facts, output, |output| {
            self.rows.write_row_with(facts, &mut output.text, |out| {
                if self.has_warnings && !warnings.is_empty() {
                    write_member("warnings", sentences(warnings), out);
                }
            });
            output.warn(entry.number, warnings);
            Ok(())
        })?;
        if let Err(error) = game.require_replay() {
            if !self.rows.prints_problem() {
                output.tell(Event::Diagnostic(
                    entry.number,
                    Diagnostic::warning(error.problem()),
                ));
            }
            output.tell(Event::Listed(error));
        }
        Ok(())
    }
}
