//! Reading bytes that must be a board file, since they are to be written back.

use super::kind::FileKind;
use super::readings::{PositionReading, identify};
use super::{Input, ReadOptions, SourceErrorKind, Wanted};
use crate::sheet::{Sheet, SheetError};

/// Why bytes are no board file.
#[derive(Debug, thiserror::Error)]
pub enum NotABoard {
    #[error("this is {kind}, and a board file is CSV: 8 rows of 8 numbers, not letters")]
    Other {
        kind: FileKind,
        /// What the bytes turn out to be once they are unpacked, and their sheets are looked at.
        within: FileKind,
    },
    #[error(transparent)]
    Faulty(#[from] SheetError),
}

/// The board file that some bytes are. Moves beside the board count as a note, and not as a game.
pub fn read_sheet(bytes: &[u8]) -> Result<Sheet, NotABoard> {
    let readings = identify(bytes, &ReadOptions::default(), Wanted::Position);
    let kind = readings.kind;
    let within = || Input::new(bytes)?.kind();
    match readings.position {
        Some(Ok(PositionReading::Board(sheet))) => Ok(*sheet),
        Some(Err(SourceErrorKind::Sheet(error))) => Err(error.into()),
        _ => Err(NotABoard::Other {
            kind,
            within: within().unwrap_or(kind),
        }),
    }
}
