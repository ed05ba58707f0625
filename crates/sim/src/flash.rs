//! A NOR flash that is stricter than the chip, and whose power can be cut.

use std::ops::Range;

use breadcade_kit::random::Rng;
use embedded_storage::nor_flash::{
    self, ErrorType, NorFlash, NorFlashError, NorFlashErrorKind, ReadNorFlash,
};

use crate::{Memory, MemoryError};

/// Why a flash operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FlashError {
    /// The power is off.
    #[error("the power was cut")]
    PowerCut,
    /// The word at this offset was written, or its page half erased, since the last whole erase.
    #[error("the flash word at {0:#x} was written without being erased")]
    NotErased(u32),
    /// The range was out of bounds or not aligned.
    #[error("wrong flash access: {0}")]
    Range(NorFlashErrorKind),
    /// What keeps the memory failed. [`Flash::take_memory_error`] says how.
    #[error("the flash could not be kept in its file")]
    Memory,
}

impl NorFlashError for FlashError {
    fn kind(&self) -> NorFlashErrorKind {
        match self {
            Self::Range(kind) => *kind,
            _ => NorFlashErrorKind::Other,
        }
    }
}

/// A flash that is written `WORD` bytes at a time and erased in pages of `PAGE` bytes.
///
/// A word can be written once between erases, except that zeros can go over anything. An
/// *operation* is the writing of one word or the erasing of one page.
#[derive(Debug)]
pub struct Flash<const WORD: usize, const PAGE: usize> {
    memory: Memory,
    /// For each word, whether it needs an erase even if it reads as erased.
    spent: Vec<bool>,
    erases: Vec<u32>,
    operations: u64,
    power: Power,
    worn: Vec<Range<usize>>,
    misuse: Option<FlashError>,
    memory_error: Option<MemoryError>,
}

#[derive(Debug)]
enum Power {
    On,
    Failing { in_operation: u64, noise: Rng },
    Off,
}

impl<const WORD: usize, const PAGE: usize> Flash<WORD, PAGE> {
    /// A powered chip that holds `memory`.
    pub fn new(memory: Memory) -> Self {
        let len = memory.bytes().len();
        Self {
            memory,
            spent: vec![false; len / WORD],
            erases: vec![0; len / PAGE],
            operations: 0,
            power: Power::On,
            worn: Vec::new(),
            misuse: None,
            memory_error: None,
        }
    }

    /// What the chip holds.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// Gives up what the chip holds.
    pub fn into_memory(self) -> Memory {
        self.memory
    }

    /// How many operations have begun.
    pub fn operations(&self) -> u64 {
        self.operations
    }

    /// How often each page has been erased.
    pub fn erases(&self) -> &[u32] {
        &self.erases
    }

    /// Cuts the power in the `nth` operation from now, counted from 1. That operation is left half
    /// done, with bits that `seed` picks, and every access fails until [`Flash::restore_power`].
    pub fn cut_after(&mut self, nth: u64, seed: u32) {
        self.power = Power::Failing {
            in_operation: self.operations.saturating_add(nth),
            noise: Rng::new(seed),
        };
    }

    /// Whether the power has been cut.
    pub fn is_cut(&self) -> bool {
        matches!(self.power, Power::Off)
    }

    /// Brings the power back, and calls off a cut that has not happened.
    pub fn restore_power(&mut self) {
        self.power = Power::On;
    }

    /// From now on these bytes keep their value through writes and erases, which report success.
    pub fn wear_out(&mut self, bytes: Range<usize>) {
        self.worn.push(bytes);
    }

    /// The first access that broke the chip's rules. A store that retries would hide it otherwise.
    pub fn misuse(&self) -> Option<FlashError> {
        self.misuse
    }

    /// The cause of the latest [`FlashError::Memory`], once.
    pub fn take_memory_error(&mut self) -> Option<MemoryError> {
        self.memory_error.take()
    }

    fn object(&mut self, error: FlashError) -> FlashError {
        self.misuse.get_or_insert(error);
        error
    }

    fn admit(&mut self, range: Result<(), NorFlashErrorKind>) -> Result<(), FlashError> {
        range.map_err(|kind| self.object(FlashError::Range(kind)))?;
        self.powered()
    }

    fn powered(&self) -> Result<(), FlashError> {
        match self.power {
            Power::Off => Err(FlashError::PowerCut),
            _ => Ok(()),
        }
    }

    /// Counts an operation. If the power fails in it, returns the noise that shapes the damage.
    fn begin(&mut self) -> Option<Rng> {
        self.operations += 1;
        match &self.power {
            Power::Failing {
                in_operation,
                noise,
            } if *in_operation == self.operations => {
                let noise = noise.clone();
                self.power = Power::Off;
                Some(noise)
            }
            _ => None,
        }
    }

    fn store(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), FlashError> {
        for worn in &self.worn {
            let stuck = (offset..)
                .zip(&mut *bytes)
                .filter(|(at, _)| worn.contains(at));
            stuck.for_each(|(at, byte)| *byte = self.memory.bytes()[at]);
        }
        self.memory.write(offset, bytes).map_err(|error| {
            self.memory_error = Some(error);
            FlashError::Memory
        })
    }

    /// What the word at `offset` holds after `word` is written to it.
    fn program(&mut self, offset: usize, mut word: [u8; WORD]) -> Result<[u8; WORD], FlashError> {
        self.powered()?;
        let old: [u8; WORD] = std::array::from_fn(|at| self.memory.bytes()[offset + at]);
        let erased = old == [Memory::ERASED; WORD] && !self.spent[offset / WORD];
        if !erased && word != [0; WORD] {
            return Err(self.object(FlashError::NotErased(offset as u32)));
        }
        if let Some(mut noise) = self.begin() {
            for (new, old) in word.iter_mut().zip(old) {
                *new = old & (*new | noise.bits() as u8);
            }
        }
        Ok(word)
    }

    /// The words reach the memory together, since its keeper may copy all of it for each write.
    fn write_words(&mut self, offset: usize, words: &[[u8; WORD]]) -> Result<(), FlashError> {
        let mut written = Vec::with_capacity(words.len());
        let outcome = words.iter().try_for_each(|&word| {
            written.push(self.program(offset + written.len() * WORD, word)?);
            Ok(())
        });
        if !written.is_empty() {
            self.store(offset, written.as_flattened_mut())?;
            // If no bit of a cut word moves, nothing could tell that it was begun, so it is not spent.
            let whole = written.len() - usize::from(self.is_cut());
            self.spent[offset / WORD..][..whole].fill(true);
        }
        outcome.and(self.powered())
    }

    fn erase_page(&mut self, offset: usize) -> Result<(), FlashError> {
        let mut page = [Memory::ERASED; PAGE];
        if let Some(mut noise) = self.begin() {
            page.copy_from_slice(&self.memory.bytes()[offset..][..PAGE]);
            half_erase(&mut page, &mut noise);
        }
        self.store(offset, &mut page)?;
        let half_done = self.is_cut();
        self.spent[offset / WORD..][..PAGE / WORD].fill(half_done);
        self.erases[offset / PAGE] += 1;
        self.powered()
    }
}

/// Datasheets call the page undefined, so this picks among the shapes that fool a store.
fn half_erase(page: &mut [u8], noise: &mut Rng) {
    let shape = noise.below(6);
    let edge = noise.bits() as usize % page.len();
    for (at, byte) in page.iter_mut().enumerate() {
        let [bits, chance, ..] = noise.bits().to_le_bytes();
        let rare_bit = if chance < 4 { 1 << (bits % 8) } else { 0 };
        *byte = match shape {
            // Looks erased at its start, and is not.
            0 if at <= edge => Memory::ERASED,
            // Looks whole at its start, and is not.
            1 if at >= edge => Memory::ERASED,
            0 | 1 => *byte,
            // Barely begun, half way, and nearly done.
            2 => *byte | rare_bit,
            3 => *byte | bits,
            4 => *byte | !rare_bit,
            // Many chips program every cell before they erase, so bits can fall as well.
            _ => bits,
        };
    }
}

impl<const WORD: usize, const PAGE: usize> ErrorType for Flash<WORD, PAGE> {
    type Error = FlashError;
}

impl<const WORD: usize, const PAGE: usize> ReadNorFlash for Flash<WORD, PAGE> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), FlashError> {
        self.admit(nor_flash::check_read(self, offset, bytes.len()))?;
        bytes.copy_from_slice(&self.memory.bytes()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.memory.bytes().len()
    }
}

impl<const WORD: usize, const PAGE: usize> NorFlash for Flash<WORD, PAGE> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), FlashError> {
        self.admit(nor_flash::check_erase(self, from, to))?;
        (from as usize..to as usize)
            .step_by(PAGE)
            .try_for_each(|page| self.erase_page(page))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), FlashError> {
        self.admit(nor_flash::check_write(self, offset, bytes.len()))?;
        self.write_words(offset as usize, bytes.as_chunks().0)
    }
}
