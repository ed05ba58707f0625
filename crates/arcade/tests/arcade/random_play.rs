//! A monkey at the keys, who also pulls the cable.

use std::time::Duration;

use breadcade_arcade::match3::{Cell, Match3Session};
use breadcade_arcade::{Input, Key, Screen};
use breadcade_kit::random::Rng;

use crate::player::{Player, options};
use crate::ports::DeskWithBoard;

fn match3(player: &Player) -> Option<&Match3Session> {
    match player.arcade.screen() {
        Screen::Match3(match3) => Some(match3),
        _ => None,
    }
}

/// The time left of a Blitz game whose field is hidden.
fn stopped_clock(player: &Player) -> Option<Duration> {
    let game = match3(player).filter(|game| game.is_hidden())?;
    assert_eq!(game.scene().pieces, []);
    game.time_left()
}

#[test]
fn no_input_panics_the_arcade_or_leaves_it_without_a_way_on_or_runs_a_hidden_clock() {
    const KEYS: &[u8] = b"1234abcdefhlmnprstxyz \n\x1b\x1b";
    const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];
    for seed in 0..18 {
        let mut rng = Rng::new(seed);
        let desk = [DeskWithBoard::new, DeskWithBoard::older][usize::from(seed % 6 == 5)]();
        let mut pick = |count: usize| usize::from(rng.below(count as u8));
        let mut player = match seed % 2 {
            0 => Player::new(options("match3"), desk.clone()),
            _ => desk.player_on("COM5"),
        };
        player.arcade.enable_sound();
        player.types(["z", "n", ""][seed as usize % 3]);
        for _ in 0..1000 {
            let cell = Cell::all().nth(pick(64)).unwrap();
            match pick(24) {
                0 => desk.plug(pick(4) > 0),
                1 => player.does(Input::Tap(ARROWS[pick(4)])),
                2 => player.does(Input::Button {
                    index: pick(7),
                    down: pick(2) == 0,
                }),
                3 => player.does(Input::Edit("ż\u{1b}x".repeat(pick(60)))),
                4..=9 => player.does(Input::Drag(cell, cell.step(1, 0).unwrap_or(cell))),
                10 | 11 => {
                    player.types("h");
                    if let Some([from, to]) = match3(&player).and_then(|game| game.scene().hint) {
                        player.does(Input::Drag(from, to));
                    }
                }
                12 => match pick(8) {
                    0 => player.does(Input::ReleaseAll),
                    1 => player.arcade.keep_game(),
                    2 if pick(4) == 0 => desk.restart(),
                    3 => player.wait(15_000),
                    _ => {}
                },
                _ => player.types(&char::from(KEYS[pick(KEYS.len())]).to_string()),
            }
            let stopped = stopped_clock(&player);
            player.wait(pick(250) as u64);
            if let Some((before, after)) = stopped.zip(stopped_clock(&player)) {
                let is_on_cable = player.match3().board_name() == "COM5";
                // A board whose cable was out tells of the time that it has run meanwhile.
                assert!(before == after || is_on_cable, "seed {seed} loses time");
            }
            if player.arcade.has_quit() {
                break;
            }
            let screen = player.arcade.describe();
            assert!(
                player.arcade.choices().iter().any(|choice| choice.enabled),
                "seed {seed} is stuck at:\n{screen}"
            );
            assert!(!screen.contains('\x1b'));
        }
    }
}
