//! One page of the store: two copies of a header, then records. All that is written is read back.

use embedded_storage::nor_flash::NorFlash;

use super::NotKept;
use super::format::{Header, Record, UNIT};
use crate::layout::Layout;

pub(super) const HEADERS_LEN: usize = 2 * Header::LEN;
const ERASED: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Page {
    start: u32,
    end: u32,
}

impl Page {
    fn at<L: Layout>(start: u32) -> Self {
        Self {
            start,
            end: start + L::PAGE_LEN,
        }
    }

    const fn count<L: Layout>() -> u32 {
        (L::STORE.end - L::STORE.start) / L::PAGE_LEN
    }

    pub(super) fn all<L: Layout>() -> impl Iterator<Item = Self> {
        (0..Self::count::<L>()).map(|index| Self::at::<L>(L::STORE.start + index * L::PAGE_LEN))
    }

    /// The page that begins at `start`, if the store has one there.
    pub(super) fn starting_at<L: Layout>(start: u32) -> Option<Self> {
        Self::all::<L>().find(|page| page.start == start)
    }

    pub(super) fn is_seen_by_format_1<L: Layout>(self) -> bool {
        self.start >= L::FORMAT_1_START
    }

    /// The pages from `lowest` up that may follow the one in use, in the order that wears them
    /// evenly.
    pub(super) fn successors<L: Layout>(
        in_use: Option<Self>,
        lowest: u32,
    ) -> impl Iterator<Item = Self> {
        let mut end = in_use.map_or(L::STORE.end, |page| page.end);
        (1..(L::STORE.end - lowest) / L::PAGE_LEN).map(move |_| {
            let page = Self::at::<L>(if end == L::STORE.end { lowest } else { end });
            end = page.end;
            page
        })
    }

    fn first_unit(self) -> Cursor {
        Cursor {
            at: self.start + HEADERS_LEN as u32,
            end: self.end,
        }
    }

    fn headers<F: NorFlash>(self, flash: &mut F) -> Result<[Option<Header>; 2], NotKept> {
        let mut copies = [[0; Header::LEN]; 2];
        read(flash, self.start, copies.as_flattened_mut())?;
        Ok([Header::decode(&copies[0]), Header::decode(&copies[1])])
    }

    /// Whichever copy of the header is whole.
    pub(super) fn header<F: NorFlash>(self, flash: &mut F) -> Result<Option<Header>, NotKept> {
        self.headers(flash).map(|[first, second]| first.or(second))
    }

    pub(super) fn has_both_headers<F: NorFlash>(self, flash: &mut F) -> Result<bool, NotKept> {
        Ok(matches!(self.headers(flash)?, [Some(_), Some(_)]))
    }

    /// Whether a page without a header is erased, or as a cut in its filling has left it.
    pub(super) fn is_blank_or_unfinished<F: NorFlash>(
        self,
        flash: &mut F,
    ) -> Result<bool, NotKept> {
        let mut start = [0; Header::LEN];
        read(flash, self.start, &mut start)?;
        let mut has_record = false;
        let scan = self.scan(flash, |_| has_record = true)?;
        let is_in_first_record = scan.free.at <= self.first_unit().skip(Record::LONGEST).at;
        Ok(Header::may_begin_with(start[0]) && (has_record || is_in_first_record))
    }

    /// Visits the whole records, oldest first.
    pub(super) fn scan<F: NorFlash>(
        self,
        flash: &mut F,
        mut visit: impl FnMut(&Record),
    ) -> Result<Scan, NotKept> {
        let mut cursor = self.first_unit();
        let mut scan = Scan {
            free: cursor,
            has_damaged_copy: false,
        };
        let mut is_in_copy = true;
        while cursor.room() >= UNIT {
            let mut buffer = [0; Record::LONGEST];
            let bytes = &mut buffer[..cursor.room().min(Record::LONGEST)];
            read(flash, cursor.at, bytes)?;
            let record = Record::decode(bytes);
            cursor = cursor.skip(record.as_ref().map_or(UNIT, Record::len));
            if buffer[..UNIT].iter().any(|&byte| byte != ERASED) {
                scan.free = cursor;
                scan.has_damaged_copy |= is_in_copy && record.is_none();
            }
            if let Some(record) = &record {
                is_in_copy &= !matches!(record, Record::EndOfCopy);
                visit(record);
            }
        }
        Ok(scan)
    }

    /// Erases the page even if it looks erased: a cut erase can leave it so, with weak cells.
    pub(super) fn erase<F: NorFlash>(self, flash: &mut F) -> Result<Cursor, NotKept> {
        let Self { start, end } = self;
        flash.erase(start, end).map_err(|_| NotKept)?;
        // An old record that outlived the erase would pass for a new one.
        let blank = [ERASED; HEADERS_LEN];
        for at in (start..end).step_by(blank.len()) {
            check(flash, at, &blank)?;
        }
        Ok(self.first_unit())
    }

    /// Makes this the page in use.
    pub(super) fn commit<F: NorFlash>(self, flash: &mut F, header: Header) -> Result<(), NotKept> {
        write(flash, self.start, [header.encode(); 2].as_flattened())
    }
}

/// What a page's records looked like.
pub(super) struct Scan {
    /// The place from which all is erased.
    pub(super) free: Cursor,
    /// Whether some unit is neither erased nor part of a whole record, before the end of the copy.
    /// Format 1 does not mark that end, so there any such unit counts.
    pub(super) has_damaged_copy: bool,
}

/// A unit of a page, or the page's end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    at: u32,
    end: u32,
}

impl Cursor {
    fn room(self) -> usize {
        (self.end - self.at) as usize
    }

    fn skip(self, len: usize) -> Self {
        Self {
            at: self.at + len as u32,
            ..self
        }
    }

    /// Writes a record here, if it fits, and returns the place after it.
    pub(super) fn write<F: NorFlash>(
        self,
        flash: &mut F,
        record: &Record,
    ) -> Result<Self, NotKept> {
        if record.len() > self.room() {
            return Err(NotKept);
        }
        write(flash, self.at, record.encode(&mut [0; _]))?;
        Ok(self.skip(record.len()))
    }
}

fn read<F: NorFlash>(flash: &mut F, at: u32, bytes: &mut [u8]) -> Result<(), NotKept> {
    flash.read(at, bytes).map_err(|_| NotKept)
}

fn write<F: NorFlash>(flash: &mut F, at: u32, bytes: &[u8]) -> Result<(), NotKept> {
    flash.write(at, bytes).map_err(|_| NotKept)?;
    check(flash, at, bytes)
}

fn check<F: NorFlash>(flash: &mut F, at: u32, expected: &[u8]) -> Result<(), NotKept> {
    let mut buffer = [0; Record::LONGEST];
    let found = buffer.get_mut(..expected.len()).ok_or(NotKept)?;
    read(flash, at, found)?;
    (found == expected).then_some(()).ok_or(NotKept)
}
