//! The order in which a restore rewrites a Match-3 board's pages, so that no cut can harm them.
//!
//! A mount reads the store's newest page, and the one before only if that has a damaged record.
//! So a restore first makes a bridge: in a page that the board does not need, a whole copy of the
//! backup's contents under a header newer than any other. Writing that header changes everything at
//! once. The other pages can then be rewritten unseen, and the bridge goes last. It has to lie where
//! the backup has a page that it does not need either; if no page suits both, there are two bridges.

use std::ops::Range;

use breadcade_match3::layout::{FLASH_LEN, PAGE_LEN, STORE};
use breadcade_match3::{Mode, Slot, Store};
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::{ERASED, Error};

const PAGE: usize = PAGE_LEN as usize;
const START: usize = STORE.start as usize;
const STORE_PAGES: usize = (STORE.end - STORE.start) as usize / PAGE;
const HIGHEST_SEQUENCE: u32 = 0xFF_FFFF;

/// Every version of the store keeps this layout: a tag, a 24-bit sequence number and a CRC-32.
type Header = [u8; 8];
/// The tag of the version that [`Store`] writes.
const TAG: u8 = 0xB1;
const CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// A page to erase and write anew.
pub(crate) struct Change {
    /// Where it is, from the start of the store.
    pub(crate) offset: usize,
    pub(crate) bytes: Vec<u8>,
    /// Whether a mount reads this page. Its header then has to go first: an erase that is cut short
    /// could spare the header and not the records.
    pub(crate) is_in_use: bool,
}

impl Change {
    /// The bytes at its start that have to be written last: two copies of a header.
    pub(crate) const HEADER_LEN: usize = 2 * size_of::<Header>();
}

/// What a backup holds from the store's first page up, the classic firmware's pages included.
pub(crate) struct Saves {
    pages: Vec<u8>,
    /// Its slots and leaderboards as the records of one page.
    records: Vec<u8>,
}

impl Saves {
    pub(crate) fn of_backup(backup: &[u8]) -> Result<Self, Error> {
        if backup.len() != FLASH_LEN as usize {
            return Err(Error::NoBackup(format!(
                "use a file of `breadcade backup`, which has {FLASH_LEN} bytes"
            )));
        }
        let mut flash = Scratch(backup.to_vec());
        let checked = <Store>::check(&mut flash);
        let records = records_of(&Store::mount(&mut flash))?;
        // Whatever the store's pages hold, the classic firmware's may still have saves.
        if let (Err(why), true) = (checked, is_erased(&records)) {
            return Err(Error::NoBackup(why.to_string()));
        }
        let pages = backup[START..].to_vec();
        Ok(Self { pages, records })
    }

    /// What turns the `present` pages of a board into these, in the order to do it.
    pub(crate) fn changes_from(&self, present: &[u8]) -> Vec<Change> {
        if present == self.pages {
            return Vec::new();
        }
        let (free_now, free_after) = (unneeded_pages(present), unneeded_pages(&self.pages));
        let (first, last) = match free_now.iter().find(|page| free_after.contains(page)) {
            Some(&both) => (both, both),
            None => (free_now[0], free_after[0]),
        };
        let newest = sequences(present).max().max(sequences(&self.pages).max());
        let bridge = |number: u32| {
            let header = header(newest.flatten().unwrap_or(0) + number);
            [&header, &header, &self.records[..]].concat()
        };

        let mut changes = Vec::new();
        let mut change = |page: usize, bytes: &[u8], is_in_use| {
            let (offset, bytes) = (page * PAGE, bytes.to_vec());
            changes.push(Change {
                offset,
                bytes,
                is_in_use,
            });
        };
        change(first, &bridge(1), false);
        if last != first {
            change(last, &bridge(2), false);
        }
        for page in (0..self.pages.len() / PAGE).filter(|&page| page != last) {
            if page == first || present[span(page)] != self.pages[span(page)] {
                change(page, &self.pages[span(page)], false);
            }
        }
        change(last, &self.pages[span(last)], true);
        changes
    }
}

/// Lets the store's own code write what `store` holds into a blank flash, where it takes one page.
fn records_of(store: &Store) -> Result<Vec<u8>, Error> {
    let mut flash = Scratch(vec![ERASED; FLASH_LEN as usize]);
    let mut copy = Store::mount(&mut flash);
    let not_kept = |_| Error::NoBackup("its saves do not fit in a store".into());
    for slot in Slot::ALL {
        if let Some(saved) = store.slot(slot) {
            (copy.save(&mut flash, slot, saved.clone())).map_err(not_kept)?;
        }
    }
    for mode in Mode::ALL {
        for &entry in store.leaderboard(mode) {
            copy.enter(&mut flash, mode, entry).map_err(not_kept)?;
        }
    }
    Ok(flash.0[START..][Change::HEADER_LEN..PAGE].to_vec())
}

/// All but the two newest pages of a store.
fn unneeded_pages(pages: &[u8]) -> Vec<usize> {
    let mut by_age: Vec<(Option<u32>, usize)> = sequences(pages).zip(0..).collect();
    // Of two pages with one number, a mount takes the first for the newer.
    by_age.sort_by_key(|&(sequence, page)| (sequence, std::cmp::Reverse(page)));
    (by_age[..STORE_PAGES - 2].iter().map(|&(_, page)| page)).collect()
}

/// The number in each page's header, if it has a whole one.
fn sequences(pages: &[u8]) -> impl Iterator<Item = Option<u32>> {
    pages.chunks(PAGE).take(STORE_PAGES).map(|page| {
        let copies: &[Header] = page[..Change::HEADER_LEN].as_chunks().0;
        copies.iter().find_map(|&copy| {
            let sequence = u32::from_be_bytes([0, copy[1], copy[2], copy[3]]);
            (copy == header(sequence)).then_some(sequence)
        })
    })
}

fn header(sequence: u32) -> Header {
    let [_, high, middle, low] = sequence.min(HIGHEST_SEQUENCE).to_be_bytes();
    let [a, b, c, d] = CRC.checksum(&[TAG, high, middle, low]).to_be_bytes();
    [TAG, high, middle, low, a, b, c, d]
}

fn span(page: usize) -> Range<usize> {
    page * PAGE..(page + 1) * PAGE
}

fn is_erased(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == ERASED)
}

/// A copy of the chip's flash, for a [`Store`] to work on. That never leaves its bounds.
struct Scratch(Vec<u8>);

impl ErrorType for Scratch {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Scratch {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Scratch {
    const WRITE_SIZE: usize = 2;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.0[from as usize..to as usize].fill(ERASED);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.0[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}
