//! The values in a chip's registers, and which registers there are.

use std::ops::{Index, IndexMut, Range};

use super::chip::Registers;

/// All the registers of a chip lie within one aligned megabyte.
const SPAN: u32 = 1 << 20;

#[derive(Debug)]
pub(super) struct Held {
    table: &'static [Registers],
    values: Vec<u32>,
    is_listed: Vec<bool>,
}

impl Held {
    pub(super) fn new(table: &'static [Registers]) -> Self {
        let mut held = Self {
            table,
            values: vec![0; SPAN as usize / 4],
            is_listed: vec![false; SPAN as usize / 4],
        };
        for (address, value) in each(table) {
            held.is_listed[place(address)] = true;
            held[address] = value;
        }
        held
    }

    pub(super) fn has(&self, address: u32) -> bool {
        address / SPAN == self.table[0].0 / SPAN && self.is_listed[place(address)]
    }

    /// Gives the chosen registers their values after a reset.
    pub(super) fn reset(&mut self, is_chosen: impl Fn(u32) -> bool) {
        for (address, value) in each(self.table).filter(|&(address, _)| is_chosen(address)) {
            self[address] = value;
        }
    }

    pub(super) fn bit(&self, address: u32, bit: u32) -> bool {
        self[address] >> bit & 1 == 1
    }

    pub(super) fn bits(&self, address: u32, bits: Range<u32>) -> u32 {
        self[address] >> bits.start & u32::MAX >> (32 - bits.len())
    }

    /// Two registers as one number, the low word first.
    pub(super) fn pair(&self, address: u32) -> u64 {
        u64::from(self[address + 4]) << 32 | u64::from(self[address])
    }

    pub(super) fn set_pair(&mut self, address: u32, value: u64) {
        (self[address], self[address + 4]) = (value as u32, (value >> 32) as u32);
    }
}

impl Index<u32> for Held {
    type Output = u32;

    fn index(&self, address: u32) -> &u32 {
        &self.values[place(address)]
    }
}

impl IndexMut<u32> for Held {
    fn index_mut(&mut self, address: u32) -> &mut u32 {
        &mut self.values[place(address)]
    }
}

fn place(address: u32) -> usize {
    (address % SPAN / 4) as usize
}

fn each(table: &[Registers]) -> impl Iterator<Item = (u32, u32)> {
    (table.iter())
        .flat_map(|&(first, count, value)| (0..count).map(move |n| (first + 4 * n, value)))
}
