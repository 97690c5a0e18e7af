//! Adding one record, in a way that can be taken back until the board is renamed.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::entry::{self, MARK, Save};
use super::{HEADER, History, Stamp};
use crate::game::Timeline;
use crate::store::replace::create_like;
use crate::store::{Error, Fault};

/// A record that has been written. Dropped before `History::confirm`, it is taken back.
pub struct Record {
    file: File,
    start: u64,
    end: u64,
    /// The file before, if there was one.
    old: Option<Stamp>,
    path: PathBuf,
    confirmed: bool,
}

impl History {
    /// Writes the steps that the file lacks. A new file gets the permissions of `board`.
    pub fn append(
        &self,
        timeline: &Timeline,
        save: Save,
        board: Option<&Metadata>,
    ) -> Result<Record, Error> {
        if !self.is_current() {
            return Err(Error::new(&self.path, Fault::Changed));
        }
        self.write(timeline, save, board)
            .map_err(Error::io(&self.path, "write"))
    }

    /// Keeps the record. It is marked only if the rename is `durable`: without the mark, the board decides.
    pub fn confirm(&mut self, mut record: Record, durable: bool) -> io::Result<()> {
        record.confirmed = true;
        let marked = if durable {
            record.file.write_all(MARK.as_bytes())
        } else {
            Ok(())
        };
        self.sound = record.end
            + if durable && marked.is_ok() {
                MARK.len() as u64
            } else {
                0
            };
        self.stamp = Some(Stamp::of(&record.file.metadata()?));
        marked
    }

    fn write(
        &self,
        timeline: &Timeline,
        save: Save,
        board: Option<&Metadata>,
    ) -> io::Result<Record> {
        let mut text = String::from(if self.sound == 0 { HEADER } else { "" });
        let steps = timeline
            .unstored()
            .try_for_each(|(number, step)| entry::write_step(&mut text, number, step));
        steps
            .and_then(|()| entry::write_save(&mut text, save))
            .map_err(io::Error::other)?;

        let (path, old) = (self.path.clone(), self.stamp);
        let file = if old.is_none() {
            create_like(&path, board)?
        } else {
            File::options().write(true).open(&path)?
        };
        let end = self.sound + text.len() as u64;
        let mut record = Record {
            file,
            start: self.sound,
            end,
            old,
            path,
            confirmed: false,
        };
        if self.stamp.is_some_and(|stamp| stamp.length > self.sound) {
            record.file.set_len(self.sound)?;
        }
        record.file.seek(SeekFrom::Start(self.sound))?;
        record.file.write_all(text.as_bytes())?;
        Ok(record)
    }
}

impl Record {
    pub fn created_the_file(&self) -> bool {
        self.old.is_none()
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file
            .sync_data()
            .map_err(Error::io(&self.path, "write"))
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        if !self.confirmed {
            // Should this fail too, the next load drops the record, since the board shows the placement before it.
            let _ = self
                .file
                .set_len(self.start)
                .and_then(|()| self.file.sync_data());
            let _ = match self.old {
                // With its old time the file is as it was read, and the save can be tried again.
                Some(old) => old
                    .modified
                    .map_or(Ok(()), |time| self.file.set_modified(time)),
                None => fs::remove_file(&self.path),
            };
        }
    }
}
