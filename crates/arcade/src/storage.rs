//! Keeps one board's memory with the host, or tells the player that it cannot.

use breadcade_sim::Memory;

use crate::{Chip, Host, Notice, Tone};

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

    pub(crate) fn warning(&self) -> Option<Notice> {
        let outlook = if self.is_lenient {
            "What you save now lasts only until you leave"
        } else {
            "Nothing can be stored"
        };
        Some(Notice::new(
            Tone::Bad,
            format!("{outlook}: {}", self.trouble()?),
        ))
    }
}
