//! Adding one record, in a way that can be taken back until the board is renamed.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::format::{DONE_LINE, Save, Version, VersionLine, version_for, write_numbered};
use super::{Committed, History, Stamp};
use crate::game::NumberedStep;
use crate::store::disk::{create_like, sync};
use crate::store::{Error, FileErrorKind};

/// A record that is being written. Dropped before `History::confirm`, it is taken back.
pub struct PendingRecord {
    file: File,
    path: PathBuf,
    /// The stamp of the file before this record, if there was a file.
    old_stamp: Option<Stamp>,
    old: Option<Committed>,
    new: Committed,
    confirmed: bool,
}

impl History {
    /// Writes a record. A new file gets the permissions of `board`.
    pub fn append(
        &self,
        steps: &[NumberedStep],
        save: Save,
        board: Option<&Metadata>,
    ) -> Result<PendingRecord, Error> {
        if !self.is_current() {
            return Err(Error::new(&self.path, FileErrorKind::Changed));
        }
        self.write(steps, save, board)
            .map_err(Error::io(&self.path, "write"))
    }

    /// Keeps the record.
    pub fn confirm(&mut self, mut record: PendingRecord) -> io::Result<()> {
        record.confirmed = true;
        self.committed = Some(record.new);
        self.stamp = Some(Stamp::of(&record.file.metadata()?));
        Ok(())
    }

    fn write(
        &self,
        steps: &[NumberedStep],
        save: Save,
        board: Option<&Metadata>,
    ) -> io::Result<PendingRecord> {
        let needed = steps.iter().map(|numbered| version_for(&numbered.step));
        let version = needed.max().unwrap_or(Version::One);
        let (version_line, opening) = match self.committed {
            None => VersionLine::new(version),
            Some(committed) if committed.lacks_line_end => (committed.version_line, "\n".into()),
            Some(committed) => (committed.version_line, String::new()),
        };
        let mut text = opening.into_bytes();
        for numbered in steps {
            write_numbered(&mut text, numbered)?;
        }
        save.write(&mut text)?;

        let start = self.committed.map_or(0, |committed| committed.end);
        let mut record = PendingRecord {
            file: match self.stamp {
                None => create_like(&self.path, board)?,
                Some(_) => File::options().write(true).open(&self.path)?,
            },
            path: self.path.clone(),
            old_stamp: self.stamp,
            old: self.committed,
            new: Committed {
                version_line,
                end: start + text.len() as u64,
                lacks_line_end: false,
            },
            confirmed: false,
        };
        // The version is on disk before any line that needs it.
        if version > version_line.version {
            record.new.version_line.version = version;
            version_line.rewrite(&record.file, version)?;
        }
        if self.stamp.is_some_and(|stamp| stamp.length > start) {
            record.file.set_len(start)?;
        }
        record.file.seek(SeekFrom::Start(start))?;
        record.file.write_all(&text)?;
        Ok(record)
    }
}

impl PendingRecord {
    pub fn created_the_file(&self) -> bool {
        self.old_stamp.is_none()
    }

    pub fn sync(&self) -> Result<(), Error> {
        sync(&self.file, File::sync_data).map_err(Error::io(&self.path, "write"))
    }

    /// Says that the board's rename is durable. Without that line, the board decides.
    pub fn write_done(&mut self) -> io::Result<()> {
        self.file.write_all(DONE_LINE.as_bytes())?;
        self.new.end += DONE_LINE.len() as u64;
        Ok(())
    }

    fn take_back(&self) -> io::Result<()> {
        let Some(old_stamp) = self.old_stamp else {
            return fs::remove_file(&self.path);
        };
        self.file.set_len(self.old.map_or(0, |old| old.end))?;
        sync(&self.file, File::sync_data)?;
        let upgraded = self
            .old
            .filter(|old| old.version_line.version != self.new.version_line.version);
        if let Some(Committed { version_line, .. }) = upgraded {
            version_line.rewrite(&self.file, version_line.version)?;
        }
        // With its old time the file is as it was read, and the save can be tried again.
        old_stamp
            .modified
            .map_or(Ok(()), |time| self.file.set_modified(time))
    }
}

impl Drop for PendingRecord {
    fn drop(&mut self) {
        // Should this fail too, the next load drops the record, since the board does not show it.
        if !self.confirmed {
            let _ = self.take_back();
        }
    }
}
