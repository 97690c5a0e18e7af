//! Taking turns with other boardedit processes.
//!
//! The lock is a file of its own, because each save replaces the board's. It is
//! never deleted: two processes could then lock two files of one name.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::disk::{self, create_like};
use super::{Error, FileErrorKind, Paths};

const PATIENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(2);

/// What a command needs of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// The file must hold a board.
    Existing,
    /// A new game is starting, so the file may be missing.
    Starting,
    /// A new game is starting, and whatever the file holds may be lost for good.
    Overwriting,
}

/// The lock on a board, held until dropped.
pub struct Lock {
    _file: File,
    /// Why the lock is not held after all: the file system has no locks.
    pub(super) unsupported: Option<io::Error>,
}

impl Lock {
    /// The lock for saving. No lock file is left beside a mistyped name.
    pub fn exclusive(paths: &Paths, access: Access) -> Result<Lock, Error> {
        let path = paths.lock();
        let file = open_for_saving(&path).or_else(|_| create(paths, access))?;
        Lock::wait(file, &path, File::try_lock)
    }

    /// The lock for looking, if a save has ever made one: looking creates nothing.
    pub fn shared(paths: &Paths) -> Result<Option<Lock>, Error> {
        let path = paths.lock();
        let file = reading().open(&path).ok();
        file.map(|file| Lock::wait(file, &path, File::try_lock_shared))
            .transpose()
    }

    fn wait(
        file: File,
        path: &Path,
        attempt: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Lock, Error> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match attempt(&file) {
                Ok(()) => {
                    return Ok(Lock {
                        _file: file,
                        unsupported: None,
                    });
                }
                Err(TryLockError::Error(error)) if disk::is_unsupported(&error) => {
                    return Ok(Lock {
                        _file: file,
                        unsupported: Some(error),
                    });
                }
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => thread::sleep(PAUSE),
                Err(TryLockError::WouldBlock) => {
                    return Err(Error::new(path, FileErrorKind::Locked));
                }
                Err(TryLockError::Error(error)) => return Err(Error::io(path, "lock")(error)),
            }
        }
    }
}

fn create(paths: &Paths, access: Access) -> Result<File, Error> {
    let path = paths.lock();
    let board = disk::inspect(&paths.board)?;
    if board.is_none() && access == Access::Existing {
        return Err(Error::new(&paths.board, FileErrorKind::Missing));
    }
    match create_like(&path, board.as_ref()) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            open_for_saving(&path).map_err(Error::io(&path, "open"))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Error::io(paths.folder(), "find this folder")(error))
        }
        created => created.map_err(Error::io(&path, "create")),
    }
}

/// Opens the lock file for writing if that is allowed, since NFS gives an exclusive lock only to a
/// writer. Elsewhere reading is enough, and may be all that another user's lock file allows.
fn open_for_saving(path: &Path) -> io::Result<File> {
    let for_writing = reading().write(true).open(path);
    for_writing.or_else(|_| reading().open(path))
}

/// A pipe in the lock's place would make a plain `open` wait for ever.
fn reading() -> OpenOptions {
    let mut options = File::options();
    options.read(true);
    #[cfg(unix)]
    {
        use std::os::unix::fs::OpenOptionsExt;
        options.custom_flags(rustix::fs::OFlags::NONBLOCK.bits().cast_signed());
    }
    options
}
