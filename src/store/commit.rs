//! The save protocol. All that a crash needs to be put right is on disk before the rename,
//! which is the commit.

use std::fs::Metadata;
use std::io::{self, Write};

use super::disk::{inspect, is_unsupported, require_writable, sync_folder};
use super::history::{PendingRecord, Save};
use super::panel_file::update_panel;
use super::{BoardFile, Error, Lock, Replacement};
use crate::game::Notice;
use crate::sheet::{Layout, Sheet};
use crate::warning::Warning;
use crate::workbook::Panel;

impl BoardFile {
    pub(crate) fn commit(&mut self, lock: &Lock) -> Result<(), Error> {
        if self.game.timeline().is_stored() {
            return Ok(());
        }
        let (sheet, bytes) = self.next_sheet()?;
        let old = inspect(&self.paths.board)?;
        require_writable(&self.paths.board, old.as_ref())?;

        let replacement = self.write_board(&bytes, old.as_ref())?;
        // Dropped unconfirmed, as on any error below, the record takes itself back.
        let record = self.write_record(&sheet, old.as_ref())?;
        // The board and the record are written before either is synced, so that the file system can
        // flush them together.
        replacement.iter().try_for_each(Replacement::sync)?;
        record.iter().try_for_each(PendingRecord::sync)?;
        self.require_unchanged()?;

        let changes_folder =
            replacement.is_some() || record.as_ref().is_some_and(PendingRecord::created_the_file);
        replacement.map_or(Ok(()), Replacement::rename)?;

        // Committed: from here on a failure is only a warning.
        let synced = if changes_folder {
            sync_folder(self.paths.folder())
        } else {
            Ok(())
        };
        let kept = self.keep(record, synced);
        if let Some(warning) = shortfall(kept.err(), lock.unsupported.as_ref()) {
            self.game.tell(Notice::Warning(warning));
        }
        if self.seen.as_ref() != Some(&bytes) && self.paths.libreoffice_lock().exists() {
            self.game.tell(Notice::OpenInLibreOffice);
        }
        self.game.mark_stored();
        self.game.state_turn(sheet.stated_turn());
        let panel = Panel {
            game: &self.game,
            sheet: &sheet,
        };
        if let Err(error) = update_panel(&self.paths, &panel) {
            let warning = Warning::PanelNotSaved(error.to_string());
            self.game.tell(Notice::Warning(warning));
        }
        self.seen = Some(bytes);
        self.sheet = Some(sheet);
        self.fresh_layout = None;
        Ok(())
    }

    /// The sheet that a save would write, and its bytes.
    pub(crate) fn next_sheet(&self) -> Result<(Sheet, Vec<u8>), Error> {
        let board = self.game().position().board();
        let next = match (&self.sheet, self.fresh_layout) {
            (Some(sheet), None) => sheet.rewrite(board),
            (_, layout) => Sheet::fresh(board, layout.unwrap_or(Layout::Plain)),
        };
        next.map_err(|error| Error::new(&self.paths.board, error))
    }

    /// Writes the new board to a temporary file; `None` for a change to the history alone, such as
    /// a note.
    fn write_board(
        &self,
        bytes: &[u8],
        old: Option<&Metadata>,
    ) -> Result<Option<Replacement>, Error> {
        if self.seen.as_deref() == Some(bytes) {
            return Ok(None);
        }
        let replacement = Replacement::of_locked(&self.paths, old)?;
        let written = replacement.file().write_all(bytes);
        written.map_err(Error::io(&self.paths.board, "write"))?;
        Ok(Some(replacement))
    }

    fn write_record(
        &self,
        next: &Sheet,
        old: Option<&Metadata>,
    ) -> Result<Option<PendingRecord>, Error> {
        let save = Save {
            present: self.game.timeline().present(),
            before: self.sheet.as_ref().map(|sheet| sheet.board().placement()),
            after: next.board().placement(),
        };
        let history = self.history.as_ref();
        history
            .map(|history| history.append(self.game.timeline().unstored(), save, old))
            .transpose()
    }

    /// The record is kept in any case, and gets its `done` line unless syncing the folder went wrong.
    fn keep(&mut self, record: Option<PendingRecord>, synced: io::Result<()>) -> io::Result<()> {
        let (Some(mut record), Some(history)) = (record, &mut self.history) else {
            return synced;
        };
        let done = match &synced {
            Err(error) if !is_unsupported(error) => Ok(()),
            _ => record.write_done(),
        };
        synced.and(done).and(history.confirm(record))
    }
}

/// What a save could not promise, in one warning.
fn shortfall(unsynced: Option<io::Error>, unlocked: Option<&io::Error>) -> Option<Warning> {
    let unsynced = unsynced.map(|error| format!("may not survive a power cut: {error}"));
    let unlocked = unlocked.map(|error| {
        format!("without a lock, so run only one boardedit at a time on this file system: {error}")
    });
    let both: Vec<String> = unsynced.into_iter().chain(unlocked).collect();
    (!both.is_empty()).then(|| Warning::UnsafeSave(both.join("; and ")))
}
