//! One position, from a board file, a diagram, a workbook or a FEN.

use std::io::Read;

use super::content::{Content, FileKind};
use super::{Input, ReadOptions, SourceError, SourceErrorKind};
use crate::notation::Fen;
use crate::rules::{Position, Variant};
use crate::sheet::ImportedBoard;
use crate::warning::{Warning, sentences};
use crate::workbook::{self, Reading};

/// A position, with what the user should know of how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedPosition {
    /// It need not be one that moves can be made in.
    pub position: Position,
    /// What was read, and what was assumed.
    pub description: String,
    /// What may not be as it was meant, such as a board that looks upside down.
    pub warnings: Vec<String>,
}

/// A [`LoadedPosition`] before its warnings are put into words.
pub struct FoundPosition {
    pub position: Position,
    pub description: String,
    pub warnings: Vec<Warning>,
}

impl Position {
    /// Reads the board in text or bytes: a board file, a diagram in letters or glyphs, a printed
    /// array, a workbook or a FEN. The turn is open unless something there gives it.
    /// [`LoadedPosition::read`] also tells how it was read.
    ///
    /// ```
    /// let position = boardedit::Position::read(std::fs::File::open("samples/start.csv")?)?;
    /// assert_eq!(position, boardedit::Variant::STANDARD.start());
    /// assert!(boardedit::Position::read("1. e4 *".as_bytes()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(input: impl Read) -> Result<Position, SourceError> {
        Ok(LoadedPosition::read(input)?.position)
    }
}

impl LoadedPosition {
    /// Reads what [`Position::read`] does.
    pub fn read(input: impl Read) -> Result<LoadedPosition, SourceError> {
        let found = FoundPosition::of_input(Input::new(input)?)?;
        Ok(LoadedPosition {
            position: found.position,
            description: found.description,
            warnings: sentences(&found.warnings),
        })
    }
}

impl FoundPosition {
    pub(crate) fn of_input<R: Read>(mut input: Input<R>) -> Result<FoundPosition, SourceError> {
        let options = ReadOptions::default();
        let content = input.content(&options)?;
        FoundPosition::of(&mut input, content, &options)
    }

    pub(super) fn of<R: Read>(
        input: &mut Input<R>,
        content: Content,
        options: &ReadOptions,
    ) -> Result<FoundPosition, SourceError> {
        let sheet = options.sheet.as_deref();
        let cause = match content {
            Content::Board(sheet) => return Ok(ImportedBoard::from(*sheet).into()),
            Content::Diagram(board) => return Ok((*board).into()),
            Content::BoardAndMoves(board) => return FoundPosition::of(input, *board, options),
            Content::Fen => return FoundPosition::of_fen(input.head()),
            Content::Workbook => match workbook::read(input.workbook()?, sheet) {
                Ok(reading) => return Ok(reading.into()),
                Err(_) if input.holds_table_alone(sheet)? => {
                    SourceErrorKind::NotAPosition(FileKind::Table)
                }
                Err(error) => SourceErrorKind::Workbook(error),
            },
            Content::Faulty(error) | Content::Unknown(error) => SourceErrorKind::Sheet(error),
            other => SourceErrorKind::NotAPosition(other.kind()),
        };
        Err(cause.into())
    }

    pub(crate) fn of_fen(bytes: &[u8]) -> Result<FoundPosition, SourceError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let fen = Fen::read_alone(&text, None).map_err(SourceErrorKind::Fen)?;
        Ok(FoundPosition {
            description: "a FEN".into(),
            warnings: fen.warnings().collect(),
            position: fen.position,
        })
    }
}

impl From<Reading> for FoundPosition {
    fn from(reading: Reading) -> FoundPosition {
        match reading {
            Reading::Board(board) => board.into(),
            Reading::Position {
                position,
                description,
            } => FoundPosition {
                position,
                description,
                warnings: Vec::new(),
            },
        }
    }
}

impl From<ImportedBoard> for FoundPosition {
    fn from(reading: ImportedBoard) -> FoundPosition {
        let bare = Position::from_board(Variant::STANDARD, reading.board);
        let (position, turn) = match reading.turn {
            Some(side) => {
                let settled = bare.said_to_be(Some(side)).settled_for(side).into_owned();
                (settled, format!(", with {side} to move"))
            }
            None if bare.turn().is_none() => (bare, ", with the turn open".into()),
            None => (bare, String::new()),
        };
        FoundPosition {
            position,
            description: reading.description + &turn,
            warnings: reading.warnings.into_iter().map(Warning::Board).collect(),
        }
    }
}
