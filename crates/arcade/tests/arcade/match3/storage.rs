//! Storage that refuses, that is newer than the arcade, or that another arcade shares.

#[path = "../../../../client/tests/conversation/newer_store.rs"]
mod newer_store;

use std::cell::RefCell;
use std::rc::Rc;

use breadcade_arcade::match3::Mode;
use breadcade_arcade::{Chip, Host, Input};
use breadcade_sim::{Match3Board, Memory};

use self::newer_store::newer_store;
use super::ola_plays;
use crate::player::{Player, options};
use crate::ports::DeskWithBoard;

const FULL: &str = "the disk is full";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fails {
    Never,
    ToOpen,
    ToWriteThrough,
    ToKeep,
}

/// One of any number of arcades on the same bytes.
#[derive(Clone)]
pub(super) struct SharedHost {
    stored: Rc<RefCell<Vec<u8>>>,
    seen: Vec<u8>,
    fails: Fails,
}

impl SharedHost {
    fn holding(memory: &Memory) -> Self {
        Self {
            stored: Rc::new(RefCell::new(memory.bytes().to_vec())),
            seen: memory.bytes().to_vec(),
            fails: Fails::Never,
        }
    }

    pub(super) fn blank(fails: Fails) -> Self {
        let blank = Self::holding(&Memory::erased(Match3Board::FLASH_LEN));
        Self { fails, ..blank }
    }

    pub(super) fn player(&self) -> Player {
        Player::new(options("match3"), self.clone())
    }
}

impl Host for SharedHost {
    fn recall(&mut self, _: Chip) -> Result<Memory, String> {
        self.seen = self.stored.borrow().clone();
        match self.fails {
            Fails::ToOpen => Err(FULL.into()),
            Fails::ToWriteThrough => Ok(Memory::kept_by(self.seen.clone(), |_| Err(FULL.into()))),
            _ => Ok(Memory::from_bytes(self.seen.clone())),
        }
    }

    fn keep(&mut self, _: Chip, bytes: &[u8]) -> Result<(), String> {
        if self.fails == Fails::ToKeep {
            return Err(FULL.into());
        }
        self.seen = bytes.to_vec();
        self.stored.replace(bytes.to_vec());
        Ok(())
    }

    fn has_changed(&mut self, _: Chip) -> bool {
        *self.stored.borrow() != self.seen
    }

    fn random_seed(&mut self) -> u32 {
        0
    }
}

#[track_caller]
fn assert_nothing_is_stored(player: Player, cause: &str) {
    let (mut player, _) = ola_plays(player);
    player.types("s1");
    player.sees(&format!("could not save to slot 1{cause}"));
    assert!(player.arcade.has_unsaved_game());
    player.types("s");
    player.sees("Slot 1, empty");
    player.types("\x1b");

    player.does(Input::Quit);
    player.types("d");
    assert!(!player.arcade.has_quit());
    player.sees("Game over: The score of Ola was not stored");
    assert_eq!(player.match3().leaderboard(Mode::Endless).unwrap(), []);
    player.does(Input::Quit);
    assert!(player.arcade.has_quit());
}

#[test]
fn a_clearing_that_is_not_stored_says_so_and_the_score_stays() {
    let host = SharedHost::blank(Fails::Never);
    ola_plays(host.player()).0.types("fy");
    for (fails, news) in [
        (Fails::ToWriteThrough, "Nothing was cleared"),
        (Fails::ToKeep, "Nothing can be stored"),
    ] {
        let mut player = SharedHost {
            fails,
            ..host.clone()
        }
        .player();
        player.types("x11y");
        player.sees(&format!("{news}: {FULL}"));
        player.sees("rank 1: Ola");
    }
}

#[test]
fn where_storage_refuses_the_board_refuses_too_and_says_why() {
    for fails in [Fails::ToOpen, Fails::ToWriteThrough, Fails::ToKeep] {
        assert_nothing_is_stored(SharedHost::blank(fails).player(), &format!(": {FULL}"));
    }
}

#[test]
fn a_store_of_a_later_format_is_named_on_the_built_in_board_and_on_a_port() {
    let host = SharedHost::holding(&newer_store());
    let on_port = DeskWithBoard::holding(newer_store()).player_on("COM5");
    for player in [host.player(), on_port] {
        player.sees("Nothing can be stored: the saves are in format 3");
        assert_nothing_is_stored(player, ": the saves are in format 3");
    }
    assert!(*host.stored.borrow() == newer_store().bytes());
}

#[test]
fn a_real_boards_failed_write_is_not_called_a_low_score() {
    let worn = Memory::refusing(Match3Board::FLASH_LEN, "worn out");
    assert_nothing_is_stored(
        DeskWithBoard::holding(worn).player_on("COM5"),
        ". Try again",
    );
}

#[test]
fn two_arcades_on_one_store_keep_each_others_saves_and_their_own_games() {
    let host = SharedHost::blank(Fails::Never);
    let (mut first, _) = ola_plays(host.player());
    let mut second = host.player();
    second.types("eJan\nn");
    let score = second.moves();
    first.types("s1");
    second.types("s1");
    second.sees("Slot 1 holds a game of Ola");
    second.types("\x1b2");
    assert!(second.moves() > score);
    first.types("fy");
    second.types("fy");

    let third = host.player();
    third.sees("Slot 1, Ola");
    third.sees("Slot 2, Jan");
    assert_eq!(third.match3().leaderboard(Mode::Endless).unwrap().len(), 2);
}

#[test]
fn the_score_at_stake_is_known_before_its_move_has_been_shown() {
    let (mut player, first) = ola_plays(Player::at("match3"));
    let [a, b] = player.asks_for_hint();
    player.does(Input::Drag(a, b));
    assert_eq!(player.match3().score(), first);
    let (mode, entry) = player.arcade.unrecorded_score().unwrap();
    player.wait(8000);
    assert_eq!(
        (mode, entry.name.as_str(), entry.score.points()),
        (Mode::Endless.into(), "Ola", player.match3().score())
    );
    player.types("fy");
    assert_eq!(player.arcade.unrecorded_score(), None);
}
