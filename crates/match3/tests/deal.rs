//! Deals, many more than a board could be asked for.

use breadcade_kit::random::Rng;
use breadcade_match3::{Cell, Game, Mode};

#[test]
fn every_deal_is_full_and_has_a_move_and_no_line_and_no_colour_is_favoured() {
    const DEALS: u32 = 60_000;
    let mut counts = [0_u32; 7];
    for seed in 0..DEALS {
        let game = Game::deal(Mode::Endless, &mut Rng::new(seed));
        let grid = game.grid();
        assert!(grid.is_full() && game.hint().is_some());
        for cell in Cell::all() {
            counts[grid[cell] as usize] += 1;
            for (down, right) in [(0, 1), (1, 0)] {
                let alike = |steps: i8| {
                    cell.step(down * steps, right * steps).map(|at| grid[at]) == Some(grid[cell])
                };
                assert!(!(alike(1) && alike(2)), "seed {seed} deals a line");
            }
        }
    }
    let fair = DEALS * 64 / 6;
    assert!(
        counts[1..]
            .iter()
            .all(|count| count.abs_diff(fair) < fair / 200),
        "{counts:?}"
    );
}
