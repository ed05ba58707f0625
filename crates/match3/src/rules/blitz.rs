//! What Blitz adds to a wave: bombs, stars and the multiplier.

use super::wave::{Cells, Lines, Wave, cells_of, only, points_for};
use crate::{Cell, Gem, Grid, Special};

const POINTS_PER_HIT: u16 = 10;

/// The waves of one move in Blitz.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cascade {
    swapped: [Cell; 2],
    waves: u8,
}

impl Cascade {
    pub(crate) const fn after_swap(a: Cell, b: Cell) -> Self {
        Self {
            swapped: [a, b],
            waves: 0,
        }
    }

    /// Clears the lines of a full grid and all that their blasts hit, but for the special gems that
    /// large groups leave. Returns nothing if there is no line.
    pub(super) fn clear(&mut self, grid: &mut Grid) -> Option<Wave> {
        let lines = Lines::on(grid);
        if lines.cells() == 0 {
            return None;
        }
        self.waves = self.waves.saturating_add(1);
        let mut hit = with_blasts(grid, lines.cells());
        let mut wave = Wave {
            groups: 0,
            points: POINTS_PER_HIT * (hit & !lines.cells()).count_ones() as u16,
        };
        for group in lines.groups() {
            wave.groups += 1;
            wave.points += points_for(group);
            if let Some((special, cell)) = special_for(group).zip(self.place_in(group)) {
                grid.put(cell, Gem::new(grid[cell], Some(special)));
                hit &= !only(cell);
            }
        }
        cells_of(hit).for_each(|cell| grid.put(cell, Gem::default()));
        wave.points = wave.points.saturating_mul(self.waves.into());
        Some(wave)
    }

    fn place_in(self, group: Cells) -> Option<Cell> {
        let mut place = None;
        for cell in cells_of(group) {
            place = Some(cell);
            if self.waves == 1 && self.swapped.contains(&cell) {
                break;
            }
        }
        place
    }
}

fn special_for(group: Cells) -> Option<Special> {
    match group.count_ones() {
        ..=3 => None,
        4 => Some(Special::Bomb),
        _ => Some(Special::Star),
    }
}

/// `hit`, with all that its special gems clear, and all that those set off in turn.
fn with_blasts(grid: &Grid, mut hit: Cells) -> Cells {
    let mut seen = 0;
    while seen != hit {
        let fresh = hit & !seen;
        seen = hit;
        for cell in cells_of(fresh) {
            if let Some(special) = grid.gem(cell).special() {
                hit |= blast(special, cell);
            }
        }
    }
    hit
}

fn blast(special: Special, centre: Cell) -> Cells {
    Cell::all().rev().fold(0, |blast, cell| {
        let rows = cell.row().abs_diff(centre.row());
        let columns = cell.column().abs_diff(centre.column());
        let is_hit = match special {
            Special::Bomb => rows <= 1 && columns <= 1,
            Special::Star => rows == 0 || columns == 0,
        };
        blast << 1 | Cells::from(is_hit)
    })
}
