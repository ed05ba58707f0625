//! Which lines of the flash the cache holds. That decides only how long a read takes.

use std::collections::VecDeque;

use super::flash::SIZE;

pub(super) const LINE: u32 = 32;

/// Any line can go anywhere, and the oldest makes room.
#[derive(Debug)]
pub(in crate::esp) struct Cache {
    is_held: Vec<bool>,
    by_age: VecDeque<usize>,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            is_held: vec![false; (SIZE / LINE) as usize],
            by_age: VecDeque::new(),
        }
    }
}

impl Cache {
    /// Whether this flash address has to be fetched. It is held from now on.
    #[inline]
    pub(in crate::esp) fn misses(&mut self, address: u32, capacity: usize) -> bool {
        let line = (address % SIZE / LINE) as usize;
        if self.is_held[line] {
            return false;
        }
        if self.by_age.len() == capacity
            && let Some(oldest) = self.by_age.pop_front()
        {
            self.is_held[oldest] = false;
        }
        self.is_held[line] = true;
        self.by_age.push_back(line);
        true
    }
}
