//! The top five of one mode.

use crate::{Name, Score};

/// A player's best score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Who played.
    pub name: Name,
    /// What they reached.
    pub score: Score,
}

impl Entry {
    /// What an unused rank holds.
    pub(crate) const UNUSED: Self = Self {
        name: Name::EMPTY,
        score: Score::ZERO,
    };
}

/// Five ranks, best first, with one entry for each name. On a tie the earlier entry is ahead.
#[derive(Clone, Debug)]
pub(crate) struct Leaderboard([Entry; Self::RANKS]);

impl Leaderboard {
    pub(crate) const RANKS: usize = 5;
    pub(crate) const EMPTY: Self = Self([Entry::UNUSED; Self::RANKS]);

    pub(crate) fn entries(&self) -> &[Entry] {
        let mut runs = self.0.split(|entry| entry.score == Score::ZERO);
        runs.next().unwrap_or_default()
    }

    /// The rank that `entry` would push out, if it is good enough: its player's own, or the last.
    pub(crate) fn room_for(&self, entry: &Entry) -> Option<usize> {
        let own = self.0.iter().position(|held| held.name == entry.name);
        let rank = own.unwrap_or(Self::RANKS - 1);
        (entry.score > self.0.get(rank)?.score).then_some(rank)
    }

    /// Removes a player's entry, if there is one. Those behind it move up.
    pub(crate) fn remove(&mut self, name: Name) {
        let mut others = Self::EMPTY;
        for &entry in self.0.iter().filter(|entry| entry.name != name) {
            others.enter(entry);
        }
        *self = others;
    }

    /// Enters a score if it is good enough. Entering the same one again changes nothing.
    pub(crate) fn enter(&mut self, entry: Entry) {
        let Some(pushed_out) = self.room_for(&entry) else {
            return;
        };
        let mut homeless = entry;
        for held in self.0.iter_mut().take(pushed_out + 1) {
            if held.score < entry.score {
                core::mem::swap(held, &mut homeless);
            }
        }
    }
}
