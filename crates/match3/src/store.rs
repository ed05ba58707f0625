//! The slots and leaderboards, kept so that no power cut can harm them.
//!
//! Each change is one record, added to the page in use. When that is full, the next page is erased
//! and given a copy of everything, and only then the header that makes it the page in use.
//! `docs/storage.md` has the format and the argument.

mod classic;
mod contents;
mod format;
mod page;

use embedded_storage::nor_flash::NorFlash;

use self::contents::Contents;
use self::format::{Header, Record, Sequence};
use self::page::{Cursor, Page};
use crate::{Entry, Game, Mode, Name, Slot};

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedGame {
    /// Who was playing.
    pub name: Name,
    /// Where they stopped.
    pub game: Game,
}

/// A change could not be put in flash, and was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotKept;

/// Three slots and a leaderboard for each mode, in the pages at [`STORE`](crate::layout::STORE).
///
/// A change that returns `Ok` is safe in flash. One that a power cut interrupts is afterwards
/// either whole or absent.
#[derive(Debug)]
pub struct Store {
    contents: Contents,
    /// The page that a mount would find everything in. It is never erased.
    in_use: Option<Page>,
    /// Where the next record goes, unless that takes a new page.
    free: Option<Cursor>,
    /// The highest number that any header may have been given.
    sequence: Sequence,
    /// False until the flash is known to hold nothing that a write could harm.
    writable: bool,
}

impl Store {
    pub(crate) const UNMOUNTED: Self = Self {
        contents: Contents::EMPTY,
        in_use: None,
        free: None,
        sequence: Sequence::START,
        writable: false,
    };

    /// Reads what `flash` holds. Whatever that is, the result can be used.
    ///
    /// If the store has never been used, what the classic firmware left is brought over; nothing
    /// else makes a mount write. A store of a newer format is seen as empty, and takes no change.
    pub fn mount<F: NorFlash>(flash: &mut F) -> Self {
        let mut store = Self::UNMOUNTED;
        store.mount_in_place(flash);
        store
    }

    /// Spares a microcontroller's stack a second copy of the store.
    pub(crate) fn mount_in_place<F: NorFlash>(&mut self, flash: &mut F) {
        *self = Self::UNMOUNTED;
        self.writable = self.read(flash).is_ok();
        if self.writable && self.in_use.is_none() && !self.contents.is_empty() {
            // If no page takes the import, the next change or the next mount tries again.
            let _ = Page::successors(None).any(|page| self.move_to(flash, page).is_ok());
        }
    }

    /// What a slot holds.
    pub fn slot(&self, slot: Slot) -> Option<&SavedGame> {
        self.contents.slot(slot)
    }

    /// A mode's top five, best first.
    pub fn leaderboard(&self, mode: Mode) -> &[Entry] {
        self.contents.leaderboard(mode).entries()
    }

    /// Puts a game in a slot.
    pub fn save<F: NorFlash>(
        &mut self,
        flash: &mut F,
        slot: Slot,
        saved: SavedGame,
    ) -> Result<(), NotKept> {
        self.change(flash, Record::Slot(slot, saved))
    }

    /// Enters a score in a mode's leaderboard, if it is good enough.
    pub fn enter<F: NorFlash>(
        &mut self,
        flash: &mut F,
        mode: Mode,
        entry: Entry,
    ) -> Result<(), NotKept> {
        self.change(flash, Record::Entry(mode, entry))
    }

    fn read<F: NorFlash>(&mut self, flash: &mut F) -> Result<(), NotKept> {
        let Some((newest, header)) = newest_page(flash, None)? else {
            return classic::import(flash, &mut self.contents).map_err(|_| NotKept);
        };
        (self.in_use, self.sequence) = (Some(newest), header.sequence);
        let end = newest.replay(flash, &mut |record| self.contents.apply(record))?;
        // A page that hangs by one copy of its header is trusted with nothing more.
        self.free = newest.has_both_headers(flash)?.then_some(end);

        // The page before has everything that this one began with, in case a copy has rotted.
        if let Some((before, _)) = newest_page(flash, Some(newest))? {
            let lacking = Slot::ALL.map(|slot| self.slot(slot).is_none());
            before.replay(flash, &mut |record| match record {
                Record::Slot(slot, _) if !lacking[slot as usize] => {}
                record => self.contents.apply(record),
            })?;
        }
        Ok(())
    }

    fn change<F: NorFlash>(&mut self, flash: &mut F, record: Record) -> Result<(), NotKept> {
        if !self.contents.is_changed_by(&record) {
            return Ok(());
        }
        if !self.writable {
            return Err(NotKept);
        }
        let mut spare_pages = Page::successors(self.in_use);
        while self.append(flash, &record).is_err() {
            // After a move that fails there is no room, and the loop goes on to the next page.
            let _ = self.move_to(flash, spare_pages.next().ok_or(NotKept)?);
        }
        self.contents.apply(record);
        Ok(())
    }

    /// A page that is full, or that fails once, gets no more records.
    fn append<F: NorFlash>(&mut self, flash: &mut F, record: &Record) -> Result<(), NotKept> {
        let cursor = self.free.take().ok_or(NotKept)?;
        self.free = Some(cursor.write(flash, record)?);
        Ok(())
    }

    fn move_to<F: NorFlash>(&mut self, flash: &mut F, page: Page) -> Result<(), NotKept> {
        let mut cursor = page.erase(flash)?;
        self.contents.for_each_record(&mut |record| {
            cursor = cursor.write(flash, record)?;
            Ok(())
        })?;
        // Even a header that seems to fail may be read later, so its number is never used again.
        self.sequence = self.sequence.next();
        page.commit(flash, self.sequence)?;
        (self.in_use, self.free) = (Some(page), Some(cursor));
        Ok(())
    }
}

/// The page with the latest header, `except` for one. Fails if any page is of a newer format.
fn newest_page<F: NorFlash>(
    flash: &mut F,
    except: Option<Page>,
) -> Result<Option<(Page, Header)>, NotKept> {
    let mut newest: Option<(Page, Header)> = None;
    for page in Page::all().filter(|&page| Some(page) != except) {
        let Some(header) = page.header(flash)? else {
            continue;
        };
        if header.version != format::VERSION {
            return Err(NotKept);
        }
        if newest.is_none_or(|(_, best)| header.sequence.is_after(best.sequence)) {
            newest = Some((page, header));
        }
    }
    Ok(newest)
}
