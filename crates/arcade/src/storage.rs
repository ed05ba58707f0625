//! Keeps one board's memory with the host, or tells the player that it cannot.

use breadcade_sim::Memory;

use crate::{Chip, Host, Locale, Notice, Tone, text};

pub(crate) struct Storage {
    chip: Chip,
    /// The revision last offered to the host. `None` for a stand-in, which must never replace
    /// what could not be read.
    offered: Option<u64>,
    /// Whether a stand-in takes writes, which last until the player leaves.
    is_lenient: bool,
    trouble: Option<String>,
}

impl Storage {
    /// Recalls a chip's memory. If that fails the game is played on a blank stand-in.
    pub(crate) fn open(host: &mut dyn Host, chip: Chip) -> (Self, Memory) {
        let recalled = host.recall(chip);
        let storage = Self {
            chip,
            offered: recalled.as_ref().ok().map(Memory::revision),
            is_lenient: host.allows_unkept_writes(),
            trouble: recalled.as_ref().err().cloned(),
        };
        let memory = recalled.unwrap_or_else(|_| storage.stand_in(vec![Memory::ERASED; chip.len]));
        (storage, memory)
    }

    /// The memory was recalled but is of no use, and a stand-in takes its place.
    pub(crate) fn give_up(&mut self, trouble: String) {
        (self.offered, self.trouble) = (None, Some(trouble));
    }

    /// A memory that holds `bytes`, and is kept nowhere.
    pub(crate) fn stand_in(&self, bytes: Vec<u8>) -> Memory {
        match self.trouble.clone().filter(|_| !self.is_lenient) {
            Some(trouble) => Memory::kept_by(bytes, move |_| Err(trouble.clone())),
            None => Memory::from_bytes(bytes),
        }
    }

    pub(crate) fn keep(&mut self, host: &mut dyn Host, memory: &Memory) {
        if self
            .offered
            .is_some_and(|offered| offered != memory.revision())
        {
            self.offered = Some(memory.revision());
            self.trouble = host.keep(self.chip, memory.bytes()).err();
        }
    }

    /// Why what the board stores is not kept, if it is not.
    pub(crate) fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Asks again why the memory cannot be had, now that the host speaks another language.
    pub(crate) fn reword(&mut self, host: &mut dyn Host) {
        if self.offered.is_none()
            && let Err(trouble) = host.recall(self.chip)
        {
            self.trouble = Some(trouble);
        }
    }

    pub(crate) fn warning(&self, locale: Locale) -> Option<Notice> {
        let cause = self.trouble()?;
        let text = if self.is_lenient {
            text!(locale, "stored-until-leaving", cause = cause)
        } else {
            text!(locale, "nothing-can-be-stored", cause = cause)
        };
        Some(Notice::new(Tone::Bad, text))
    }
}
