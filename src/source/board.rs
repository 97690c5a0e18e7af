//! Bytes as FILE, which only a board file can be.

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

/// Moves beside the board can only be a note here.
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
