//! How long the flash lasts. The figures in `docs/storage.md` are printed here.

use breadcade_match3::{Game, Mode, SavedGame, Score, Slot, Store};

use crate::model::*;

const RATED_ERASES: u32 = 10_000;

/// How many changes a store with everything full takes before a page reaches its rating.
fn lifetime(change: impl Fn(&State, u32) -> Change) -> u32 {
    let mut used = Used::after(1, 100);
    assert_eq!(used.state.changes().len(), 13, "the store is not full");
    let mut made = 0;
    while !used.flash.erases()[STORE.start / PAGE_LEN..].contains(&RATED_ERASES) {
        let operations = used.flash.operations();
        assert!(change(&used.state, 1_000_000 + made).make(&mut used.store, &mut used.flash));
        assert!(used.flash.operations() > operations, "that was no change");
        made += 1;
    }
    made
}

#[test]
fn the_flash_outlasts_900_000_leaderboard_updates() {
    let updates = lifetime(|_, points| Change::Enter(Mode::Endless, entry("Ann", points)));
    println!("{updates} leaderboard updates");
    assert!(updates >= 900_000);
}

#[test]
fn the_flash_outlasts_400_000_saves() {
    let saves = lifetime(|state, points| {
        let SavedGame { name, game } = state.slots[0].clone().unwrap();
        let game = Game::resume(game.grid().clone(), Score::capped(points), None).unwrap();
        Change::Save(Slot::First, SavedGame { name, game })
    });
    println!("{saves} saves");
    assert!(saves >= 400_000);
}

#[test]
fn a_change_that_changes_nothing_writes_nothing() {
    let mut used = Used::after(1, 100);
    let operations = used.flash.operations();
    let too_low = Change::Enter(Mode::Endless, entry("Newcomer", 1));
    for change in used.state.changes().iter().chain([&too_low]) {
        assert!(change.make(&mut used.store, &mut used.flash));
    }
    assert_eq!(used.flash.operations(), operations);
}

#[test]
fn powering_on_costs_no_wear() {
    let mut used = Used::new(1, blank_flash());
    assert_eq!(used.flash.operations(), 0);
    for _ in 0..300 {
        used.store = Store::mount(&mut used.flash);
        used.step();
    }
    assert_eq!(
        used.flash.operations(),
        Used::after(1, 300).flash.operations()
    );
}
