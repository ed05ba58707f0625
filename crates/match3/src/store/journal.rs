//! How the store reads its pages at a mount, and in which order it writes them.

use embedded_storage::nor_flash::NorFlash;

use super::contents::Contents;
use super::format::{self, Header, Record};
use super::page::{Cursor, Page, Scan};
use super::{MountError, NotKept, Store, classic, geometry};
use crate::layout::Layout;

impl<L: Layout> Store<L> {
    /// Spares a microcontroller's stack a second copy of the store.
    pub(crate) fn mount_in_place<F: NorFlash>(&mut self, flash: &mut F) {
        const { geometry::check_flash::<L, F>() };
        *self = Self::UNMOUNTED;
        self.mounted = self.read(flash);
        if self.mounted.is_ok() && self.in_use.is_none() && !self.contents.is_empty() {
            // If no page takes the import, the next change or the next mount tries again.
            let _ = self
                .spare_pages()
                .any(|page| self.move_to(flash, page).is_ok());
        }
    }

    fn read<F: NorFlash>(&mut self, flash: &mut F) -> Result<(), MountError> {
        let Some((newest, header)) = newest_page::<L, F>(flash, None)? else {
            if L::HAS_CLASSIC_PAGES {
                classic::import(flash, &mut self.contents).map_err(|_| MountError::Unreadable)?;
            }
            return Ok(());
        };
        (self.in_use, self.sequence) = (Some(newest), header.sequence);
        let scan = self.replay(flash, newest)?;
        self.is_current = header.version == format::VERSION;
        // A page that hangs by one copy of its header is trusted with nothing more.
        self.free = (self.is_current && newest.has_both_headers(flash)?).then_some(scan.free);

        // The page before has everything that this one began with. It is read only if need be:
        // half erased, it could bring back what has been removed.
        if scan.has_damaged_copy
            && let Some((before, _)) = newest_page::<L, F>(flash, Some(newest))?
        {
            self.contents = Contents::EMPTY;
            self.replay(flash, before)?;
            self.replay(flash, newest)?;
        }
        Ok(())
    }

    fn replay<F: NorFlash>(&mut self, flash: &mut F, page: Page) -> Result<Scan, NotKept> {
        page.scan(flash, |record| self.contents.apply(record))
    }

    pub(super) fn change<F: NorFlash>(
        &mut self,
        flash: &mut F,
        record: &Record,
    ) -> Result<(), NotKept> {
        if !self.contents.is_changed_by(record) {
            return Ok(());
        }
        if self.mounted.is_err() {
            return Err(NotKept);
        }
        let mut spare_pages = self.spare_pages();
        while self.append(flash, record).is_err() {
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
        let header = Header {
            version: format::VERSION,
            sequence: self.sequence.next().ok_or(NotKept)?,
        };
        let cursor = self.fill(flash, page)?;
        self.sequence = header.sequence;
        let committed = page.commit(flash, header);
        // If only one copy of the header took, the next mount will still choose this page.
        if page.header(flash)? == Some(header) {
            (self.in_use, self.free) = (Some(page), committed.ok().map(|()| cursor));
            self.is_current = true;
        }
        committed
    }

    /// Erases a page and copies everything to it. It still lacks its header.
    pub(super) fn fill<F: NorFlash>(&self, flash: &mut F, page: Page) -> Result<Cursor, NotKept> {
        let mut cursor = page.erase(flash)?;
        self.contents.for_each_record(&mut |record| {
            cursor = cursor.write(flash, record)?;
            Ok(())
        })?;
        Ok(cursor)
    }

    fn spare_pages(&self) -> impl Iterator<Item = Page> + use<L> {
        let lowest = match self.is_current {
            true => L::STORE.start,
            false => L::FORMAT_1_START,
        };
        Page::successors::<L>(self.in_use, lowest)
    }
}

/// The page with the latest header, `except` for one. Fails if any page is of a newer format.
pub(super) fn newest_page<L: Layout, F: NorFlash>(
    flash: &mut F,
    except: Option<Page>,
) -> Result<Option<(Page, Header)>, MountError> {
    let mut newest: Option<(Page, Header)> = None;
    for page in Page::all::<L>().filter(|&page| Some(page) != except) {
        let Some(header) = page.header(flash)? else {
            continue;
        };
        if !(1..=format::VERSION).contains(&header.version) {
            return Err(MountError::Newer(header.version));
        }
        if newest.is_none_or(|(_, best)| header.sequence > best.sequence) {
            newest = Some((page, header));
        }
    }
    Ok(newest)
}
