//! Keeps one board's memory with the host, or tells the player that it cannot.

use breadcade_sim::Memory;

use crate::{Chip, Host, Notice, Tone};

pub(crate) struct Storage {
    chip: Chip,
    /// The revision last offered to the host. `None` for a stand-in, which must never replace
    /// what could not be read.
    offered: Option<u64>,
    trouble: Option<String>,
}

impl Storage {
    /// Recalls a chip's memory. If that fails the game is played on a blank stand-in.
    pub(crate) fn open(host: &mut dyn Host, chip: Chip) -> (Self, Memory) {
        match host.recall(chip) {
            Ok(memory) => (
                Self {
                    chip,
                    offered: Some(memory.revision()),
                    trouble: None,
                },
                memory,
            ),
            Err(trouble) => (
                Self {
                    chip,
                    offered: None,
                    trouble: Some(trouble),
                },
                Memory::erased(chip.len),
            ),
        }
    }

    /// The memory was recalled but is of no use, and a stand-in takes its place.
    pub(crate) fn give_up(&mut self, trouble: String) {
        (self.offered, self.trouble) = (None, Some(trouble));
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
        let trouble = self.trouble()?;
        Some(Notice::new(
            Tone::Bad,
            format!("What you save now lasts only until you leave: {trouble}"),
        ))
    }
}
