//! When the board is locked, loaded and saved, over one command or many.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::error::{CliError, Result, name_of};
use super::grammar::Flags;
use super::hints::Standing;
use super::input;
use crate::game::{Bookmark, Game, Notice};
use crate::sheet::{self, Layout};
use crate::source::FoundPosition;
use crate::store::{self, Access, BoardFile, FileErrorKind, Lock, Paths};

pub struct Storage {
    /// FILE, as it was typed.
    pub name: PathBuf,
    location: Location,
    /// The form in which the board came, and so is printed if no file keeps it.
    pub form: Form,
    saving: Saving,
    /// The loaded file. A later command uses it again if neither the board nor the history has
    /// changed.
    file: Option<Box<BoardFile>>,
    /// The board without its history, while that is unusable.
    stand_in: Option<Box<BoardFile>>,
    dry_line: DryLine,
    /// How many commands have changed the game.
    pub changes: usize,
}

enum Location {
    File(Paths),
    FileWithoutHistory(Paths),
    /// A pipe can be read once, and not changed.
    Pipe,
    /// The board comes from standard input, and goes to standard output.
    Standard,
    /// One game of the collection that FILE is.
    Memory,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Sheet,
    Fen,
}

#[derive(Clone, Copy, PartialEq)]
enum Saving {
    EachChange,
    AtTheEnd,
    Never,
}

/// One line that is a dry run among others that are not.
#[derive(Clone, Copy)]
enum DryLine {
    None,
    Begun,
    /// The line has made a change, which is yet to be taken back.
    Changed(Bookmark, Option<Layout>),
}

impl Storage {
    pub fn new(name: &Path, flags: Flags) -> Storage {
        let location = if input::is_standard(name) {
            Location::Standard
        } else if is_pipe(name) {
            Location::Pipe
        } else if flags.no_history {
            Location::FileWithoutHistory(Paths::of(name))
        } else {
            Location::File(Paths::of(name))
        };
        Storage::at(location, name, flags)
    }

    pub fn in_memory(collection: &Path, game: Game) -> Storage {
        let file = BoardFile::unsaved(Paths::named(name_of(collection)), game);
        Storage {
            form: Form::Fen,
            file: Some(Box::new(file)),
            ..Storage::at(Location::Memory, collection, Flags::default())
        }
    }

    fn at(location: Location, name: &Path, flags: Flags) -> Storage {
        Storage {
            name: name.into(),
            form: Form::Sheet,
            saving: if location.paths().is_some() && !flags.dry_run {
                Saving::EachChange
            } else {
                Saving::Never
            },
            location,
            file: None,
            stand_in: None,
            dry_line: DryLine::None,
            changes: 0,
        }
    }

    pub fn is_standard(&self) -> bool {
        matches!(self.location, Location::Standard)
    }

    pub fn prints_changes(&self) -> bool {
        matches!(self.location, Location::Standard | Location::Memory)
    }

    pub fn is_a_file(&self) -> bool {
        self.location.paths().is_some()
    }

    pub fn has_history(&self) -> bool {
        matches!(self.location, Location::File(_))
    }

    pub fn saves_each_change(&self) -> bool {
        self.saving == Saving::EachChange
    }

    /// Lets changes wait in memory for `save_all`.
    pub fn defer(&mut self) {
        if self.saves_each_change() {
            self.saving = Saving::AtTheEnd;
        }
    }

    pub fn is_in_dry_line(&self) -> bool {
        !matches!(self.dry_line, DryLine::None)
    }

    pub fn begin_dry_line(&mut self) {
        self.dry_line = DryLine::Begun;
    }

    pub fn end_dry_line(&mut self) {
        if let (DryLine::Changed(bookmark, layout), Some(file)) = (self.dry_line, &mut self.file) {
            file.game_mut().return_to(bookmark);
            *file.fresh_layout() = layout;
        }
        self.dry_line = DryLine::None;
    }

    pub fn game(&mut self, console: &Console) -> Result<&Game> {
        Ok(self.open(console)?.game())
    }

    /// The game, for a command that goes on to change it. Notices wait until the change is made.
    pub fn game_to_change(&mut self) -> Result<&Game> {
        let _lock = self.read_lock()?;
        Ok(self.refresh(Access::Existing)?.game())
    }

    /// The file, for a command that needs its history.
    pub fn open(&mut self, console: &Console) -> Result<&mut BoardFile> {
        self.game_to_change()?;
        self.announce(console);
        self.loaded()
    }

    /// Prints what loading has found.
    pub fn announce(&mut self, console: &Console) {
        let unrecorded = self.file.as_ref().and_then(|it| it.game().unrecorded());
        self.announce_since(unrecorded.map(|it| it.step), console);
    }

    /// The file, or the board alone if the history is unusable.
    pub fn open_leniently(&mut self, console: &Console) -> Result<&mut BoardFile> {
        let Err(error) = self.open(console) else {
            return self.loaded();
        };
        let is_history = |paths: &&Paths| error.details.file == Some(name_of(&paths.history()));
        let Some(paths) = self.location.paths().filter(is_history) else {
            return Err(error);
        };
        console.warn(format_args!("going by the board alone, because of {error}"));
        let alone = BoardFile::load_without_history(paths, Access::Existing)?;
        let alone = self.stand_in.insert(Box::new(alone));
        let notices = alone.game_mut().take_notices();
        notices.iter().for_each(|notice| console.announce(notice));
        Ok(alone)
    }

    /// Loads, changes and saves under one lock. A change that fails is taken back.
    pub fn change<T>(
        &mut self,
        access: Access,
        console: &Console,
        change: impl FnOnce(&mut BoardFile) -> Result<T>,
    ) -> Result<T> {
        let is_dry = self.is_in_dry_line();
        let saves = self.saves_each_change() && !is_dry;
        let lock = match self.location.paths() {
            Some(paths) if saves => Some(Lock::exclusive(paths, access)?),
            _ if matches!(self.location, Location::Pipe) => {
                return Err(store::Error::new(&self.name, FileErrorKind::NotAFile).into());
            }
            _ => self.read_lock()?,
        };
        self.refresh(access)?;
        let is_kept = self.saving != Saving::Never && !is_dry;
        if !is_kept {
            self.announce(console);
        }
        let file = self.loaded()?;
        let (bookmark, layout) = (file.game().bookmark(), *file.fresh_layout());
        let before_edit = file.game().unrecorded().map(|it| it.step);
        let before_change = file.game().timeline().present();
        let result = change(file).inspect_err(|_| file.game_mut().return_to(bookmark));
        let result = result.inspect_err(|_| self.announce(console))?;
        if is_dry {
            self.dry_line = DryLine::Changed(bookmark, layout);
        } else {
            self.loaded()?.game_mut().mark_recorded();
            if saves && let Some(lock) = &lock {
                self.commit(lock)?;
            }
            self.changes += 1;
        }
        // The change's own notices are taken even if it is quiet, or a later line would print them.
        let notices = self.loaded()?.game_mut().take_notices_since(bookmark);
        self.announce_since(before_edit, console);
        let standing = self.standing(is_kept.then_some(before_change));
        for notice in notices {
            console.announce_as(&notice, standing);
        }
        Ok(result)
    }

    /// Saves the changes that were deferred.
    pub fn save_all(&mut self, console: &Console) -> Result<()> {
        if let Some(paths) = self.location.paths()
            && self.saving == Saving::AtTheEnd
            && self.changes > 0
        {
            self.commit(&Lock::exclusive(paths, Access::Starting)?)?;
            self.announce(console);
        }
        Ok(())
    }

    pub fn loaded(&mut self) -> Result<&mut BoardFile> {
        let file = self.file.as_deref_mut();
        file.ok_or_else(|| CliError::usage("the board is not loaded"))
    }

    /// The lock for reading. Where changes wait in memory, the files are read once, and later lines
    /// take no lock.
    fn read_lock(&self) -> Result<Option<Lock>> {
        Ok(match self.location.paths() {
            Some(paths) if self.saves_each_change() || self.file.is_none() => Lock::shared(paths)?,
            _ => None,
        })
    }

    fn refresh(&mut self, access: Access) -> Result<&mut BoardFile> {
        let may_be_stale = self.saves_each_change();
        let is_usable = |file: &BoardFile| file.has_game() && (!may_be_stale || file.is_current());
        if !self.file.as_deref().is_some_and(is_usable) {
            self.file = None;
            self.file = Some(Box::new(self.load(access)?));
        }
        self.loaded()
    }

    /// Prints the notices of what happened since `step`. A quiet line leaves them for the next
    /// line.
    fn announce_since(&mut self, step: Option<usize>, console: &Console) {
        if let Some(file) = self.file.as_mut().filter(|_| !console.is_quiet()) {
            for notice in file.game_mut().take_notices() {
                console.announce_as(&notice, self.standing(step));
            }
        }
    }

    /// Where the game stands, for the hint of a notice. Every `undo N` that a hint names is counted
    /// here, as the way back to `step`.
    fn standing(&self, step: Option<usize>) -> Standing<'_> {
        let Some(game) = self.file.as_deref().map(BoardFile::game) else {
            return Standing::default();
        };
        let step = step.filter(|_| self.has_history());
        Standing {
            steps_since: step.map_or(0, |step| game.timeline().present().saturating_sub(step)),
            unrecorded: game.unrecorded().map(|_| self.name.as_path()),
            is_on_main_line: game.present().is_on_main_line(),
        }
    }

    fn load(&mut self, access: Access) -> Result<BoardFile> {
        let name = || Paths::named(name_of(&self.name));
        Ok(match &self.location {
            Location::File(paths) => BoardFile::load(paths, access)?,
            Location::FileWithoutHistory(paths) => BoardFile::load_without_history(paths, access)?,
            Location::Standard if access != Access::Existing => {
                BoardFile::of_bytes(&name(), None, access)?
            }
            Location::Standard | Location::Pipe | Location::Memory => {
                let mut bytes = Vec::new();
                let mut enough = input::open(&self.name)?.take(sheet::SIZE_LIMIT as u64 + 1);
                let read = enough.read_to_end(&mut bytes);
                read.map_err(input::unreadable(&self.name))?;
                if let Some(fen) = FoundPosition::of_fen(&bytes) {
                    let fen = fen.map_err(|error| CliError::in_source(error, &self.name))?;
                    self.form = Form::Fen;
                    return Ok(BoardFile::unsaved(name(), game_of(fen)));
                }
                BoardFile::of_bytes(&name(), Some(bytes), access)?
            }
        })
    }

    /// After a failure the game in memory is ahead of the files, so it is not kept.
    fn commit(&mut self, lock: &Lock) -> Result<()> {
        let committed = self.loaded()?.commit(lock);
        Ok(committed.inspect_err(|_| self.file = None)?)
    }
}

impl Location {
    fn paths(&self) -> Option<&Paths> {
        match self {
            Location::File(paths) | Location::FileWithoutHistory(paths) => Some(paths),
            Location::Pipe | Location::Standard | Location::Memory => None,
        }
    }
}

fn game_of(fen: FoundPosition) -> Game {
    let mut game = Game::new(&fen.position);
    for warning in fen.warnings {
        game.tell(Notice::Warning(warning));
    }
    game
}

#[cfg(unix)]
fn is_pipe(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    let is_stream = |kind: std::fs::FileType| {
        kind.is_fifo() || kind.is_socket() || kind.is_char_device() && path == "/dev/stdin"
    };
    path.metadata()
        .is_ok_and(|file| is_stream(file.file_type()))
}

#[cfg(not(unix))]
fn is_pipe(_: &Path) -> bool {
    false
}
