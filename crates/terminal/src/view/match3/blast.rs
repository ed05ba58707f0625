//! A bomb's fireball and a star's beams.

use breadcade_arcade::match3::{Blast, Special};
use ratatui::style::Color;

use super::field::{CELL, FIELD, Field, corner_of, look};
use crate::view::theme::{AMBER, GOLD, WHITE};

/// The length of the glow behind a blast's front, as a share of how far that goes.
const TAIL: f32 = 0.9;

pub(super) fn draw(field: &mut Field, blast: &Blast) {
    let (left, top) = corner_of(blast.cell);
    let [width, height] = [CELL.width, CELL.height].map(f32::from);
    let front = blast.progress * (1.0 + TAIL);
    for y in 0..FIELD.height.into() {
        for x in 0..FIELD.width.into() {
            // From the middle of the blast to the middle of this character, in cells.
            let across = ((x - left) as f32 + 0.5) / width - 0.5;
            let down = ((y - top) as f32 + 0.5) / height - 0.5;
            let age = reach(blast.special, across.abs(), down.abs()).map(|at| (front - at) / TAIL);
            if let Some((shade, colour)) = age.and_then(|age| glow(age, look(blast.colour).face)) {
                field.print((x, y), shade, colour);
            }
        }
    }
}

/// How far along its way, from 0 to 1, a blast comes to a place. It never leaves what it clears.
fn reach(special: Special, across: f32, down: f32) -> Option<f32> {
    let (near, far) = (across.min(down), across.max(down));
    match special {
        Special::Bomb => (far < 1.5).then(|| across.hypot(down) / 2.0),
        _ => (near < 0.3).then(|| far / 7.5),
    }
}

/// White at the front, then fire, then smoke in the gem's own colour.
fn glow(age: f32, own: Color) -> Option<(&'static str, Color)> {
    let stages = [
        ("█", WHITE),
        ("█", GOLD),
        ("▓", AMBER),
        ("▒", own),
        ("░", own),
    ];
    let stage = (age >= 0.0).then_some((age * stages.len() as f32) as usize)?;
    stages.get(stage).copied()
}
