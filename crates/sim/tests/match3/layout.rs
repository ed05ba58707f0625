//! The store in another place, on a chip with other words and pages.

use std::ops::Range;

use breadcade_match3::Store;
use breadcade_match3::layout::Layout;
use breadcade_sim::Memory;
use breadcade_sim::flash::Flash;

use crate::model::{State, Workload};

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
        assert_eq!(State::of(&store), expected);
        let change = workload.change();
        expected = expected.after(&change);
        assert!(change.make(&mut store, &mut flash));
    }
    assert!(matches!(*flash.erases(), [0, first, second, 0] if first.min(second) >= 2));
    assert_eq!(flash.misuse(), None);
}
