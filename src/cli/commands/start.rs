//! Starting a game.

use std::path::Path;

use crate::board::Board;
use crate::cli::answers::Report;
use crate::cli::error::{CliError, Exit, Result};
use crate::cli::grammar::NewGame;
use crate::cli::hints;
use crate::cli::session::Session;
use crate::game::{Game, Notice};
use crate::notation::Fen;
use crate::rules::{Position, Variant};
use crate::sheet::Layout;
use crate::store::{Access, BoardFile};

const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xlsb", "xls", "ods"];

impl Session<'_> {
    pub(super) fn new_game(&mut self, options: &NewGame) -> Result<Exit> {
        let position = self.start_position(options)?;
        self.require_room_for(position.variant())?;
        let layout = if options.labels {
            Layout::Labelled
        } else {
            Layout::Plain
        };
        self.start(layout, options.force.access(), |game| {
            game.new_game(&position);
            Ok(Report::Plain)
        })
    }

    /// Lets `begin` start another game, and says how to get the old one back.
    pub(super) fn start(
        &mut self,
        layout: Layout,
        access: Access,
        begin: impl FnOnce(&mut Game) -> Result<Report>,
    ) -> Result<Exit> {
        let can_undo = self.storage.has_history() && !self.flags.dry_run;
        self.alter_file(access, |file| {
            file.prepare_start(layout, access)?;
            let game = file.game_mut();
            let had_moves = game.has_moves();
            let report = begin(game)?;
            if had_moves && can_undo {
                game.tell(Notice::Replaced);
            }
            Ok(report)
        })
    }

    /// Refuses a game that FILE could not keep, or that would make it a CSV in disguise.
    pub(super) fn require_room_for(&self, variant: Variant) -> Result<(), CliError> {
        let file = &self.storage.name;
        if !self.storage.has_history() && variant != Variant::STANDARD {
            let way_out = if self.storage.is_a_file() {
                "leave out --no-history"
            } else {
                "name a file"
            };
            let message = format!("only the history remembers that this is {variant}; {way_out}");
            return Err(CliError::usage(message));
        }
        if is_named_like_a_workbook(file) && BoardFile::open(file).is_err() {
            let (board, workbook) = (
                hints::quoted(&file.with_extension("csv")),
                hints::quoted(file),
            );
            return Err(CliError::usage(format!(
                "a board file is CSV, so it cannot be called {workbook}; start the game in {board}, \
                 and `export` makes a workbook of it"
            )));
        }
        Ok(())
    }

    fn start_position(&self, options: &NewGame) -> Result<Position> {
        if let Some(fields) = &options.fen {
            return self.position_of_fen(&fields.join(" "), options.variant);
        }
        let variant = options.variant.unwrap_or(Variant::STANDARD);
        let objection = match (options.number, variant.numbered_starts()) {
            _ if options.empty => return Ok(Position::from_board(variant, Board::empty())),
            (None, _) => return Ok(variant.start()),
            (Some(number), Some(count)) if number < count => {
                return Ok(variant.start_number(number));
            }
            (Some(_), Some(count)) => format!("--number goes from 0 to {}", count - 1),
            (Some(_), None) => {
                format!("{variant} has one start position; leave out --number, or name a --variant")
            }
        };
        Err(CliError::usage(objection))
    }

    fn position_of_fen(&self, text: &str, variant: Option<Variant>) -> Result<Position> {
        const ANY_BOARD: &str =
            "`new --empty` and `put` set up any board, and --free lets kings be missing";
        let fen = Fen::read_alone(text, variant)?;
        let valid = fen.position.require_valid(self.flags.mode());
        valid.map_err(|refusal| CliError::new(refusal.kind(), refusal).hint(ANY_BOARD))?;
        for warning in fen.warnings() {
            self.console.announce(&Notice::Warning(warning));
        }
        Ok(fen.position)
    }
}

pub(super) fn is_named_like_a_workbook(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    WORKBOOKS
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}
