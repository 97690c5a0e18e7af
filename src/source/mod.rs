//! From bytes to a position or games. Whatever is read comes in as an [`Input`], `readings` gives
//! the ways in which it can be read, and [`Source::open`] picks among them by what is wanted.

mod archive;
mod board;
mod clues;
mod collection;
mod entry;
mod error;
mod input;
mod kind;
mod options;
mod position;
mod readings;
mod selection;
mod tags;

use std::io::Read;

pub use board::{NotABoard, read_sheet};
pub use collection::Collection;
pub use entry::{Entry, EntryText};
pub use error::{MovesBeside, SourceError, SourceErrorKind};
pub use input::{AnyReader, Input};
pub use kind::{FileKind, Foreign, HISTORY_TITLE};
pub use options::ReadOptions;
pub use position::{FoundPosition, LoadedPosition};
pub use selection::{GameNumbers, TagTest};

use readings::{GamesReading, Readings};

use crate::game::{Beginning, Game, GameError, GameOrigin, Notice, Step};
use crate::pgn::Imported;
use crate::rules::Mode;
use crate::warning::Warning;

/// What a game can be started from.
pub enum Source<R> {
    Position(Box<FoundPosition>),
    Games(Box<Collection<R>>),
}

/// What a command wants, which decides where an input can be read in two ways.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Position,
    Games,
    /// A position, the first game of PGN, or a table's only game. Of several rows, the first is no
    /// more meant than any other.
    OneGame,
    /// A game by its number or its tags.
    ChosenGame,
    /// A position, or every game.
    Everything,
}

/// Which of an input's readings is taken.
enum Pick {
    Position,
    Games,
    /// A board has moves beside it, and either could be meant.
    Undecided,
}

/// What an input gives where nobody chooses among its games.
pub enum OneGame {
    Position(Box<FoundPosition>),
    Moves(Box<Imported>),
}

/// A game to start, as the steps that it comes to.
pub struct ImportSteps {
    pub steps: Vec<Step>,
    /// What could not be taken over as it stood, or may not be as it was meant.
    pub warnings: Vec<Warning>,
}

impl<R: Read> Source<R> {
    pub fn open(
        mut input: Input<R>,
        options: &ReadOptions,
        wanted: Wanted,
    ) -> Result<Source<R>, SourceError> {
        let readings = input.readings(options, wanted)?;
        match wanted.pick(&readings) {
            Pick::Position => {
                let found = FoundPosition::of(readings.into_position()?)?;
                Ok(Source::Position(found.into()))
            }
            Pick::Games => {
                let games = Collection::of(input, readings.into_games()?, options)?;
                Ok(Source::Games(games.into()))
            }
            Pick::Undecided => {
                let games = Collection::of(input, GamesReading::Pgn, options)?;
                Err(board_and_moves(readings.kind, games))
            }
        }
    }
}

impl Wanted {
    fn pick(self, readings: &Readings) -> Pick {
        let games = &readings.games;
        match (self, readings.kind) {
            (Wanted::Position, _) => Pick::Position,
            (Wanted::Games, _) => Pick::Games,
            (_, FileKind::Pgn | FileKind::Foreign(_) | FileKind::Unknown) => Pick::Games,
            (_, FileKind::FaultyBoard) => Pick::Position,
            (Wanted::ChosenGame, FileKind::Workbook) if matches!(games, Some(Err(_))) => {
                Pick::Position
            }
            (Wanted::ChosenGame, _) if games.is_some() => Pick::Games,
            (Wanted::Everything, FileKind::Table) => Pick::Games,
            (Wanted::OneGame, FileKind::Table) if readings.is_table_of_one_game() => Pick::Games,
            _ if matches!(games, Some(Ok(GamesReading::Pgn))) => Pick::Undecided,
            _ => Pick::Position,
        }
    }
}

/// The first game is replayed only for the hint, which must not name a command that would fail.
fn board_and_moves(board: FileKind, mut games: Collection<impl Read>) -> SourceError {
    let moves = match games.next().map(|first| first?.game()) {
        Some(Ok(_)) => MovesBeside::Game,
        _ => MovesBeside::NoGame,
    };
    SourceErrorKind::BoardAndMoves(board, moves).into()
}

impl OneGame {
    /// The position in any input, the first game of PGN, or a table's only game.
    pub fn read(input: impl Read) -> Result<OneGame, SourceError> {
        let options = ReadOptions::default();
        match Source::open(Input::new(input)?, &options, Wanted::OneGame)? {
            Source::Position(found) => Ok(OneGame::Position(found)),
            Source::Games(mut games) => {
                let first = games.next().ok_or(SourceErrorKind::NoneChosen)??;
                Ok(OneGame::Moves(first.text().import_to_keep(None)?.into()))
            }
        }
    }
}

impl ImportSteps {
    pub fn read(input: impl Read) -> Result<ImportSteps, SourceError> {
        Ok(match OneGame::read(input)? {
            OneGame::Position(found) => (*found).into(),
            OneGame::Moves(imported) => (*imported).into(),
        })
    }

    /// Starts the imported game in place of `game`, which undoing brings back.
    pub fn begin(self, game: &mut Game) -> Result<(), GameError> {
        game.take_all(self.steps)?;
        for warning in self.warnings {
            game.tell(Notice::Warning(warning));
        }
        Ok(())
    }
}

impl From<FoundPosition> for ImportSteps {
    /// A position that no move can be made in is taken too, so that it can be mended.
    fn from(mut found: FoundPosition) -> ImportSteps {
        if let Err(invalid) = found.position.require_valid(Mode::Strict) {
            found.warnings.push(Warning::InvalidStart(invalid));
        }
        ImportSteps {
            steps: vec![Beginning::new(GameOrigin::Imported, &found.position).into()],
            warnings: found.warnings,
        }
    }
}

impl From<Imported> for ImportSteps {
    fn from(mut game: Imported) -> ImportSteps {
        ImportSteps {
            steps: game.take_steps(),
            warnings: game.warnings,
        }
    }
}
