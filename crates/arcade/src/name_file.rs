//! The file that remembers the player's name: a line that gives the format, and the name.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub(crate) const NAME: &str = "player.name";
const HEADER: &str = "breadcade player 1";
const LONGEST: u64 = 1024;

/// The name in the file at `path`; none if there is no file.
pub(crate) fn read(path: &Path) -> io::Result<Option<String>> {
    let foreign = || io::Error::other("it holds something else, so it was left as it is");
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(found) if !found.is_file() || found.len() > LONGEST => return Err(foreign()),
        found => found?,
    };
    let text = fs::read_to_string(path)?;
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    match lines.next() {
        None | Some(HEADER) => Ok(lines.next().map(str::to_owned)),
        Some(_) => Err(foreign()),
    }
}

/// Replaces the file whole, unless it holds something else, such as a later format.
pub(crate) fn write(path: &Path, name: &str) -> io::Result<()> {
    read(path)?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    writeln!(draft, "{HEADER}\n{name}")?;
    draft.persist(path)?;
    Ok(())
}
