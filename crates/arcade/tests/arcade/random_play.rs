//! A monkey at the keys, who also pulls the cable.

use breadcade_arcade::match3::Cell;
use breadcade_arcade::{Input, Key};
use breadcade_kit::random::Rng;

use crate::player::{Player, options};
use crate::ports::DeskWithBoard;

#[test]
fn no_input_panics_the_arcade_or_leaves_it_without_a_way_on() {
    const KEYS: &[u8] = b"1234bcdefhlnprsty \n\x1b\x1b";
    const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];
    for seed in 0..12 {
        let (mut rng, desk) = (Rng::new(seed), DeskWithBoard::new());
        let mut pick = |count: usize| usize::from(rng.below(count as u8));
        let mut player = Player::new(options("match3"), desk.clone());
        for _ in 0..1000 {
            let cell = Cell::all().nth(pick(64)).unwrap();
            match pick(20) {
                0 => desk.plug(pick(4) > 0),
                1 => player.does(Input::Tap(ARROWS[pick(4)])),
                2 => player.does(Input::Button {
                    index: pick(7),
                    down: pick(2) == 0,
                }),
                3 => player.does(Input::Edit("ż\u{1b}x".repeat(pick(60)))),
                4..=9 => player.does(Input::Drag(cell, cell.step(1, 0).unwrap_or(cell))),
                _ => player.types(&char::from(KEYS[pick(KEYS.len())]).to_string()),
            }
            player.wait(pick(250) as u64);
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
