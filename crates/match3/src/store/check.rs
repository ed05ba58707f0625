//! Tells a tool what the store's pages hold, before a board is let loose on them.

use core::fmt;

use embedded_storage::nor_flash::NorFlash;

use super::format::VERSION;
use super::page::Page;
use super::{MountError, Store, newest_page};
use crate::layout::Layout;

/// The store's pages hold something that this version did not write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoreError {
    /// A store of this later format. It reads as empty, and takes no change.
    Newer(u8),
    /// Something that is no store. The first change erases it.
    Foreign,
    /// The flash could not be read.
    Unreadable,
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Newer(version) => write!(
                f,
                "the saves are in format {version}, newer than format {VERSION}, so they are left \
                 alone; update Breadcade, and a real board's firmware"
            ),
            Self::Foreign => f.write_str(
                "the store's pages hold something other than Match-3 saves, which saving erases; \
                 make sure that this is the right image",
            ),
            Self::Unreadable => f.write_str("the store's pages cannot be read"),
        }
    }
}

impl core::error::Error for StoreError {}

impl<L: Layout> Store<L> {
    /// Whether the store's pages are blank or hold a store of this format. Nothing is written.
    pub fn check<F: NorFlash>(flash: &mut F) -> Result<(), StoreError> {
        match is_foreign::<L, F>(flash) {
            Ok(false) => Ok(()),
            Ok(true) => Err(StoreError::Foreign),
            Err(MountError::Newer(version)) => Err(StoreError::Newer(version)),
            Err(MountError::Unreadable) => Err(StoreError::Unreadable),
        }
    }
}

fn is_foreign<L: Layout, F: NorFlash>(flash: &mut F) -> Result<bool, MountError> {
    // Beside a page in use, the others may hold whatever a cut erase has left.
    if newest_page::<L, F>(flash, None)?.is_some() {
        return Ok(false);
    }
    for page in Page::all::<L>() {
        if !page.is_blank_or_unfinished(flash)? {
            return Ok(true);
        }
    }
    Ok(false)
}
