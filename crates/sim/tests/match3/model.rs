//! What a store should hold, worked out with no flash, and workloads to hold it against.

use std::cmp::Reverse;
use std::ops::Range;

use breadcade_kit::random::Rng;
use breadcade_match3::{Entry, Game, Mode, Name, SavedGame, Score, Slot, Store, layout};
use breadcade_sim::match3::Stm32Flash;
use breadcade_sim::{Match3Board, Memory};

pub(crate) const STORE: Range<usize> = layout::STORE.start as usize..layout::STORE.end as usize;
pub(crate) const PAGE_LEN: usize = layout::PAGE_LEN as usize;

/// The bytes of one of the store's four pages.
pub(crate) fn page(index: usize) -> Range<usize> {
    let start = STORE.start + index * PAGE_LEN;
    start..start + PAGE_LEN
}

pub(crate) fn blank_flash() -> Stm32Flash {
    Stm32Flash::new(Memory::erased(Match3Board::FLASH_LEN))
}

/// Another chip with the same bytes, after `edit`.
pub(crate) fn edited(flash: &Stm32Flash, edit: impl FnOnce(&mut [u8])) -> Stm32Flash {
    let mut bytes = flash.memory().bytes().to_vec();
    edit(&mut bytes);
    Stm32Flash::new(Memory::from_bytes(bytes))
}

pub(crate) fn entry(name: &str, points: u32) -> Entry {
    Entry {
        name: Name::from_bytes(name.as_bytes()),
        score: Score::capped(points),
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Save(Slot, SavedGame),
    Enter(Mode, Entry),
}

impl Change {
    /// Makes the change, and says whether the store acknowledged it.
    pub(crate) fn make(&self, store: &mut Store, flash: &mut Stm32Flash) -> bool {
        match self.clone() {
            Self::Save(slot, saved) => store.save(flash, slot, saved),
            Self::Enter(mode, entry) => store.enter(flash, mode, entry),
        }
        .is_ok()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) slots: [Option<SavedGame>; 3],
    pub(crate) leaders: [Vec<Entry>; 2],
}

impl State {
    pub(crate) fn of(store: &Store) -> Self {
        Self {
            slots: Slot::ALL.map(|slot| store.slot(slot).cloned()),
            leaders: Mode::ALL.map(|mode| store.leaderboard(mode).to_vec()),
        }
    }

    /// What the next power-on would find.
    pub(crate) fn found_in(flash: &mut Stm32Flash) -> Self {
        Self::of(&Store::mount(flash))
    }

    pub(crate) fn after(mut self, change: &Change) -> Self {
        match change {
            Change::Save(slot, saved) => self.slots[*slot as usize] = Some(saved.clone()),
            Change::Enter(mode, entry) => {
                let leaders = &mut self.leaders[*mode as usize];
                leaders.push(*entry);
                leaders.sort_by_key(|entry| Reverse(entry.score));
                let mut names = std::collections::HashSet::new();
                leaders.retain(|entry| names.insert(entry.name));
                leaders.truncate(5);
            }
        }
        self
    }

    /// Changes that lead from an empty store to this state.
    pub(crate) fn changes(&self) -> Vec<Change> {
        let saves = (Slot::ALL.into_iter().zip(self.slots.clone()))
            .filter_map(|(slot, saved)| Some(Change::Save(slot, saved?)));
        let entries = (Mode::ALL.into_iter().zip(&self.leaders))
            .flat_map(|(mode, leaders)| leaders.iter().map(move |&one| Change::Enter(mode, one)));
        saves.chain(entries).collect()
    }
}

/// Saves and scores without end. The scores creep upwards, with many ties and some that miss.
#[derive(Clone)]
pub(crate) struct Workload {
    rng: Rng,
    made: u32,
}

impl Workload {
    pub(crate) fn new(seed: u32) -> Self {
        Self {
            rng: Rng::new(seed),
            made: 0,
        }
    }

    pub(crate) fn change(&mut self) -> Change {
        const NAMES: [&str; 7] = ["Ann", "Bo", "Cy", "Di", "Ed", "~", "Fifteen letters"];
        self.made += 1;
        let rng = &mut self.rng;
        let mode = Mode::ALL[usize::from(rng.below(2))];
        let points = 30 * (1 + self.made / 8 + u32::from(rng.below(2)));
        let Entry { name, score } = entry(NAMES[usize::from(rng.below(7))], points);
        let Some(slot) = Slot::from_byte(rng.below(9)) else {
            return Change::Enter(mode, Entry { name, score });
        };
        let moves_left = mode.moves().map(|moves| rng.below(moves + 1));
        let game = Game::resume(Game::deal(mode, rng).grid().clone(), score, moves_left).unwrap();
        Change::Save(slot, SavedGame { name, game })
    }
}

/// A store in use, and what it should hold.
pub(crate) struct Used {
    pub(crate) flash: Stm32Flash,
    pub(crate) store: Store,
    pub(crate) state: State,
    pub(crate) workload: Workload,
}

impl Used {
    pub(crate) fn new(seed: u32, mut flash: Stm32Flash) -> Self {
        let store = Store::mount(&mut flash);
        Self {
            flash,
            state: State::of(&store),
            store,
            workload: Workload::new(seed),
        }
    }

    /// A store that was blank, and has had so many changes since.
    pub(crate) fn after(seed: u32, changes: usize) -> Self {
        let mut used = Self::new(seed, blank_flash());
        (0..changes).for_each(|_| assert!(used.step()));
        used
    }

    /// Tries the next change, and says whether it was acknowledged.
    pub(crate) fn step(&mut self) -> bool {
        let change = self.workload.change();
        let kept = change.make(&mut self.store, &mut self.flash);
        if kept {
            self.state = self.state.clone().after(&change);
        }
        kept
    }

    /// Checks the store as it runs, and as the next power-on would find it.
    #[track_caller]
    pub(crate) fn check(&mut self) {
        assert_eq!(State::of(&self.store), self.state);
        assert_eq!(State::found_in(&mut self.flash), self.state);
        assert_eq!(self.flash.misuse(), None);
    }
}
