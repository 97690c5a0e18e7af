//! A history's version: the first line, which states it, and the version that each step needs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use super::is_conflict_marker;
use crate::game::{Amendment, Annotation, SecondMarks, Step};
use crate::rules::PackedPosition;
use crate::source::HISTORY_TITLE as TITLE;
use crate::store::disk::sync;
use crate::store::{FileErrorKind, HistoryError};

/// Room for the first line with a byte-order mark and stray spaces.
const READ_LIMIT: usize = 64;

/// The version of the format. A file stays in its version until it has to hold a step that only a
/// later one can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    One = 1,
    Two = 2,
    Three = 3,
    Four = 4,
}

/// The first line of a history.
#[derive(Clone, Copy, Debug)]
pub struct VersionLine {
    pub version: Version,
    /// Where the version's digit is in the file.
    digit: u64,
    /// Where the records start.
    pub end: u64,
}

impl VersionLine {
    /// The first line of a new file, and its text.
    pub fn new(version: Version) -> (VersionLine, String) {
        let line = format!("{TITLE}{}\n", version as u8);
        let version_line = VersionLine {
            version,
            digit: TITLE.len() as u64,
            end: line.len() as u64,
        };
        (version_line, line)
    }

    /// Reads the first line; `None` if a crash cut the file short within it.
    pub fn read(file: &File) -> Result<Option<VersionLine>, FileErrorKind> {
        let mut start = Vec::with_capacity(READ_LIMIT + 1);
        let read = file.take(READ_LIMIT as u64).read_to_end(&mut start);
        read.map_err(|error| FileErrorKind::Io("read", error))?;
        if TITLE.as_bytes().starts_with(&start) {
            return Ok(None);
        }
        let mut lines = start.split_inclusive(|&byte| byte == b'\n');
        let line = lines.next().unwrap_or_default();
        let text = String::from_utf8_lossy(line.trim_ascii_end());
        let number = text.trim_start_matches('\u{feff}').strip_prefix(TITLE);
        let version = match number.map(str::parse) {
            Some(Ok(1)) => Version::One,
            Some(Ok(2)) => Version::Two,
            Some(Ok(3)) => Version::Three,
            Some(Ok(4)) => Version::Four,
            Some(Ok(newer @ 5..)) => return Err(HistoryError::Newer(newer).into()),
            _ if is_conflict_marker(line) => {
                return Err(HistoryError::Conflict(1).into());
            }
            _ => return Err(HistoryError::Foreign.into()),
        };
        Ok(Some(VersionLine {
            version,
            digit: text.len() as u64 - 1,
            end: line.len() as u64,
        }))
    }

    /// Changes one byte of the file, which no crash can leave half done.
    pub fn rewrite(self, mut file: &File, version: Version) -> io::Result<()> {
        file.seek(SeekFrom::Start(self.digit))?;
        file.write_all(&[b'0' + version as u8])?;
        sync(file, File::sync_data)
    }
}

/// The earliest version that can hold a step.
pub fn version_for(step: &Step) -> Version {
    let is_placing = |packed: &PackedPosition| packed.unpack().is_placing_after_edit();
    let is_about_copies = |it: &Annotation| matches!(it, Annotation::Copy(_) | Annotation::Onto(_));
    match step {
        Step::AddLine(movetext) if movetext.iter().any(is_about_copies) => Version::Four,
        Step::Amend(it) if it.second_marks == SecondMarks::Dropped => Version::Four,
        Step::At(_, step) => version_for(step).max(Version::Three),
        Step::Begin(it) if is_placing(&it.position) => Version::Three,
        Step::Edit(position) | Step::SetUp(position) if is_placing(position) => Version::Three,
        Step::Begin(it) if it.finish.is_none() && it.preface.is_empty() => Version::One,
        Step::Move(played, annotations) => {
            if played.onto.is_some() || annotations.contains(&Annotation::Continue) {
                Version::Three
            } else if played.mark.is_some() || !annotations.is_empty() {
                Version::Two
            } else {
                Version::One
            }
        }
        Step::Amend(it)
            if it.joins.is_some() || it.offers_draw || it.mark == Some(Amendment::NO_MARK) =>
        {
            Version::Three
        }
        Step::HandMove(_) | Step::Edit(_) | Step::SetUp(_) | Step::End(_) | Step::Restore(_) => {
            Version::One
        }
        Step::Begin(_)
        | Step::Amend(_)
        | Step::Goto(_)
        | Step::Revisit(_)
        | Step::Note(_)
        | Step::ClearNotes
        | Step::Tag(_)
        | Step::MakeMainLine
        | Step::DeleteLine => Version::Two,
        Step::Mark(_) | Step::AddLine(_) | Step::RaiseLine | Step::SetResult(_) => Version::Three,
    }
}
