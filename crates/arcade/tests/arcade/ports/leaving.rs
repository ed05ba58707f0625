//! Leaving while a move is still on the wire.

use std::time::Duration;

use breadcade_arcade::Input;
use breadcade_arcade::match3::Mode;
use breadcade_sim::{Match3Board, Memory};

use super::classic::swaps;
use super::slow::{Board, SlowDesk, watch};
use crate::player::Player;

/// A board that can be switched off.
impl Board for Option<Match3Board> {
    fn run(&mut self, now: Duration, received: &[u8]) -> Vec<u8> {
        let Some(board) = self else { return Vec::new() };
        board.update(now, received).unwrap();
        board.take_output()
    }
}

type Desk = SlowDesk<Option<Match3Board>>;

fn first_swap_just_made() -> (Desk, Player) {
    let board = Match3Board::new(3, Memory::erased(Match3Board::FLASH_LEN));
    let (desk, mut player) = SlowDesk::with_ola(Some(board));
    watch(&mut player, "n", 2000);
    swaps(&mut player);
    (desk, player)
}

fn recorded(desk: &Desk) -> Vec<u32> {
    let board = desk.board();
    let leaders = board.as_ref().unwrap().leaderboard(Mode::Endless);
    leaders.iter().map(|entry| entry.score.points()).collect()
}

#[test]
fn shutting_down_waits_for_the_move_and_the_finish() {
    let (desk, mut player) = first_swap_just_made();
    player.arcade.shut_down();
    assert!(matches!(recorded(&desk)[..], [score] if score >= 30));
}

#[test]
fn a_second_quit_records_the_move_too() {
    let (desk, mut player) = first_swap_just_made();
    player.does(Input::Quit);
    player.does(Input::Quit);
    assert!(player.arcade.has_quit());
    assert!(matches!(recorded(&desk)[..], [score] if score >= 30));
}

#[test]
fn every_way_out_waits_for_the_move_and_offers_it_a_slot() {
    for way_out in ["\x1bn", "\x1b\x1bq"] {
        let (desk, mut player) = first_swap_just_made();
        watch(&mut player, way_out, 200);
        player.sees("Save first?");
        let score = player.match3().score();
        watch(&mut player, "d", 500);
        assert_eq!(recorded(&desk), [score]);
        assert_eq!(player.arcade.has_quit(), way_out.ends_with('q'));
    }
}

#[test]
fn a_board_that_has_gone_silent_does_not_hold_up_a_shutdown_for_ever() {
    let (desk, mut player) = first_swap_just_made();
    *desk.board() = None;
    player.arcade.shut_down();
    player.sees("Board lost");
}

#[test]
fn the_menu_takes_no_choice_while_a_game_is_on_its_way_from_a_slot() {
    let (_desk, mut player) = first_swap_just_made();
    watch(&mut player, "", 8000);
    let score = player.match3().score();
    watch(&mut player, "s1", 500);
    watch(&mut player, "fy", 500);
    watch(&mut player, "\x1b1n", 2000);
    assert_eq!(player.match3().score(), score);
}
