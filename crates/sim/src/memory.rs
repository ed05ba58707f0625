//! The bytes of a flash chip or an EEPROM, and what keeps them between runs.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Why a memory could not be opened or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MemoryError {
    /// The system refused.
    #[error("cannot {action} {}: {cause}; {}", path.display(), way_out(cause))]
    #[non_exhaustive]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Another process has the file open.
    #[error("{} is in use by another process; close that, or use another file", .0.display())]
    InUse(PathBuf),
    /// The file holds something else.
    #[error(
        "{} is not this board's memory ({reason}), so it was left as it is; use another file",
        path.display()
    )]
    #[non_exhaustive]
    Foreign {
        /// The file.
        path: PathBuf,
        /// What gave it away.
        reason: String,
    },
    /// A write reached past the last byte.
    #[error("a write reached past the end of the memory")]
    OutOfBounds,
    /// The keeper of [`Memory::kept_by`] would not take a write, for this reason.
    #[error("{0}")]
    Refused(String),
}

fn way_out(cause: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "free some disk space",
        PermissionDenied | ReadOnlyFilesystem => "check its permissions, or use another file",
        _ => "check the path",
    }
}

fn failed(action: &'static str, path: &Path) -> impl Fn(io::Error) -> MemoryError {
    move |cause| MemoryError::Io {
        action,
        path: path.to_owned(),
        cause,
    }
}

/// Bytes that outlast a power cut, optionally written through to a locked file or another keeper.
///
/// The file is only ever overwritten in place, a few bytes at a time. So a killed process is no
/// worse for it than a power cut is for the chip, and it never needs more disk than it has.
#[derive(Debug)]
pub struct Memory {
    bytes: Vec<u8>,
    backing: Option<Backing>,
    revision: u64,
}

#[derive(Debug)]
enum Backing {
    File {
        file: File,
        path: PathBuf,
        header_len: usize,
    },
    Keeper(Keeper),
}

type Keep = dyn FnMut(&[u8]) -> Result<(), String> + Send;

/// The mutex is never locked. It keeps a [`Memory`] `Sync` and unwind safe, whatever the closure is.
struct Keeper(Mutex<Box<Keep>>);

impl fmt::Debug for Keeper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keeper").finish_non_exhaustive()
    }
}

impl Memory {
    /// What every byte of a new chip holds.
    pub const ERASED: u8 = 0xFF;

    /// A new chip of `len` bytes, kept nowhere.
    pub fn erased(len: usize) -> Self {
        Self::from_bytes(vec![Self::ERASED; len])
    }

    /// A chip that holds `bytes`, kept nowhere.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            backing: None,
            revision: 0,
        }
    }

    /// A chip that holds `bytes`, and changes only once `keep` has stored all that it would then
    /// hold. So a board cannot acknowledge what was not kept. An error is a phrase for the user.
    pub fn kept_by(
        bytes: Vec<u8>,
        keep: impl FnMut(&[u8]) -> Result<(), String> + Send + 'static,
    ) -> Self {
        Self {
            backing: Some(Backing::Keeper(Keeper(Mutex::new(Box::new(keep))))),
            ..Self::from_bytes(bytes)
        }
    }

    /// A new chip of `len` bytes that refuses every write, to stand in for one that cannot be had.
    pub fn refusing(len: usize, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::kept_by(vec![Self::ERASED; len], move |_| Err(reason.clone()))
    }

    /// A chip kept in the file at `path`, which is `header` and then `len` bytes.
    ///
    /// A missing file is created erased, whole or not at all. A file of another size or with
    /// another header, or one that is open elsewhere, is refused and not changed.
    pub fn open(path: impl AsRef<Path>, header: &[u8], len: usize) -> Result<Self, MemoryError> {
        let path = path.as_ref();
        if !path.exists() {
            create(path, header, len).map_err(failed("create", path))?;
        }
        check_size(path, header.len() + len)?;
        let mut file = open_as_only_writer(path)?;
        let mut memory = Self::load(&mut file, path, header, len)?;
        memory.backing = Some(Backing::File {
            file,
            path: path.to_owned(),
            header_len: header.len(),
        });
        Ok(memory)
    }

    /// A copy of what the file at `path` holds. The file is never created, locked or written,
    /// and may be open elsewhere.
    pub fn read(path: impl AsRef<Path>, header: &[u8], len: usize) -> Result<Self, MemoryError> {
        let path = path.as_ref();
        check_size(path, header.len() + len)?;
        let mut file = File::open(path).map_err(failed("open", path))?;
        Self::load(&mut file, path, header, len)
    }

    fn load(file: &mut File, path: &Path, header: &[u8], len: usize) -> Result<Self, MemoryError> {
        let mut bytes = vec![0; header.len() + len];
        file.read_exact(&mut bytes).map_err(failed("read", path))?;
        match bytes.strip_prefix(header) {
            Some(contents) => Ok(Self::from_bytes(contents.to_vec())),
            None => Err(foreign(path, "it begins with another header".into())),
        }
    }

    /// Everything that the chip holds.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Replaces the bytes from `offset` on, where they are kept too. If that fails,
    /// [`Memory::bytes`] is as it was.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) -> Result<(), MemoryError> {
        let end = (offset.checked_add(bytes.len()))
            .filter(|&end| end <= self.bytes.len())
            .ok_or(MemoryError::OutOfBounds)?;
        match &mut self.backing {
            None => {}
            Some(Backing::File {
                file,
                path,
                header_len,
            }) => (file.seek(SeekFrom::Start((*header_len + offset) as u64)))
                .and_then(|_| file.write_all(bytes))
                .map_err(failed("write to", path))?,
            Some(Backing::Keeper(Keeper(keep))) => {
                let keep = keep.get_mut().unwrap_or_else(PoisonError::into_inner);
                keep(&[&self.bytes[..offset], bytes, &self.bytes[end..]].concat())
                    .map_err(MemoryError::Refused)?;
            }
        }
        self.bytes[offset..end].copy_from_slice(bytes);
        self.revision += 1;
        Ok(())
    }

    /// Counts the writes, so that whoever keeps a copy can tell when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }
}

fn foreign(path: &Path, reason: String) -> MemoryError {
    MemoryError::Foreign {
        path: path.to_owned(),
        reason,
    }
}

/// Comes before opening, because opening a pipe or a device can block or have effects.
fn check_size(path: &Path, size: usize) -> Result<(), MemoryError> {
    let found = fs::metadata(path).map_err(failed("open", path))?;
    if !found.is_file() {
        return Err(foreign(path, "it is not a plain file".into()));
    }
    if found.len() != size as u64 {
        let reason = format!("it has {} bytes, not {size}", found.len());
        return Err(foreign(path, reason));
    }
    Ok(())
}

#[cfg(not(windows))]
fn open_as_only_writer(path: &Path) -> Result<File, MemoryError> {
    let file = (File::options().read(true).write(true).open(path)).map_err(failed("open", path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(fs::TryLockError::WouldBlock) => Err(MemoryError::InUse(path.to_owned())),
        Err(fs::TryLockError::Error(cause)) => Err(failed("lock", path)(cause)),
    }
}

/// A Windows lock would keep readers out too. A share mode without writing keeps out only writers,
/// whichever opens first, and so also version 0.1, which opens the file for writing and locks it.
#[cfg(windows)]
fn open_as_only_writer(path: &Path) -> Result<File, MemoryError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let mut options = File::options();
    options.read(true).write(true);
    options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE);
    (options.open(path)).map_err(|cause| match cause.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => MemoryError::InUse(path.to_owned()),
        _ => failed("open", path)(cause),
    })
}

/// Fills a file under another name first, so that a full disk or a kill leaves no short one.
fn create(path: &Path, header: &[u8], len: usize) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new()
        .prefix(".breadcade-")
        .make_in(folder, |name| File::create_new(name))?;
    let file = draft.as_file_mut();
    file.write_all(&[header, &vec![Memory::ERASED; len]].concat())?;
    file.sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        // If another process was quicker, the lock decides between the two.
        _ => Ok(()),
    }
}
