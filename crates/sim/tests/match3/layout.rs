//! The store in another place, on a chip with other words and pages.

use std::ops::Range;

use breadcade_match3::layout::Layout;
use breadcade_match3::{Mode, Slot, Store};
use breadcade_sim::Memory;
use breadcade_sim::flash::Flash;

use crate::model::{Change, State, Workload};

/// The fewest pages that will do, of a length that records do not fill exactly.
struct TwoPages;

impl Layout for TwoPages {
    const STORE: Range<u32> = 0x800..0x1800;
    const PAGE_LEN: u32 = 0x800;
}

#[test]
fn a_store_stays_within_its_layout_and_keeps_everything() {
    let mut flash = Flash::<8, 0x800>::new(Memory::erased(0x2000));
    let (mut workload, mut expected) = (Workload::new(1), State::default());
    for _ in 0..600 {
        let mut store = Store::<TwoPages>::mount_with_layout(&mut flash);
        let found = State {
            slots: Slot::ALL.map(|slot| store.slot(slot).cloned()),
            leaders: Mode::ALL.map(|mode| store.leaderboard(mode).to_vec()),
        };
        assert_eq!(found, expected);
        let change = workload.change();
        expected = expected.after(&change);
        match change {
            Change::Save(slot, saved) => store.save(&mut flash, slot, saved),
            Change::Enter(mode, entry) => store.enter(&mut flash, mode, entry),
        }
        .unwrap();
    }
    assert!(matches!(*flash.erases(), [0, first, second, 0] if first.min(second) >= 2));
    assert_eq!(flash.misuse(), None);
}
