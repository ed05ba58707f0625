//! Match-3's pieces: six colours, each with a shape of its own, plain or set in a bomb or a star.

use std::f32::consts::{FRAC_PI_2, TAU};

use breadcade_arcade::match3::{Colour, Special};
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::light::glow;
use crate::theme::{self, rgb, shade};

/// Light falls from the upper left.
const LIGHT: Vec2 = vec2(-0.55, -0.83);
/// The flat top's share of the stone.
const TABLE: f32 = 0.56;

pub(super) fn colour(gem: Colour) -> Color32 {
    rgb(match gem {
        Colour::Empty => 0,
        Colour::Red => 0xf5_3b57,
        Colour::Blue => 0x2f_96ff,
        Colour::Green => 0x25_cf6e,
        Colour::Yellow => 0xff_d92e,
        Colour::Purple => 0xb0_5cff,
        Colour::Orange => 0xff_8a1f,
    })
}

/// The corners of a stone of radius 1, clockwise around its thickest point, and where that is.
fn outline(gem: Colour) -> (Vec<Vec2>, Vec2) {
    let ring = |corners: usize, radius: fn(usize) -> f32| -> Vec<Vec2> {
        let angle = |corner| TAU * corner as f32 / corners as f32 - FRAC_PI_2;
        (0..corners)
            .map(|corner| Vec2::angled(angle(corner)) * radius(corner))
            .collect()
    };
    match gem {
        Colour::Empty => (Vec::new(), Vec2::ZERO),
        Colour::Red => (ring(14, |_| 0.92), Vec2::ZERO),
        Colour::Blue => (ring(4, |corner| [1.06, 0.86][corner % 2]), Vec2::ZERO),
        Colour::Green => {
            let side = [vec2(-0.6, -0.82), vec2(0.6, -0.82)];
            let turned = std::iter::successors(Some(side), |side| Some(side.map(|v| -v.rot90())));
            (turned.take(4).flatten().collect(), Vec2::ZERO)
        }
        Colour::Yellow => (ring(10, |corner| [1.08, 0.56][corner % 2]), vec2(0.0, 0.08)),
        Colour::Purple => (ring(3, |_| 1.14), vec2(0.0, 0.24)),
        Colour::Orange => (ring(6, |_| 1.0), Vec2::ZERO),
    }
}

pub(crate) fn paint(
    painter: &Painter,
    gem: Colour,
    special: Option<Special>,
    centre: Pos2,
    radius: f32,
) {
    let base = colour(gem);
    let (aura, stone_share) = if special.is_some() {
        (2.1, 0.62)
    } else {
        (1.45, 1.0)
    };
    glow(painter, centre, radius * aura, base.gamma_multiply(0.55));
    match special {
        Some(Special::Bomb) => bomb(painter, base, centre, radius),
        Some(_) => star(painter, base, centre, radius),
        None => {}
    }
    stone(painter, gem, centre, radius * stone_share);
}

/// An iron ball with a burning fuse.
fn bomb(painter: &Painter, base: Color32, centre: Pos2, radius: f32) {
    let at = |x, y| centre + vec2(x, y) * radius;
    let stroke = |width: f32, colour| Stroke::new(width * radius, colour);
    let fuse = vec![at(0.7, -0.7), at(0.8, -0.93), at(0.98, -1.02)];
    painter.line(fuse, stroke(0.1, rgb(0xe8_d3a8)));
    painter.line_segment([at(0.55, -0.55), at(0.8, -0.8)], stroke(0.44, theme::MUTED));
    painter.circle(
        centre,
        radius * 0.95,
        rgb(0x08_090e),
        stroke(0.11, shade(base, 0.55)),
    );
    glow(
        painter,
        at(-0.36, -0.42),
        radius * 0.52,
        Color32::from_white_alpha(130),
    );
    let spark = at(1.02, -1.04);
    glow(painter, spark, radius * 0.62, rgb(0xff_9a1f));
    rays(
        painter,
        spark,
        [0.26, 0.08, 0.18, 0.08].map(|reach| reach * radius),
        rgb(0xff_f3b8),
    );
}

/// A white flare, whose long rays point along the row and the column that it clears.
fn star(painter: &Painter, base: Color32, centre: Pos2, radius: f32) {
    let reaches = [1.42, 0.74, 1.1, 0.74].map(|reach| reach * radius);
    rays(painter, centre, reaches, Color32::WHITE);
    painter.circle_filled(centre, radius * 0.68, shade(base, -0.8));
}

/// A shape of eight rays. `reaches` are its corners' distances through each quarter turn.
fn rays(painter: &Painter, centre: Pos2, reaches: [f32; 4], colour: Color32) {
    const CORNERS: u32 = 16;
    let corners: Vec<Pos2> = ((0..CORNERS).zip(reaches.into_iter().cycle()))
        .map(|(corner, reach)| centre + Vec2::angled(TAU * corner as f32 / CORNERS as f32) * reach)
        .collect();
    let mut mesh = Mesh::default();
    for (corner, &at) in (0..).zip(&corners) {
        mesh.colored_vertex(at, colour);
        mesh.add_triangle(corner, (corner + 1) % CORNERS, CORNERS);
    }
    mesh.colored_vertex(centre, colour);
    painter.add(mesh);
    painter.add(Shape::closed_line(corners, Stroke::new(1.0, colour)));
}

fn stone(painter: &Painter, gem: Colour, centre: Pos2, radius: f32) {
    let base = colour(gem);
    let (corners, middle) = outline(gem);
    let centre = centre + middle * radius;
    let at = |corner: Vec2, reach: f32| centre + corner * radius * reach;

    let mut mesh = Mesh::default();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let facing = (to - from).normalized().rot90().dot(LIGHT);
        let facet = shade(base, facing * 0.42 - 0.04);
        let table = |corner: Vec2| shade(base, 0.12 + corner.dot(LIGHT) * 0.16);
        let first = mesh.vertices.len() as u32;
        for corner in [at(from, 1.0), at(to, 1.0), at(to, TABLE), at(from, TABLE)] {
            mesh.colored_vertex(corner, facet);
        }
        for corner in [from, to, Vec2::ZERO] {
            mesh.colored_vertex(at(corner, TABLE), table(corner));
        }
        for [a, b, c] in [[0, 1, 2], [0, 2, 3], [4, 5, 6]] {
            mesh.add_triangle(first + a, first + b, first + c);
        }
    }
    painter.add(mesh);

    // A mesh has hard edges; these lines smooth them.
    for &corner in &corners {
        painter.line_segment([at(corner, 1.0), at(corner, TABLE)], Stroke::new(1.0, base));
    }
    for (reach, width, tone) in [(1.0, 0.06, -0.3), (TABLE, 0.035, 0.4)] {
        let points = corners.iter().map(|&corner| at(corner, reach)).collect();
        let stroke = Stroke::new((radius * width).max(1.0), shade(base, tone));
        painter.add(Shape::closed_line(points, stroke));
    }
    glow(
        painter,
        at(LIGHT, 0.3),
        radius * 0.34,
        Color32::from_white_alpha(210),
    );
}
