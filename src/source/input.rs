//! A stream that has been unpacked, and whose beginning can be looked at before it is read.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::archive::{Unpacked, unzip};
use super::kind::{FileKind, ZIP};
use super::readings::{Readings, identify, identify_workbook};
use super::{ReadOptions, SourceError, SourceErrorKind, Wanted};
use crate::{sheet, workbook};

pub type AnyReader = Box<dyn Read + Send>;

pub struct Input<R> {
    raw: Peeked<Stream<R>>,
}

enum Stream<R> {
    Plain(R),
    Packed(Unpacked<Peeked<R>>),
}

/// A reader whose first bytes are at hand.
struct Peeked<R> {
    head: Cursor<Vec<u8>>,
    /// What cut the head short. The error waits until all before it has been read.
    failure: Option<io::Error>,
    rest: R,
}

impl Input<AnyReader> {
    /// As `new`, but a zip may be of any size, since its directory can be looked up.
    pub fn open(path: &Path) -> Result<Input<AnyReader>, SourceError> {
        let peeked = Peeked::new(File::open(path)?);
        let is_zip = peeked.is_archive() && peeked.head().starts_with(ZIP);
        if is_zip && path.is_file() {
            let raw = Peeked::new(Stream::Packed(Unpacked::Zip(unzip(peeked.rest)?)));
            return Ok(Input { raw });
        }
        Input::unpacking(peeked.map(|file| Box::new(file) as AnyReader))
    }
}

impl<R: Read> Input<R> {
    pub fn new(reader: R) -> Result<Input<R>, SourceError> {
        Input::unpacking(Peeked::new(reader))
    }

    fn unpacking(peeked: Peeked<R>) -> Result<Input<R>, SourceError> {
        let raw = if peeked.is_archive() {
            let head = peeked.head()[..ZIP.len().min(peeked.head().len())].to_vec();
            Peeked::new(Stream::Packed(Unpacked::new(&head, peeked)?))
        } else {
            peeked.map(Stream::Plain)
        };
        Ok(Input { raw })
    }

    /// The ways in which the input can be read. A failure to read its beginning is an error at
    /// once, except in PGN or a table, whose games before the failure are still of use.
    pub(super) fn readings(
        &mut self,
        options: &ReadOptions,
        wanted: Wanted,
    ) -> Result<Readings, SourceError> {
        let mut readings = identify(self.head(), options, wanted);
        if !matches!(readings.kind, FileKind::Pgn | FileKind::Table)
            && let Some(failure) = self.raw.failure.take()
        {
            return Err(failure.into());
        }
        match readings.kind {
            FileKind::Workbook => readings = identify_workbook(self.workbook()?, options, wanted),
            _ if options.sheet.is_some() => return Err(SourceErrorKind::NoSheets.into()),
            // A packed board can be read, but not written back.
            FileKind::Board if self.is_packed() => {
                readings.kind = FileKind::Diagram(sheet::Alphabet::Numbers)
            }
            _ => {}
        }
        Ok(readings)
    }

    /// What the input is, once it is unpacked and its sheets are looked at.
    pub fn kind(mut self) -> Result<FileKind, SourceError> {
        let readings = self.readings(&ReadOptions::default(), Wanted::Position)?;
        Ok(readings.kind)
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.raw.rest, Stream::Packed(_))
    }

    fn head(&self) -> &[u8] {
        self.raw.head()
    }

    /// All of a workbook, or enough to tell that it is past its limit.
    fn workbook(&mut self) -> io::Result<&[u8]> {
        if self.head().len() > sheet::SIZE_LIMIT {
            self.raw.read_ahead(workbook::SIZE_LIMIT);
        }
        self.raw.failure.take().map_or(Ok(self.head()), Err)
    }
}

impl<R: Read> Peeked<R> {
    fn new(rest: R) -> Peeked<R> {
        let mut peeked = Peeked {
            head: Cursor::default(),
            failure: None,
            rest,
        };
        peeked.read_ahead(sheet::SIZE_LIMIT);
        peeked
    }

    /// Reads until the head is longer than `limit`, or the input ends.
    fn read_ahead(&mut self, limit: usize) {
        let wanted = (limit + 1).saturating_sub(self.head().len());
        let mut rest = self.rest.by_ref().take(wanted as u64);
        self.failure = rest.read_to_end(self.head.get_mut()).err();
    }

    fn head(&self) -> &[u8] {
        self.head.get_ref()
    }

    fn is_archive(&self) -> bool {
        FileKind::by_first_bytes(self.head()) == Some(FileKind::Archive)
    }

    fn map<T>(self, wrap: impl FnOnce(R) -> T) -> Peeked<T> {
        Peeked {
            head: self.head,
            failure: self.failure,
            rest: wrap(self.rest),
        }
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.head.read(buffer)?, self.failure.take()) {
            (0, Some(failure)) => Err(failure),
            // A short head is the whole input. To read on would make a terminal wait for more.
            (0, None) if self.head().len() <= sheet::SIZE_LIMIT => Ok(0),
            (0, None) => self.rest.read(buffer),
            (length, failure) => {
                self.failure = failure;
                Ok(length)
            }
        }
    }
}

impl<R: Read> Read for Stream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Stream::Plain(reader) => reader.read(buffer),
            Stream::Packed(reader) => reader.read(buffer),
        }
    }
}

impl<R: Read> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.raw.read(buffer)
    }
}
