//! The save protocol. All that a crash needs to be put right is on disk before the rename, which is the commit.

use std::io::Write;

use super::disk::inspect;
use super::history::{Record, Save};
use super::replace::{require_writable, sync_folder};
use super::{BoardFile, Error, Lock, Notice, Replacement};
use crate::sheet::Sheet;

impl BoardFile {
    pub(crate) fn commit(&mut self, _held: &Lock) -> Result<(), Error> {
        if self.timeline.is_stored() {
            return Ok(());
        }
        let path = &self.paths.board;
        let board = self.game().position().board();
        let next = match &self.sheet {
            Some(sheet) if !self.relabel => sheet.rewrite(board),
            _ => Sheet::fresh(
                board,
                if self.relabel {
                    crate::sheet::Layout::Labelled
                } else {
                    crate::sheet::Layout::Plain
                },
            ),
        };
        let (sheet, bytes) = next.map_err(|error| Error::new(path, error))?;
        let old = inspect(path)?;
        require_writable(path, old.as_ref())?;

        // A resignation, say, changes the history alone.
        let replacement = if self.seen.as_ref() == Some(&bytes) {
            None
        } else {
            let replacement = Replacement::of_locked(&self.paths, old.as_ref())?;
            replacement
                .file()
                .write_all(&bytes)
                .map_err(Error::io(path, "write"))?;
            Some(replacement)
        };

        let before = self.sheet.as_ref().map(|sheet| sheet.board().placement());
        let save = Save {
            present: self.timeline.present(),
            before,
            after: sheet.board().placement(),
        };
        // Dropped unconfirmed, as on any error below, the record takes itself back.
        let record = self
            .history
            .as_ref()
            .map(|history| history.append(&self.timeline, save, old.as_ref()))
            .transpose()?;
        // Both are written before either is synced, so that the file system can flush them together.
        replacement.iter().try_for_each(Replacement::sync)?;
        record.iter().try_for_each(Record::sync)?;
        self.require_unchanged()?;

        let folder_changed =
            replacement.is_some() || record.as_ref().is_some_and(Record::created_the_file);
        replacement.map_or(Ok(()), Replacement::rename)?;

        // Committed: from here on a failure is only a warning.
        let mut finished = if folder_changed {
            sync_folder(self.paths.folder())
        } else {
            Ok(())
        };
        if let (Some(record), Some(history)) = (record, &mut self.history) {
            let durable = finished.is_ok();
            finished = finished.and(history.confirm(record, durable));
        }
        if let Err(error) = finished {
            self.notices.push(Notice::Unconfirmed(error.to_string()));
        }
        if self.paths.libreoffice_lock().exists() {
            self.notices.push(Notice::OpenInLibreOffice);
        }
        self.timeline.mark_stored();
        (self.seen, self.sheet, self.relabel) = (Some(bytes), Some(sheet), false);
        Ok(())
    }
}
