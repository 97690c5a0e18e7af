//! `import`: starting a game from a source, or handing the source on to be merged or to continue
//! the game.

use std::path::Path;

use super::start::is_named_like_a_workbook;
use crate::board::Board;
use crate::cli::answers::Report;
use crate::cli::chosen::ChosenGames;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::Import;
use crate::cli::session::Session;
use crate::cli::{hints, input};
use crate::game::{Game, GameError, Notice, Place};
use crate::pgn::Imported;
use crate::rules::Mode;
use crate::sheet::Layout;
use crate::source::{FoundPosition, ImportSteps, Source, SourceError, SourceErrorKind, Wanted};
use crate::text::counted;
use crate::warning::Warning;

/// One `import` of a collection.
pub(super) struct GamesToImport<'a> {
    pub chosen: ChosenGames<'a>,
    pub options: &'a Import,
}

impl Session<'_> {
    pub(super) fn import(&mut self, options: &Import) -> Result<Exit> {
        self.require_readable(&options.source)?;
        options.choice.require_one_standard_input(&options.source)?;
        let wanted = if options.choice.chooses() || options.choice.names_columns() {
            Wanted::ChosenGame
        } else if options.continues && self.is_the_board_file(&options.source) {
            // Moves that are written beside FILE's board are only a note.
            Wanted::Position
        } else if options.merge {
            Wanted::Everything
        } else {
            Wanted::OneGame
        };
        let input = input::open_source(&options.source)?;
        let source = Source::open(input, &options.choice.reading(self.flags), wanted);
        match source.map_err(|error| self.unreadable(error, options))? {
            Source::Position(loaded) if wanted == Wanted::ChosenGame || options.ply.is_some() => {
                let what = loaded.description;
                Err(CliError::usage(format!(
                    "--where, --game, --with and --ply are for PGN and tables, and this is {what}"
                )))
            }
            Source::Position(loaded) if options.merge => self.merge_board(*loaded),
            Source::Position(loaded) if options.continues => self.continue_to_board(*loaded),
            Source::Position(loaded) => self.import_position(*loaded, options),
            Source::Games(collection) => {
                let games = GamesToImport {
                    chosen: ChosenGames::of(*collection, options, self.console)?,
                    options,
                };
                if options.merge {
                    self.merge_games(games)
                } else if options.continues {
                    self.continue_with_game(games)
                } else {
                    self.import_game(games)
                }
            }
        }
    }

    fn is_the_board_file(&self, source: &Path) -> bool {
        let places = source
            .canonicalize()
            .ok()
            .zip(self.storage.name.canonicalize().ok());
        self.storage.is_a_file() && places.is_some_and(|(source, file)| source == file)
    }

    fn import_position(&mut self, loaded: FoundPosition, options: &Import) -> Result<Exit> {
        self.require_room_for(loaded.position.variant())?;
        let (console, place) = (self.console, self.flags.at);
        let hides_report = console.is_json() || self.storage.prints_changes();
        let may_merge = is_named_like_a_workbook(&options.source)
            && self.storage.has_history()
            && !self.flags.dry_run;
        self.start(Layout::Plain, options.force.access(), |game| {
            let message = format!("read {}", loaded.description);
            if hides_report {
                console.note(&message);
            }
            if may_merge && is_at_most_a_move_on(game, loaded.position.board()) {
                let source = hints::quoted(&options.source);
                console.note(format_args!(
                    "this fits the game that was on the board; \
                     to go on with that, `undo` and then `import {source} --merge`"
                ));
            }
            ImportSteps::from(loaded).begin(game)?;
            leave_present_at(game, place)?;
            Ok(Report::Told(message))
        })
    }

    pub(super) fn first_chosen(&self, games: GamesToImport) -> Result<Imported> {
        let options = games.options;
        let mut entries = games.chosen;
        let first = entries
            .next()
            .unwrap_or_else(|| Err(SourceErrorKind::NoneChosen.into()));
        entries.warn_of_names();
        let first = first.map_err(|error| self.unreadable(error, options))?;
        let imported = first.text().import_to_keep(options.ply).map_err(|error| {
            self.unreadable(error, options)
                .maybe_hint(entries.hint_for_bad_game())
        })?;
        if !options.choice.chooses() && matches!(entries.next(), Some(Ok(_))) {
            self.console
                .note("there are more games; this is the first, and --game N takes another");
        }
        Ok(imported)
    }

    fn import_game(&mut self, games: GamesToImport) -> Result<Exit> {
        let (access, place) = (games.options.force.access(), self.flags.at);
        let mut imported = self.first_chosen(games)?;
        self.require_room_for(imported.start.variant())?;
        if let Err(invalid) = imported.start.require_valid(self.flags.mode()) {
            imported.warnings.push(Warning::InvalidStart(invalid));
        }
        let report = match imported.moves.len() {
            0 => Report::Plain,
            plies => Report::Told(format!("imported {}", counted(plies, "half-move"))),
        };
        self.start(Layout::Plain, access, |game| {
            ImportSteps::from(imported).begin(game)?;
            leave_present_at(game, place)?;
            Ok(report)
        })
    }

    fn merge_board(&mut self, loaded: FoundPosition) -> Result<Exit> {
        let (console, place) = (self.console, self.flags.at);
        self.alter(|game| {
            let report = if loaded.position.board() == game.position().board() {
                if game.unrecorded().is_none() {
                    console.note("nothing was added");
                }
                Report::Told("the boards are the same".into())
            } else {
                game.merge_position(&loaded.position, &loaded.provenance)?;
                for warning in loaded.warnings {
                    game.tell(Notice::Warning(warning));
                }
                Report::Plain
            };
            leave_present_at(game, place)?;
            Ok(report)
        })
    }

    pub(super) fn unreadable(&self, error: SourceError, options: &Import) -> CliError {
        CliError::in_import(error, &options.source, &self.storage.name)
    }
}

/// Whether a game has begun, and a board shows its present or one legal move from there.
fn is_at_most_a_move_on(game: &Game, board: &Board) -> bool {
    game.has_moves()
        && (board == game.position().board() || !game.moves_to(board, Mode::Strict).is_empty())
}

/// Goes where `--at` says, once the source is in the game.
pub(super) fn leave_present_at(game: &mut Game, place: Option<Place>) -> Result<(), GameError> {
    match place {
        Some(place) if game.node_at(place)? != game.present() => game.goto(place),
        _ => Ok(()),
    }
}
