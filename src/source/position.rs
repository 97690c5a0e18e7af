//! One position, from a board file, a diagram, a workbook or a FEN.

use std::io::Read;

use super::readings::{PositionReading, identify};
use super::{Input, ReadOptions, SourceError, SourceErrorKind, Wanted};
use crate::game::Provenance;
use crate::notation::Fen;
use crate::rules::{Position, Variant};
use crate::sheet::ImportedBoard;
use crate::warning::{Warning, sentences};
use crate::workbook::Reading;

/// A position, with what the user should know of how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedPosition {
    /// The position need not be one that moves can be made in.
    pub position: Position,
    /// What was read, and what was assumed.
    pub description: String,
    /// What may not be as it was meant, such as a board that looks upside down.
    pub warnings: Vec<String>,
}

/// A [`LoadedPosition`] before its warnings are put into words.
pub struct FoundPosition {
    pub position: Position,
    pub provenance: Provenance,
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
        let found = FoundPosition::of_input(Input::new(input)?, &ReadOptions::default())?;
        Ok(LoadedPosition {
            position: found.position,
            description: found.description,
            warnings: sentences(&found.warnings),
        })
    }
}

impl FoundPosition {
    pub fn of_input<R: Read>(
        mut input: Input<R>,
        options: &ReadOptions,
    ) -> Result<FoundPosition, SourceError> {
        let readings = input.readings(options, Wanted::Position)?;
        FoundPosition::of(readings.into_position()?)
    }

    /// `None` unless the bytes are meant as a FEN.
    pub fn of_fen(bytes: &[u8]) -> Option<Result<FoundPosition, SourceError>> {
        let readings = identify(bytes, &ReadOptions::default(), Wanted::Position);
        match readings.position? {
            Ok(fen @ PositionReading::Fen(_)) => Some(FoundPosition::of(fen)),
            _ => None,
        }
    }

    pub(super) fn of(reading: PositionReading) -> Result<FoundPosition, SourceError> {
        Ok(match reading {
            PositionReading::Board(sheet) => ImportedBoard::from(*sheet).into(),
            PositionReading::Diagram(board) => (*board).into(),
            PositionReading::Workbook(reading) => (*reading).into(),
            PositionReading::Fen(text) => {
                let fen = Fen::read_alone(&text, None).map_err(SourceErrorKind::Fen)?;
                FoundPosition {
                    provenance: Provenance::Fen,
                    description: "a FEN".into(),
                    warnings: fen.warnings().collect(),
                    position: fen.position,
                }
            }
        })
    }
}

impl From<Reading> for FoundPosition {
    fn from(reading: Reading) -> FoundPosition {
        let Some(carried) = reading.carried else {
            return reading.board.into();
        };
        let followed = carried.follow(&reading.board);
        let provenance = Provenance::Workbook(Box::new(carried.into_position()));
        match followed {
            Some((position, story)) => FoundPosition {
                position,
                provenance,
                description: format!("the workbook's position {story}"),
                warnings: Vec::new(),
            },
            None => FoundPosition {
                provenance,
                ..reading.board.into()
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
            provenance: Provenance::Cells,
            description: reading.description + &turn,
            warnings: reading.warnings.into_iter().map(Warning::Board).collect(),
        }
    }
}
