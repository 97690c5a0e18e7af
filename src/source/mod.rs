//! The one door. Whatever is read comes in as an [`Input`], of which `content` says what it is:
//! a position, or a collection of games.

mod archive;
mod collection;
mod content;
mod entry;
mod error;
mod input;
mod position;
#[cfg(feature = "cli")]
mod selection;
mod tags;

use std::io::Read;

pub use collection::{Collection, ReadOptions};
pub use content::{Content, HISTORY_TITLE, NotABoard, identify};
pub use entry::Entry;
pub use error::{SourceError, SourceErrorKind};
pub use input::{AnyReader, Input};
pub use position::{FoundPosition, LoadedPosition};
#[cfg(feature = "cli")]
pub use {
    content::FileKind,
    entry::EntryText,
    selection::{GameNumbers, Selection, TagTest},
};

use crate::game::{Beginning, Game, GameError, Notice, Origin, Step};
use crate::pgn::{ImportOptions, Imported};
use crate::rules::Mode;
use crate::warning::Warning;

/// What a game can be started from.
pub enum Source<R> {
    Position(Box<FoundPosition>),
    Games(Box<Collection<R>>),
}

/// What the user has asked for, which decides where an input could be read in two ways.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// A position, or the first game of PGN. A table's first row is no more meant than any other.
    PositionOrFirstGame,
    /// A game by its number or its tags.
    #[cfg(feature = "cli")]
    ChosenGame,
    /// A position, or every game.
    #[cfg(feature = "cli")]
    Everything,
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
        let content = input.content(options)?;
        let is_games = match (&content, wanted) {
            (Content::Pgn | Content::Unknown(_), _) => true,
            (_, Wanted::PositionOrFirstGame) => false,
            #[cfg(feature = "cli")]
            (Content::Workbook, _) => {
                options.columns.is_some() || input.holds_table_alone(options.sheet.as_deref())?
            }
            #[cfg(feature = "cli")]
            (content, Wanted::Everything) => matches!(content, Content::Table),
            #[cfg(feature = "cli")]
            (content, Wanted::ChosenGame) => {
                matches!(content, Content::BoardAndMoves(_)) || input.is_table(options)
            }
        };
        if is_games {
            return Ok(Source::Games(
                Collection::of(input, content, options)?.into(),
            ));
        } else if let Content::BoardAndMoves(board) = content {
            return Err(SourceErrorKind::BoardAndMoves(board.kind()).into());
        }
        let loaded = FoundPosition::of(&mut input, content, options)?;
        Ok(Source::Position(loaded.into()))
    }
}

impl ImportSteps {
    /// The position in any input, or the first game of PGN.
    pub fn read(input: impl Read) -> Result<ImportSteps, SourceError> {
        let options = ReadOptions::default();
        match Source::open(Input::new(input)?, &options, Wanted::PositionOrFirstGame)? {
            Source::Position(loaded) => Ok((*loaded).into()),
            Source::Games(mut games) => {
                let first = games.next().ok_or(SourceErrorKind::NoneChosen)??;
                Ok(first
                    .text()
                    .import_to_keep(ImportOptions::default())?
                    .into())
            }
        }
    }

    /// Makes it the game on a board. The game before it can be had back by undoing.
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
    fn from(mut loaded: FoundPosition) -> ImportSteps {
        if let Err(invalid) = loaded.position.require_valid(Mode::Strict) {
            loaded.warnings.push(Warning::InvalidStart(invalid));
        }
        ImportSteps {
            steps: vec![Beginning::new(Origin::Imported, &loaded.position).into()],
            warnings: loaded.warnings,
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
