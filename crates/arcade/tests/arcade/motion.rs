//! Match-3's animation, frame by frame.

use breadcade_arcade::Input;
use breadcade_arcade::match3::{Cell, Scene};

use crate::player::Player;

/// Every frame of a swap, until the field has long been still.
fn film(player: &mut Player, [a, b]: [Cell; 2]) -> Vec<Scene> {
    player.does(Input::Drag(a, b));
    let frame = |_| {
        player.wait(16);
        player.match3().scene()
    };
    (0..400).map(frame).collect()
}

fn dealt() -> Player {
    let mut player = Player::at("match3");
    player.types_and_waits("n", 1000);
    player
}

#[test]
fn an_illegal_swap_slides_there_and_back() {
    let mut player = dealt();
    let before = player.match3().scene().pieces;
    let grid = player.match3().grid();
    let pairs = Cell::all().filter_map(|cell| Some([cell, cell.step(0, 1)?]));
    let twins = pairs
        .into_iter()
        .find(|&[a, b]| grid[a] == grid[b])
        .unwrap();

    let film = film(&mut player, twins);
    assert!(
        film.iter()
            .flat_map(|scene| &scene.pieces)
            .any(|piece| (piece.column.fract() - 0.5).abs() < 0.2)
    );
    assert_eq!(film.last().unwrap().pieces, before);
    assert_eq!(player.match3().score(), 0);
}

#[test]
fn the_points_that_float_up_are_the_points_scored() {
    let mut player = dealt();
    for _ in 0..20 {
        let (before, hint) = (player.match3().score(), player.asks_for_hint());
        let film = film(&mut player, hint);
        let mut floated = 0;
        for pair in film.windows(2) {
            let youngest =
                |scene: &Scene| scene.points.last().map_or(1.0, |points| points.progress);
            if youngest(&pair[1]) < youngest(&pair[0]) {
                floated += pair[1].points.last().unwrap().points;
                assert!(pair[1].bursts.len() >= 3);
            }
        }
        assert_eq!(floated, player.match3().score() - before);
    }
}

#[test]
fn falling_pieces_never_pass_through_each_other() {
    let mut player = dealt();
    let mut in_the_air = 0;
    for _ in 0..40 {
        let hint = player.asks_for_hint();
        for scene in film(&mut player, hint)
            .iter()
            .filter(|scene| scene.pieces.iter().all(|piece| piece.scale == 1.0))
        {
            in_the_air += scene.pieces.iter().filter(|piece| piece.row < 0.0).count();
            for (upper, lower) in scene.pieces.iter().zip(scene.pieces.iter().skip(8)) {
                assert!(
                    upper.column != lower.column || lower.row - upper.row > 0.9,
                    "{upper:?} is in {lower:?}"
                );
            }
        }
    }
    assert!(in_the_air > 1000);
}
