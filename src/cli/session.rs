//! When the board file is locked, loaded and saved, over one command or many.

use std::path::Path;

use anyhow::{Context, Result};

use super::console::Console;
use super::failure::Complaint;
use super::grammar::Flags;
use crate::game::Game;
use crate::rules::Mode;
use crate::store::{self, Access, BoardFile, Lock, Paths};

/// Where the words come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Arguments,
    ScriptFile,
    Pipe,
    Prompt,
}

pub struct Session {
    paths: Paths,
    pub source: Source,
    pub flags: Flags,
    /// Changes wait in memory for `save_all`, or in a dry run for ever.
    deferred: bool,
    /// Kept between commands, and used again if neither file has changed.
    file: Option<BoardFile>,
    /// How many commands have changed the game.
    pub changes: usize,
}

impl Session {
    pub fn new(file: &Path, flags: Flags, source: Source) -> Session {
        Session {
            paths: Paths::of(file),
            source,
            flags,
            deferred: flags.dry_run,
            file: None,
            changes: 0,
        }
    }

    pub fn console(&self) -> Console {
        Console::of(self.flags)
    }

    pub fn mode(&self) -> Mode {
        if self.flags.free {
            Mode::Free
        } else {
            Mode::Strict
        }
    }

    pub fn defer(&mut self) {
        self.deferred = true;
    }

    /// Runs one line with its own flags added to the session's.
    pub fn with_flags(
        &mut self,
        line: Flags,
        run: impl FnOnce(&mut Session) -> Result<()>,
    ) -> Result<()> {
        let (outer, flags) = (self.flags, self.flags.and(line));
        // A line that sees or keeps less than the others gets a session of its own.
        let aside = |file| Session {
            paths: self.paths.clone(),
            flags,
            deferred: flags.dry_run,
            file,
            changes: 0,
            ..*self
        };
        if flags.no_history != outer.no_history {
            if self.deferred {
                return Err(Complaint::usage(
                    "--no-history is for the whole of such a script: give it to `run`",
                )
                .into());
            }
            let mut aside = aside(None);
            run(&mut aside)
                .inspect(|()| self.changes += if flags.dry_run { 0 } else { aside.changes })
        } else if flags.dry_run != outer.dry_run {
            run(&mut aside(
                self.file
                    .clone()
                    .filter(|file| self.deferred || file.is_current()),
            ))
        } else {
            self.flags = flags;
            let result = run(self);
            self.flags = outer;
            result
        }
    }

    /// The file, for a command that needs its history.
    pub fn open(&mut self) -> Result<&mut BoardFile> {
        let _lock = self.read_lock()?;
        self.refresh(Access::Existing)
    }

    /// Shows `look` the game, or the board alone if the history is unusable.
    pub fn look(&mut self, look: impl FnOnce(&Game) -> Result<()>) -> Result<()> {
        let error = match self.open() {
            Ok(file) => return look(file.game()),
            Err(error) => error,
        };
        let is_history = error
            .downcast_ref::<store::Error>()
            .is_some_and(|error| error.concerns_history(&self.paths));
        if !is_history {
            return Err(error);
        }
        self.console()
            .warn(format_args!("going by the board alone, because of {error}"));
        let mut alone = BoardFile::load(&self.paths, Access::Existing, false)?;
        announce(self.console(), &mut alone);
        look(alone.game())
    }

    /// Loads, changes and saves under one lock. `change` must alter nothing if it fails.
    pub fn change<T>(
        &mut self,
        access: Access,
        change: impl FnOnce(&mut BoardFile) -> Result<T>,
    ) -> Result<(T, &Game)> {
        let lock = match self.deferred {
            true => self.read_lock()?,
            false => Some(Lock::exclusive(&self.paths, access != Access::Existing)?),
        };
        let result = change(self.refresh(access)?)?;
        self.changes += 1;
        if let Some(lock) = lock.filter(|_| !self.deferred) {
            self.commit(&lock)?;
        }
        Ok((
            result,
            self.file
                .as_ref()
                .context("the board is not loaded")?
                .game(),
        ))
    }

    /// Saves what a deferred session has gathered.
    pub fn save_all(&mut self) -> Result<()> {
        if self.flags.dry_run || self.changes == 0 {
            Ok(())
        } else {
            self.commit(&Lock::exclusive(&self.paths, true)?)
        }
    }

    /// A deferred session reads the files once, and holds no lock while it waits for lines.
    fn read_lock(&self) -> Result<Option<Lock>> {
        Ok(if self.deferred && self.file.is_some() {
            None
        } else {
            Lock::shared(&self.paths)?
        })
    }

    fn refresh(&mut self, access: Access) -> Result<&mut BoardFile> {
        let console = self.console();
        self.file
            .take_if(|file| !file.has_game() || !self.deferred && !file.is_current());
        let file = match &mut self.file {
            Some(file) => file,
            empty => empty.insert(BoardFile::load(
                &self.paths,
                access,
                !self.flags.no_history,
            )?),
        };
        announce(console, file);
        Ok(file)
    }

    fn commit(&mut self, lock: &Lock) -> Result<()> {
        // After a failure the game in memory is ahead of the files, so it is not kept.
        if let Some(mut file) = self.file.take() {
            file.commit(lock).inspect_err(|_| self.changes -= 1)?;
            announce(self.console(), self.file.insert(file));
        }
        Ok(())
    }
}

impl Flags {
    fn and(self, other: Flags) -> Flags {
        Flags {
            dry_run: self.dry_run || other.dry_run,
            free: self.free || other.free,
            no_history: self.no_history || other.no_history,
            offer_draw: self.offer_draw || other.offer_draw,
            quiet: self.quiet || other.quiet,
            json: self.json || other.json,
        }
    }
}

/// What a quiet line would swallow is kept for the next.
fn announce(console: Console, file: &mut BoardFile) {
    if console.quiet {
        return;
    }
    for notice in file.take_notices() {
        if notice.is_warning() {
            console.warn(notice)
        } else {
            console.note(notice)
        }
    }
}
