//! A scene that play is unlikely ever to reach.

use std::time::Duration;

use breadcade_client::{Event, Step};

use super::{Cell, Gem, Grid, Match3Session, Special};

impl Match3Session {
    /// Shows a wave in which every gem is a bomb or a star and goes off, and the fall after it.
    pub(crate) fn stage_largest_blast(&mut self, now: Duration) {
        let (plain, mut armed) = (self.grid().clone(), Grid::EMPTY);
        for cell in Cell::all() {
            let special = [Special::Bomb, Special::Star][cell.index() % 2];
            armed.put(cell, Gem::new(plain[cell], Some(special)));
        }
        self.animation.set(now, armed);
        let fallen = |rows: u8| {
            let mut grid = Grid::EMPTY;
            for cell in Cell::all() {
                if let Some(end) = cell.step((Grid::SIDE - rows) as i8, 0) {
                    grid.put(cell, plain.gem(end));
                }
            }
            (Step::Fall, grid)
        };
        let (groups, points) = (1, 640);
        let wave = (Step::Clear { groups, points }, Grid::EMPTY);
        for (step, grid) in [wave].into_iter().chain((1..=Grid::SIDE).map(fallen)) {
            (self.known.backlog).push_back((now, Event::Frame { step, grid }));
        }
    }
}
