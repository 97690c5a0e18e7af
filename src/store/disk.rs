//! Reading a file that may be missing or huge, and replacing one whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::thread;
use std::time::Duration;

use tempfile::{Builder, NamedTempFile};

use super::{Error, FileErrorKind, Paths};
use crate::sheet;

const RENAME_TRIES: u32 = 10;
const RENAME_PAUSE: Duration = Duration::from_millis(50);

/// A regular file's metadata, or `None` if there is nothing. Asked before opening, which blocks on
/// a pipe.
pub fn inspect(path: &Path) -> Result<Option<Metadata>, Error> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(metadata) => Err(Error::new(
            path,
            if metadata.is_dir() {
                FileErrorKind::Folder
            } else {
                FileErrorKind::NotAFile
            },
        )),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::io(path, "read")(error)),
    }
}

/// A board file's bytes, or just enough of them to tell that it is past the limit.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let Some(metadata) = inspect(path)? else {
        return Ok(None);
    };
    let enough = sheet::SIZE_LIMIT as u64 + 1;
    let mut bytes = Vec::with_capacity(metadata.len().min(enough) as usize + 1);
    File::open(path)
        .and_then(|file| file.take(enough).read_to_end(&mut bytes))
        .map_err(Error::io(path, "read"))?;
    Ok(Some(bytes))
}

/// A file's next content, in a temporary file beside it. Dropping it leaves the old content.
pub struct Replacement {
    temporary: NamedTempFile,
    paths: Paths,
}

impl Replacement {
    /// Begins to replace a file that no lock guards. The temporary file has one name, so that the
    /// next replacement finds what a killed one left, and is locked to show that it is in use.
    pub fn of(path: &Path) -> Result<Replacement, Error> {
        let paths = Paths::of(path);
        let old = fs::metadata(&paths.board).ok();
        require_writable(&paths.board, old.as_ref())?;

        // Between the making of the temporary file and its locking, another process would take it
        // for a leftover.
        let folder = File::open(paths.folder());
        let partial = paths.partial();
        let is_locked = |file: &File| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        let is_in_use = || partial.is_file() && File::open(&partial).as_ref().is_ok_and(is_locked);
        let replacement = if folder.as_ref().is_ok_and(is_locked) || is_in_use() {
            Replacement::create(paths, old.as_ref(), &mut Builder::new())?
        } else {
            Replacement::at(&partial, paths, old.as_ref())?
        };
        let _ = replacement.file().try_lock();
        Ok(replacement)
    }

    /// Begins to replace a board whose lock is held, so whatever has the temporary name was left by
    /// a crash.
    pub(super) fn of_locked(paths: &Paths, old: Option<&Metadata>) -> Result<Replacement, Error> {
        Replacement::at(&paths.temporary(), paths.clone(), old)
    }

    fn at(temporary: &Path, paths: Paths, old: Option<&Metadata>) -> Result<Replacement, Error> {
        let _ = fs::remove_file(temporary);
        let name = temporary.file_name().unwrap_or_default();
        Replacement::create(paths, old, Builder::new().prefix(name).rand_bytes(0))
    }

    pub(super) fn create(
        paths: Paths,
        old: Option<&Metadata>,
        name: &mut Builder,
    ) -> Result<Replacement, Error> {
        let temporary = name.make_in(paths.folder(), |path| create_like(path, old));
        Ok(Replacement {
            temporary: temporary.map_err(Error::io(&paths.board, "create a file beside it"))?,
            paths,
        })
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Syncs the content and commits it.
    pub fn finish(self) -> Result<(), Error> {
        let folder = self.paths.folder().to_owned();
        self.sync()?;
        self.rename()?;
        // The content is in place, so this is no longer a failure of the command.
        let _ = sync_folder(&folder);
        Ok(())
    }

    pub(super) fn sync(&self) -> Result<(), Error> {
        sync(self.file(), File::sync_all).map_err(Error::io(&self.paths.board, "write"))
    }

    /// As `rename`, for content that need not reach the disk. ext4 writes out a file that is
    /// renamed over another, which adds over a tenth to the time of a move, but not one that
    /// changes places with it.
    pub(super) fn swap(self) -> Result<(), Error> {
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            let (new, old) = (self.temporary.path(), &self.paths.board);
            if renameat_with(CWD, new, CWD, old, RenameFlags::EXCHANGE).is_ok() {
                // The old content now has the temporary name, and is dropped with it.
                return Ok(());
            }
        }
        self.rename()
    }

    pub(super) fn rename(self) -> Result<(), Error> {
        let (path, mut temporary) = (&self.paths.board, self.temporary);
        let mut tries_left = RENAME_TRIES;
        while let Err(failure) = temporary.persist(path) {
            tries_left -= 1;
            if !is_in_use(&failure.error) {
                return Err(Error::io(path, "replace")(failure.error));
            } else if tries_left == 0 {
                return Err(Error::new(path, FileErrorKind::InUse(failure.error)));
            }
            thread::sleep(RENAME_PAUSE);
            temporary = failure.file;
        }
        Ok(())
    }
}

/// Windows will not replace a file that is open: briefly in a virus scanner, or for long in Excel.
fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    let is_denied = error.kind() == ErrorKind::PermissionDenied;
    cfg!(windows) && (is_denied || error.raw_os_error() == Some(SHARING_VIOLATION))
}

/// Whether the file system lacks the means: locks on NFS without its daemon, or a sync over SMB.
pub(super) fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if Errno::from_io_error(error).is_some_and(|it| [Errno::NOLCK, Errno::NOTSUP].contains(&it))
        {
            return true;
        }
    }
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    )
}

/// On macOS the standard library asks for `F_FULLFSYNC`, which SMB refuses and `fsync` does without.
pub(super) fn sync(file: &File, fully: fn(&File) -> io::Result<()>) -> io::Result<()> {
    match fully(file) {
        #[cfg(target_vendor = "apple")]
        Err(error) if is_unsupported(&error) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

/// Refuses a file that is read-only. A rename would replace even that, and root may write to any
/// file.
pub(super) fn require_writable(path: &Path, file: Option<&Metadata>) -> Result<(), Error> {
    let read_only = file.is_some_and(|file| file.permissions().readonly());
    #[cfg(unix)]
    let read_only = read_only
        || file.is_some() && rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_err();
    if read_only {
        Err(Error::new(path, FileErrorKind::ReadOnly))
    } else {
        Ok(())
    }
}

/// Creates a file with the permissions of `model`, and with its owner and group where that is
/// allowed.
pub(super) fn create_like(path: &Path, model: Option<&Metadata>) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    let Some(model) = model else {
        return options.open(path);
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
        let file = options.mode(model.mode()).open(path)?;
        let made = file.metadata()?;
        if (made.uid(), made.gid()) != (model.uid(), model.gid()) {
            let _ = fchown(&file, Some(model.uid()), Some(model.gid()))
                .or_else(|_| fchown(&file, None, Some(model.gid())));
        }
        // `open` has applied the umask, which may have taken permissions away.
        if made.mode() != model.mode() {
            file.set_permissions(model.permissions())?;
        }
        Ok(file)
    }
    #[cfg(not(unix))]
    options
        .open(path)
        .and_then(|file| file.set_permissions(model.permissions()).map(|()| file))
}

/// Makes a rename or a new file durable. Windows cannot open a folder, and journals both itself.
pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        sync(&File::open(folder)?, File::sync_all)
    } else {
        Ok(())
    }
}
