//! Taking turns with other boardedit processes.
//!
//! The lock is a file of its own, because each save replaces the board's. It is
//! never deleted: two processes could then lock two files of one name.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::replace::create_like;
use super::{Error, Fault, Paths, disk};

const PATIENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(2);

/// Held until dropped.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// The lock for saving. It leaves no lock file beside a mistyped name, unless `creating` the board.
    pub fn exclusive(paths: &Paths, creating: bool) -> Result<Lock, Error> {
        let path = paths.lock();
        // Read access is enough to lock, and may be all that another user's lock file gives.
        let file = match File::open(&path) {
            Ok(file) => file,
            Err(_) => {
                let board = disk::inspect(&paths.board)?;
                if board.is_none() && !creating {
                    return Err(Error::new(&paths.board, Fault::Missing));
                }
                match create_like(&path, board.as_ref()) {
                    Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                        File::open(&path).map_err(Error::io(&path, "open"))
                    }
                    Err(error) if error.kind() == ErrorKind::NotFound => {
                        Err(Error::io(paths.folder(), "find this folder")(error))
                    }
                    created => created.map_err(Error::io(&path, "create")),
                }?
            }
        };
        Lock::wait(file, &path, File::try_lock)
    }

    /// The lock for looking, if a save has ever made one: looking creates nothing.
    pub fn shared(paths: &Paths) -> Result<Option<Lock>, Error> {
        let path = paths.lock();
        File::open(&path)
            .ok()
            .map(|file| Lock::wait(file, &path, File::try_lock_shared))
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
                Ok(()) => return Ok(Lock { _file: file }),
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => thread::sleep(PAUSE),
                Err(TryLockError::WouldBlock) => return Err(Error::new(path, Fault::Locked)),
                Err(TryLockError::Error(error)) => return Err(Error::io(path, "lock")(error)),
            }
        }
    }
}
