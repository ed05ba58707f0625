//! The rules, written a second time and as plainly as possible.

use std::collections::BTreeSet;

/// Colours, row by row.
pub(crate) type Cells = [u8; 64];
/// Row and column of one cell, then of the other.
pub(crate) type Move = [u8; 4];

/// The groups on a full grid, as sets of indices.
pub(crate) fn groups(cells: &Cells) -> Vec<BTreeSet<usize>> {
    let mut groups: Vec<BTreeSet<usize>> = Vec::new();
    for (lane, from) in (0..8).flat_map(|lane| (0..6).map(move |from| (lane, from))) {
        for (start, step) in [(lane * 8 + from, 1), (from * 8 + lane, 8)] {
            let three = [start, start + step, start + 2 * step];
            if cells[three[0]] == cells[three[1]] && cells[three[1]] == cells[three[2]] {
                let mut group = BTreeSet::from(three);
                let sharing =
                    groups.extract_if(.., |other| three.iter().any(|at| other.contains(at)));
                group.extend(sharing.flatten());
                groups.push(group);
            }
        }
    }
    groups
}

pub(crate) fn points(group: &BTreeSet<usize>) -> u16 {
    [30, 60, 100][group.len().min(5) - 3]
}

fn indices([r1, c1, r2, c2]: Move) -> [usize; 2] {
    [r1 * 8 + c1, r2 * 8 + c2].map(usize::from)
}

pub(crate) fn swapped(mut cells: Cells, swap: Move) -> Cells {
    let [a, b] = indices(swap);
    cells.swap(a, b);
    cells
}

/// Every pair of cells that share a side.
pub(crate) fn all_moves() -> impl Iterator<Item = Move> {
    let pairs = |(lane, at)| [[lane, at, lane, at + 1], [at, lane, at + 1, lane]];
    (0..8)
        .flat_map(|lane| (0..7).map(move |at| (lane, at)))
        .flat_map(pairs)
}

pub(crate) fn is_legal(cells: &Cells, swap: Move) -> bool {
    let [r1, c1, r2, c2] = swap;
    let after = swapped(*cells, swap);
    let moved = |at: &usize| indices(swap).contains(at);
    r1.abs_diff(r2) + c1.abs_diff(c2) == 1
        && after != *cells
        && groups(&after).iter().flatten().any(moved)
}

/// The grid after one fall frame, with the colours that enter taken from the top row of `seen`.
pub(crate) fn fallen(mut cells: Cells, seen: &Cells) -> Cells {
    for column in 0..8 {
        if let Some(hole) = (0..8).rfind(|row| cells[row * 8 + column] == 0) {
            for row in (1..=hole).rev() {
                cells[row * 8 + column] = cells[(row - 1) * 8 + column];
            }
            assert!(
                (1..=6).contains(&seen[column]),
                "no piece entered column {column}"
            );
            cells[column] = seen[column];
        }
    }
    cells
}

/// The catalogue's name for CRC-16/CCITT-FALSE is IBM-3740.
pub(crate) fn crc16(cells: &Cells) -> u16 {
    const CRC_16: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);
    CRC_16.checksum(cells)
}
