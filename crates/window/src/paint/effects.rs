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
pub(super) fn burst(painter: &Painter, field: Field, burst: &Burst) {
    const SHARDS: u32 = 9;
    let (centre, colour) = (field.square(burst.cell).center(), gem::colour(burst.colour));
    let (left, flown) = (1.0 - burst.progress, flight(burst.progress));
    let light = shade(colour, 0.5).gamma_multiply(left.powi(2));
    glow(painter, centre, field.side * (0.6 + flown * 0.6), light);

    let mut shards = Mesh::default();
    let sag = vec2(0.0, 0.7 * burst.progress.powi(2));
    for shard in 0..SHARDS {
        let angle = TAU * shard as f32 / SHARDS as f32 + burst.cell.index() as f32;
        let (reach, tone) = [(1.15, 0.6), (0.6, 0.0), (0.9, 0.3)][shard as usize % 3];
        let at = centre + (Vec2::angled(angle) * reach * flown + sag) * field.side;
        let tip = Vec2::angled(angle + burst.progress * 9.0 * reach) * field.side * 0.15 * left;
        for corner in [tip, (tip.rot90() - tip) * 0.6, (-tip.rot90() - tip) * 0.4] {
            shards.colored_vertex(at + corner, shade(colour, tone));
        }
        shards.add_triangle(shard * 3, shard * 3 + 1, shard * 3 + 2);
    }
    painter.add(shards);
}

/// A bomb's fireball and shock wave, or a star's beams along its row and its column.
pub(super) fn blast(painter: &Painter, field: Field, blast: &Blast) {
    let (centre, side) = (field.square(blast.cell).center(), field.side);
    let (left, flown) = (1.0 - blast.progress, flight(blast.progress));
    let light = |colour: Color32, strength: f32| colour.gamma_multiply(strength).additive();
    let tint = gem::colour(blast.colour);
    if blast.special == Special::Bomb {
        let ball = side * (0.7 + 1.3 * flown);
        let fire = [
            (0.0, light(Color32::WHITE, left)),
            (ball * 0.45, light(theme::ACCENT, left)),
            (ball * 0.75, light(FIRE, left * left)),
            (ball * 1.1, Color32::TRANSPARENT),
        ];
        rings(painter, centre, &fire);
        let front = side * SHOCK_REACH * flown;
        let shock = [
            (front * 0.72, Color32::TRANSPARENT),
            (front * 0.93, light(tint, left * 0.7)),
            (front * 0.97, light(Color32::WHITE, left)),
            (front, Color32::TRANSPARENT),
        ];
        rings(painter, centre, &shock);
        return;
    }
    let reach = Rect::from_center_size(centre, field.squares.size() * 3.0 * flown);
    let reach = reach.intersect(field.squares.expand(side));
    for ends in [
        [reach.left(), reach.right()].map(|x| pos2(x, centre.y)),
        [reach.top(), reach.bottom()].map(|y| pos2(centre.x, y)),
    ] {
        beam(painter, ends, side * 0.85 * left.sqrt(), light(tint, left));
        beam(
            painter,
            ends,
            side * 0.3 * left,
            light(Color32::WHITE, left.sqrt()),
        );
    }
    glow(
        painter,
        centre,
        side * (1.0 + 1.6 * flown),
        light(Color32::WHITE, left),
    );
}

/// How far `blast` has shoved aside the gem that belongs at `place`.
pub(super) fn push(field: Field, blast: &Blast, place: Pos2) -> Vec2 {
    if blast.special != Special::Bomb {
        return Vec2::ZERO;
    }
    let away = (place - field.square(blast.cell).center()) / field.side;
    let from_front = (away.length() - SHOCK_REACH * flight(blast.progress)).abs();
    let strength = (1.0 - from_front).max(0.0) * (1.0 - blast.progress);
    away.normalized() * strength * field.side * 0.4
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

    let mut painter = painter.clone();
    // They come in slowly, so as not to hide the blast that earned them.
    let (coming, going) = (
        (points.progress * 5.0).powi(2),
        (1.0 - points.progress) * 3.0,
    );
    painter.multiply_opacity(coming.min(going).min(1.0));
    let backing = theme::WELL.gamma_multiply(0.8);
    painter.rect_filled(words.expand(pitch * 2.5), pitch * 3.0, backing);
    dots::write(
        &painter,
        words.min,
        Align2::LEFT_TOP,
        &text,
        pitch,
        Color32::WHITE,
    );
    dots::write(
        &painter,
        words.max,
        Align2::RIGHT_BOTTOM,
        &factor,
        pitch,
        theme::ACCENT,
    );
}
