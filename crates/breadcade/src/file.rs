//! Reads the files that users name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The file, or if it has over `limit` bytes, one more than that. So an endless one costs no time.
pub(crate) fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path)?.take(limit as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes)
}
