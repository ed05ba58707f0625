//! Cuts the power in every flash operation, and again while the store gets over that.

use breadcade_kit::random::Rng;
use breadcade_match3::{Slot, Store};
use breadcade_sim::match3::{ClassicImage, Stm32Flash};
use embedded_storage::nor_flash::NorFlash;

use crate::model::*;

/// A way to make a change. It says whether the change was acknowledged.
type Strategy = fn(&Change, &mut Store, &mut Stm32Flash) -> bool;

/// What the classic firmware does: it erases its only copy, and writes everything again.
fn erase_then_write(change: &Change, store: &mut Store, flash: &mut Stm32Flash) -> bool {
    let wanted = State::of(store).after(change);
    let erased = flash.erase(STORE.start as u32, STORE.end as u32).is_ok();
    *store = Store::mount(flash);
    erased && (wanted.changes().iter()).all(|change| change.make(store, flash))
}

/// An erase has many more ways to be half done than a write, so it is cut this many times.
const CUTS_PER_ERASE: u32 = 100;

struct Trial {
    strategy: Strategy,
    rng: Rng,
    cuts: u32,
}

impl Trial {
    fn new(strategy: Strategy) -> Self {
        Self {
            strategy,
            rng: Rng::new(1),
            cuts: 0,
        }
    }

    /// Cuts every operation of a workload that goes round the store so many times.
    fn cut_everywhere(&mut self, seed: u32, rounds: u32) -> Result<(), String> {
        let mut used = Used::new(seed, blank_flash());
        while used.flash.erases()[STORE.start / PAGE_LEN] <= rounds {
            let (before, workload) = (edited(&used.flash, |_| {}), used.workload.clone());
            let (operations, erases) = (used.flash.operations(), used.flash.erases().to_vec());
            let change = used.workload.change();
            assert!((self.strategy)(&change, &mut used.store, &mut used.flash));

            // A change that erases does that first.
            let repeats = if erases == used.flash.erases() {
                0
            } else {
                CUTS_PER_ERASE
            };
            let again = (0..repeats).map(|_| 1);
            for nth in (1..=used.flash.operations() - operations).chain(again) {
                let mut victim = Used::new(seed, edited(&before, |_| {}));
                assert_eq!(victim.state, used.state);
                victim.workload = workload.clone();
                self.cut_twice(&mut victim, nth)?;
            }
            used.state = used.state.after(&change);
            used.check();
        }
        Ok(())
    }

    fn cut_twice(&mut self, victim: &mut Used, nth: u64) -> Result<(), String> {
        self.run_into_cut(victim, nth)?;
        // Recovery is the next change: a record after the torn one, or the move all over again.
        let reach = if self.rng.below(2) == 0 { 24 } else { 230 };
        let nth = 1 + u64::from(self.rng.below(reach));
        self.run_into_cut(victim, nth)?;
        assert!(victim.step(), "the store takes no change after the cuts");
        victim.check();
        Ok(())
    }

    /// Works until the power fails in the `nth` operation, and powers on again.
    fn run_into_cut(&mut self, victim: &mut Used, nth: u64) -> Result<(), String> {
        victim.flash.cut_after(nth, self.rng.bits());
        self.cuts += 1;
        let interrupted = loop {
            let change = victim.workload.change();
            let next = victim.state.clone().after(&change);
            if (self.strategy)(&change, &mut victim.store, &mut victim.flash) {
                victim.state = next;
            } else {
                break next;
            }
        };
        assert!(victim.flash.is_cut(), "a change failed with the power on");
        victim.flash.restore_power();
        victim.store = Store::mount(&mut victim.flash);
        let found = State::of(&victim.store);
        if found != victim.state && found != interrupted {
            return Err(format!("lost a save: {found:?}\nwas: {:?}", victim.state));
        }
        victim.state = found;
        Ok(())
    }
}

#[test]
fn no_power_cut_loses_or_mixes_anything() {
    let mut trial = Trial::new(Change::make);
    for seed in 0..5 {
        trial.cut_everywhere(seed, 4).unwrap();
    }
    println!("{} power cuts", trial.cuts);
    assert!(trial.cuts >= 100_000);
}

#[test]
fn the_same_cuts_defeat_a_store_that_erases_and_then_writes() {
    let mut used = Used::new(0, blank_flash());
    for _ in 0..50 {
        let change = used.workload.change();
        assert!(erase_then_write(&change, &mut used.store, &mut used.flash));
        used.state = used.state.after(&change);
        used.check();
    }
    let failure = Trial::new(erase_then_write).cut_everywhere(0, 4);
    assert!(failure.unwrap_err().starts_with("lost a save"));
}

#[test]
fn an_import_that_is_cut_anywhere_is_done_again_in_full() {
    let cells = std::array::from_fn(|at| (at % 6 + 1) as u8);
    let image = (Slot::ALL.into_iter())
        .fold(ClassicImage::new(), |image, slot| {
            image.slot(slot, b"Ola", slot as u32, cells)
        })
        .leaders(&[(b"A", 9), (b"B", 9), (b"C", 7), (b"D", 6), (b"E", 5)]);
    let mut uncut = Stm32Flash::new(image.clone().into_memory());
    let imported = State::found_in(&mut uncut);
    assert_eq!(imported.changes().len(), 8);

    let mut rng = Rng::new(1);
    let operations = uncut.operations();
    for nth in (1..=operations).cycle().take(20 * operations as usize) {
        let mut flash = Stm32Flash::new(image.clone().into_memory());
        for nth in [nth, 1 + u64::from(rng.bits()) % operations] {
            flash.cut_after(nth, rng.bits());
            Store::mount(&mut flash);
            flash.restore_power();
        }
        let mut used = Used::new(0, flash);
        assert_eq!(used.state, imported);
        assert!(used.step());
        used.check();
        assert!(used.flash.memory().bytes()[STORE.end..] == uncut.memory().bytes()[STORE.end..]);
    }
}
