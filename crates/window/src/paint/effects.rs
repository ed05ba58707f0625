//! What flies about when gems are cleared.

use std::f32::consts::TAU;

use breadcade_arcade::match3::{Blast, Burst, Points, Special};
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::field::Field;
use super::light::{beam, glow, rings};
use super::{dots, gem};
use crate::theme::{self, rgb, shade};

const FIRE: Color32 = rgb(0xff_8a24);
/// How far a bomb's shock wave runs, in squares.
const SHOCK_REACH: f32 = 3.2;

/// The share of its way that something thrown has covered: most of it at once.
fn flight(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// A gem breaks into shards.
pub(super) fn burst(mesh: &mut Mesh, field: Field, burst: &Burst) {
    const SHARDS: u32 = 9;
    let (centre, colour) = (field.square(burst.cell).center(), gem::colour(burst.colour));
    let (left, flown) = (1.0 - burst.progress, flight(burst.progress));
    let light = shade(colour, 0.5).gamma_multiply(left.powi(2));
    glow(mesh, centre, field.side * (0.6 + flown * 0.6), light);

    let sag = vec2(0.0, 0.7 * burst.progress.powi(2));
    for shard in 0..SHARDS {
        let angle = TAU * shard as f32 / SHARDS as f32 + burst.cell.index() as f32;
        let (reach, tone) = [(1.15, 0.6), (0.6, 0.0), (0.9, 0.3)][shard as usize % 3];
        let at = centre + (Vec2::angled(angle) * reach * flown + sag) * field.side;
        let tip = Vec2::angled(angle + burst.progress * 9.0 * reach) * field.side * 0.15 * left;
        let (first, colour) = (mesh.vertices.len() as u32, shade(colour, tone));
        for corner in [tip, (tip.rot90() - tip) * 0.6, (-tip.rot90() - tip) * 0.4] {
            mesh.colored_vertex(at + corner, colour);
        }
        mesh.add_triangle(first, first + 1, first + 2);
    }
}

/// A bomb's fireball and shock wave, or a star's beams along its row and its column.
pub(super) fn blast(mesh: &mut Mesh, field: Field, blast: &Blast, blasts_at_once: usize) {
    let (centre, side) = (field.square(blast.cell).center(), field.side);
    let (left, flown) = (1.0 - blast.progress, flight(blast.progress));
    // Light adds up, and a long chain must not flash the whole field white.
    let share = (2.5 / blasts_at_once as f32).min(1.0).powf(0.75);
    let light = |colour: Color32, strength| colour.gamma_multiply(share * strength).additive();
    let white = |strength: f32| light(Color32::WHITE, strength);
    let tint = gem::colour(blast.colour);
    if blast.special == Special::Bomb {
        let front = side * SHOCK_REACH * flown;
        let ball = side * 0.7 + front * 0.45;
        let fire = [
            (ball * 0.6, light(FIRE, left)),
            (ball, Color32::TRANSPARENT),
        ];
        rings(mesh, centre, white(left), &fire);
        let shock = [
            (front * 0.7, Color32::TRANSPARENT),
            (front * 0.96, light(shade(tint, 0.5), left)),
            (front, Color32::TRANSPARENT),
        ];
        return rings(mesh, centre, Color32::TRANSPARENT, &shock);
    }
    let reach = Rect::from_center_size(centre, field.squares.size() * 3.0 * flown);
    let row = [reach.left(), reach.right()].map(|x| pos2(x, centre.y));
    let column = [reach.top(), reach.bottom()].map(|y| pos2(centre.x, y));
    for ends in [row, column] {
        beam(mesh, ends, side * 0.85 * left.sqrt(), light(tint, left));
        beam(mesh, ends, side * 0.3 * left, white(left.sqrt()));
    }
    glow(mesh, centre, side * (1.0 + 1.6 * flown), white(left));
}

/// How far `blast` has shoved aside the gem that belongs at `place`.
pub(super) fn push(field: Field, blast: &Blast, place: Pos2) -> Vec2 {
    if blast.special != Special::Bomb {
        return Vec2::ZERO;
    }
    let away = (place - field.square(blast.cell).center()) / field.side;
    let distance = away.length_sq().sqrt().max(0.01);
    let from_front = (distance - SHOCK_REACH * flight(blast.progress)).abs();
    let strength = (1.0 - from_front).max(0.0) * (1.0 - blast.progress);
    away / distance * strength * field.side * 0.4
}

/// A wave's points float up, as a product where Blitz multiplies them.
pub(super) fn points(painter: &Painter, field: Field, points: &Points) {
    let times = points.multiplier.max(1);
    let text = format!("+{}", points.points / u32::from(times));
    let factor = if times > 1 {
        format!("×{times}")
    } else {
        String::new()
    };
    let pitch = field.side * (0.05 + 0.008 * f32::from(times.min(5)));
    let whole = format!("{text} {factor}");
    let size = dots::measure(painter, whole.trim_end(), pitch);
    let plate = size + Vec2::splat(pitch * 5.0);
    let risen = field.square(points.cell).center() - vec2(0.0, field.side * points.progress);
    let room = field
        .squares
        .shrink2((plate / 2.0).min(field.squares.size() / 2.0));
    let words = Rect::from_center_size(risen.max(room.min).min(room.max), size);

    // They fade in, so as not to hide the blast that earned them.
    let coming = (points.progress * 8.0).powi(2);
    let mut painter = painter.clone();
    painter.multiply_opacity(coming.min((1.0 - points.progress) * 3.0).min(1.0));
    let backing = theme::WELL.gamma_multiply(0.8);
    painter.rect_filled(words.expand(pitch * 2.5), pitch * 3.0, backing);
    for (part, corner, ink) in [
        (text, Align2::LEFT_TOP, Color32::WHITE),
        (factor, Align2::RIGHT_TOP, theme::ACCENT),
    ] {
        let at = corner.pos_in_rect(&words);
        dots::write(&painter, at, corner, &part, pitch, ink);
    }
}
