//! The flash model is strict, and its power cuts are nasty.

use breadcade_sim::Memory;
use breadcade_sim::flash::{Flash, FlashError};
use embedded_storage::nor_flash::{NorFlash, NorFlashErrorKind, ReadNorFlash};

type Chip = Flash<2, 1024>;

fn erased() -> Chip {
    Chip::new(Memory::erased(2048))
}

#[test]
fn a_word_is_written_once_between_erases_unless_with_zeros() {
    let mut flash = erased();
    flash.write(0, &[0xF0, 0x0F, 0xFF, 0xFF]).unwrap();
    flash.write(0, &[0, 0]).unwrap();
    assert_eq!(flash.misuse(), None);
    assert_eq!(flash.write(2, &[1, 2]), Err(FlashError::NotErased(2)));
    assert_eq!(flash.misuse(), Some(FlashError::NotErased(2)));

    flash.erase(0, 1024).unwrap();
    flash.write(2, &[1, 2]).unwrap();
    assert_eq!(flash.memory().bytes()[..4], [0xFF, 0xFF, 1, 2]);
    assert_eq!((flash.operations(), flash.erases()), (5, &[1, 0][..]));
}

#[test]
fn an_access_that_is_misaligned_or_out_of_bounds_is_refused() {
    let mut flash = erased();
    let misaligned = Err(FlashError::Range(NorFlashErrorKind::NotAligned));
    let outside = Err(FlashError::Range(NorFlashErrorKind::OutOfBounds));
    assert_eq!(flash.write(1, &[0, 0]), misaligned);
    assert_eq!(flash.erase(0, 1000), misaligned);
    assert_eq!(flash.write(2048, &[0, 0]), outside);
    assert_eq!(flash.read(2047, &mut [0; 2]), outside);
    assert_eq!(flash.operations(), 0);
}

#[test]
fn a_cut_write_leaves_some_of_its_bits_and_nothing_after_it() {
    let outcomes = std::collections::HashSet::<_>::from_iter((0..200).map(|seed| {
        let mut flash = erased();
        flash.cut_after(2, seed);
        assert_eq!(
            flash.write(0, &[1, 2, 0xF0, 0xFF, 5, 6]),
            Err(FlashError::PowerCut)
        );
        assert_eq!(flash.read(0, &mut [0]), Err(FlashError::PowerCut));
        let &[1, 2, torn @ 0xF0..=0xFF, 0xFF, 0xFF, 0xFF, ..] = flash.memory().bytes() else {
            panic!("more than the one word was touched");
        };
        torn
    }));
    assert_eq!(outcomes.len(), 16);
}

#[test]
fn a_cut_erase_can_look_done_or_not_begun_and_always_needs_doing_again() {
    let pages = Vec::from_iter((0..50).map(|seed| {
        let mut flash = Chip::new(Memory::from_bytes(vec![0x11; 2048]));
        flash.cut_after(1, seed);
        assert_eq!(flash.erase(0, 2048), Err(FlashError::PowerCut));
        flash.restore_power();
        assert_eq!(flash.write(0, &[1, 2]), Err(FlashError::NotErased(0)));
        assert_eq!(flash.memory().bytes()[1024..], [0x11; 1024]);
        flash.memory().bytes()[..1024].to_vec()
    }));
    let has_ends = |start, end| {
        pages
            .iter()
            .any(|page| page.starts_with(&[start; 64]) && page.ends_with(&[end; 64]))
    };
    assert!(has_ends(0xFF, 0x11) && has_ends(0x11, 0xFF));
}

#[test]
fn worn_cells_keep_their_value_and_report_nothing() {
    let mut flash = erased();
    flash.write(0, &[1, 2]).unwrap();
    flash.wear_out(1..3);
    flash.erase(0, 1024).unwrap();
    flash.write(2, &[3, 4]).unwrap();
    assert_eq!(flash.memory().bytes()[..4], [0xFF, 2, 0xFF, 4]);
}

#[test]
fn a_write_reaches_its_keeper_in_one_piece_and_one_that_is_refused_can_be_made_again() {
    let mut offers = 0;
    let mut flash = Chip::new(Memory::kept_by(vec![0xFF; 2048], move |_| {
        offers += 1;
        (offers == 2).then_some(()).ok_or("full".to_owned())
    }));
    assert_eq!(flash.write(0, &[1, 2, 3, 4]), Err(FlashError::Memory));
    assert_eq!(flash.take_memory_error().unwrap().to_string(), "full");
    flash.write(0, &[1, 2, 3, 4]).unwrap();
    assert_eq!(flash.memory().bytes()[..4], [1, 2, 3, 4]);
    assert_eq!(flash.misuse(), None);
}
