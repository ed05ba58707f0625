//! The secret that every request to `/api` needs.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use subtle::ConstantTimeEq;

use crate::Error;

const FILE: &str = "room-token";
/// All but what RFC 3986 calls unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

pub(crate) struct Token(String);

impl Token {
    pub(crate) fn new(text: String) -> Self {
        Self(text)
    }

    /// The one in `folder`, which is made if there is none.
    pub(crate) fn kept_in(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let read = || {
            if !path.exists() {
                create(folder, &path)?;
            }
            Ok(Self(fs::read_to_string(&path)?.trim().to_owned()))
        };
        match read() {
            Ok(token) if token.0.is_empty() => Err(io::Error::other("it is empty")),
            other => other,
        }
        .map_err(|cause| Error::Folder(path, cause))
    }

    /// Takes as long for a near miss as for a far one. Nothing matches an empty token.
    pub(crate) fn matches(&self, given: &[u8]) -> bool {
        !given.is_empty() && self.0.as_bytes().ct_eq(given).into()
    }

    pub(crate) fn in_url(&self) -> String {
        utf8_percent_encode(&self.0, ESCAPED).to_string()
    }
}

/// The file appears whole or not at all, and only its owner can read it, as with any `tempfile`.
fn create(folder: &Path, path: &Path) -> io::Result<()> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(draft, "{:032x}", u128::from_le_bytes(bytes))?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        // Another room may have been quicker.
        _ => Ok(()),
    }
}
