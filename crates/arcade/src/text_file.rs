//! The small files of text that a desk keeps. One that holds something else is `InvalidData`, and
//! is left as it is.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

const LONGEST: u64 = 4096;
const NAME_HEADER: &str = "breadcade player 1";

/// The text of the file at `path`; empty if there is no file.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Ok(found) if !found.is_file() || found.len() > LONGEST => {
            Err(ErrorKind::InvalidData.into())
        }
        Ok(_) => match encoding_rs::UTF_8.decode(&fs::read(path)?) {
            (text, _, false) => Ok(text.into_owned()),
            _ => Err(ErrorKind::InvalidData.into()),
        },
        Err(error) => Err(error),
    }
}

/// Replaces the file whole, or not at all.
pub(crate) fn write(path: &Path, text: &str) -> io::Result<()> {
    read(path)?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}

/// The name in the player's file, which has a line that gives the format, and then the name.
pub(crate) fn read_name(path: &Path) -> io::Result<Option<String>> {
    let text = read(path)?;
    let mut lines = text.lines().map(str::trim);
    match lines.next() {
        None | Some(NAME_HEADER) => Ok(lines.next().map(str::to_owned)),
        Some(_) => Err(ErrorKind::InvalidData.into()),
    }
}

pub(crate) fn write_name(path: &Path, name: &str) -> io::Result<()> {
    read_name(path)?;
    write(path, &format!("{NAME_HEADER}\n{name}\n"))
}
