//! The bytes of a flash chip or an EEPROM, and the file that keeps them between runs.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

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

/// Bytes that outlast a power cut, optionally written through to a locked file.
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
struct Backing {
    file: File,
    path: PathBuf,
    header_len: usize,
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

    /// A chip kept in the file at `path`, which is `header` and then `len` bytes.
    ///
    /// A missing file is created erased, whole or not at all. A file of another size or with
    /// another header, or one that is open elsewhere, is refused and not changed.
    pub fn open(path: impl AsRef<Path>, header: &[u8], len: usize) -> Result<Self, MemoryError> {
        let path = path.as_ref();
        if !path.exists() {
            create(path, header, len).map_err(failed("create", path))?;
        }
        let mut file = open_sized(path, header.len() + len, true)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(MemoryError::InUse(path.to_owned())),
            Err(TryLockError::Error(cause)) => return Err(failed("lock", path)(cause)),
        }
        let mut memory = Self::load(&mut file, path, header, len)?;
        memory.backing = Some(Backing {
            file,
            path: path.to_owned(),
            header_len: header.len(),
        });
        Ok(memory)
    }

    /// A copy of what the file at `path` holds. The file is never created, locked or written.
    pub fn read(path: impl AsRef<Path>, header: &[u8], len: usize) -> Result<Self, MemoryError> {
        let path = path.as_ref();
        let mut file = open_sized(path, header.len() + len, false)?;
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

    /// Replaces the bytes from `offset` on, in the file too. If that fails, [`Memory::bytes`] is as
    /// it was.
    pub fn write(&mut self, offset: usize, bytes: &[u8]) -> Result<(), MemoryError> {
        let place = (self.bytes.get_mut(offset..))
            .and_then(|rest| rest.get_mut(..bytes.len()))
            .ok_or(MemoryError::OutOfBounds)?;
        if let Some(backing) = &mut self.backing {
            let position = SeekFrom::Start((backing.header_len + offset) as u64);
            (backing.file.seek(position))
                .and_then(|_| backing.file.write_all(bytes))
                .map_err(failed("write to", &backing.path))?;
        }
        place.copy_from_slice(bytes);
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

/// Looks before it opens, because opening a pipe or a device can block or have effects.
fn open_sized(path: &Path, size: usize, write: bool) -> Result<File, MemoryError> {
    let found = fs::metadata(path).map_err(failed("open", path))?;
    if !found.is_file() {
        return Err(foreign(path, "it is not a plain file".into()));
    }
    if found.len() != size as u64 {
        let reason = format!("it has {} bytes, not {size}", found.len());
        return Err(foreign(path, reason));
    }
    (File::options().read(true).write(write).open(path)).map_err(failed("open", path))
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
