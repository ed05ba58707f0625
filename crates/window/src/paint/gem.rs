//! Match-3's pieces: six colours, each with a shape of its own, plain or set in a bomb or a star.

use std::array;
use std::f32::consts::{FRAC_PI_2, TAU};

use breadcade_arcade::match3::{Colour, Special};
use eframe::egui::epaint::PathStroke;
use eframe::egui::epaint::tessellator::Path;
use eframe::egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};

use super::light::{glow, rings};
use crate::theme::{self, rgb, shade};

/// Light falls from the upper left.
const LIGHT: Vec2 = vec2(-0.55, -0.83);
/// The flat top's share of the stone.
const TABLE: f32 = 0.56;
/// Enough vertices for most gems, so that their mesh is not moved as it grows.
const VERTICES_EACH: usize = 300;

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

/// Any number of gems as one mesh. As shapes of their own they would take most of a frame's time.
pub(crate) struct Gems {
    mesh: Mesh,
    path: Path,
    /// The width of a pixel, over which an edge is smoothed.
    pixel: f32,
}

impl Gems {
    pub(crate) fn new(painter: &Painter, count: usize) -> Self {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(count * VERTICES_EACH);
        mesh.reserve_triangles(count * VERTICES_EACH * 3 / 2);
        Self {
            mesh,
            path: Path::default(),
            pixel: 1.0 / painter.pixels_per_point(),
        }
    }

    pub(crate) fn add(&mut self, gem: Colour, special: Option<Special>, centre: Pos2, radius: f32) {
        if gem == Colour::Empty {
            return;
        }
        let base = colour(gem);
        let (aura, stone_share) = if special.is_some() {
            (2.1, 0.62)
        } else {
            (1.45, 1.0)
        };
        glow(
            &mut self.mesh,
            centre,
            radius * aura,
            base.gamma_multiply(0.55),
        );
        match special {
            Some(Special::Bomb) => self.bomb(base, centre, radius),
            Some(_) => self.star(base, centre, radius),
            None => {}
        }
        self.stone(gem, centre, radius * stone_share);
    }

    pub(crate) fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }

    /// An iron ball with a burning fuse.
    fn bomb(&mut self, base: Color32, centre: Pos2, radius: f32) {
        let at = |x, y| centre + vec2(x, y) * radius;
        let (spark, iron) = (at(1.02, -1.04), rgb(0x08_090e));
        self.line(&[at(0.7, -0.7), spark], 0.1 * radius, rgb(0xe8_d3a8));
        self.line(
            &[at(0.55, -0.55), at(0.8, -0.8)],
            0.44 * radius,
            theme::MUTED,
        );
        let rim = [
            (radius * 0.88, iron),
            (radius, shade(base, 0.6)),
            (radius + self.pixel * 1.5, Color32::TRANSPARENT),
        ];
        rings(&mut self.mesh, centre, iron, &rim);
        glow(&mut self.mesh, spark, radius * 0.62, rgb(0xff_9a1f));
        self.fan(
            spark,
            &rays(spark, [0.26, 0.08, 0.18, 0.08], radius),
            |_| rgb(0xff_f3b8),
        );
    }

    /// A white flare, whose long rays point along the row and the column that it clears.
    fn star(&mut self, base: Color32, centre: Pos2, radius: f32) {
        let corners = rays(centre, [1.42, 0.74, 1.1, 0.74], radius);
        self.fan(centre, &corners, |_| Color32::WHITE);
        self.line(&corners, self.pixel, Color32::WHITE);
        let (dark, hole) = (shade(base, -0.8), radius * 0.68);
        let edge = [(hole - self.pixel, dark), (hole, Color32::TRANSPARENT)];
        rings(&mut self.mesh, centre, dark, &edge);
    }

    fn stone(&mut self, gem: Colour, centre: Pos2, radius: f32) {
        let base = colour(gem);
        let (corners, middle) = outline(gem);
        let centre = centre + middle * radius;
        let scaled = |reach: f32| -> Vec<Pos2> {
            let at = |&corner: &Vec2| centre + corner * radius * reach;
            corners.iter().map(at).collect()
        };
        let (rim, table) = (scaled(1.0), scaled(TABLE));
        for this in 0..rim.len() {
            let next = (this + 1) % rim.len();
            let facing = (corners[next] - corners[this])
                .normalized()
                .rot90()
                .dot(LIGHT);
            let facet = shade(base, facing * 0.42 - 0.04);
            let first = self.mesh.vertices.len() as u32;
            for corner in [rim[this], rim[next], table[next], table[this]] {
                self.mesh.colored_vertex(corner, facet);
            }
            self.mesh.add_triangle(first, first + 1, first + 2);
            self.mesh.add_triangle(first, first + 2, first + 3);
        }
        self.fan(centre, &table, |corner| {
            shade(
                base,
                0.12 + (corner - centre).dot(LIGHT) / (radius * TABLE).max(1.0) * 0.16,
            )
        });

        // Triangles have hard edges, which lines smooth. Between small facets they would be a blur.
        if radius > 22.0 {
            for (&outer, &inner) in rim.iter().zip(&table) {
                self.line(&[outer, inner], self.pixel, base);
            }
        }
        self.line(&rim, (radius * 0.06).max(self.pixel), shade(base, -0.3));
        self.line(&table, (radius * 0.035).max(self.pixel), shade(base, 0.4));
        let (spot, sheen) = (
            centre + LIGHT * radius * 0.3,
            Color32::from_white_alpha(210),
        );
        glow(&mut self.mesh, spot, radius * 0.34, sheen);
    }

    /// A line between two `points`, or a loop through more.
    fn line(&mut self, points: &[Pos2], width: f32, colour: Color32) {
        let (path, stroke) = (&mut self.path, PathStroke::new(width, colour));
        path.clear();
        if let [from, to] = *points {
            path.add_line_segment([from, to]);
            path.stroke_open(self.pixel, &stroke, &mut self.mesh);
        } else {
            path.add_line_loop(points);
            path.stroke_closed(self.pixel, &stroke, &mut self.mesh);
        }
    }

    /// Fills a shape whose `corners` can all be seen from its `centre`.
    fn fan(&mut self, centre: Pos2, corners: &[Pos2], colour: impl Fn(Pos2) -> Color32) {
        let (hub, count) = (self.mesh.vertices.len() as u32, corners.len() as u32);
        self.mesh.colored_vertex(centre, colour(centre));
        for (corner, &at) in (1..).zip(corners) {
            self.mesh.colored_vertex(at, colour(at));
            (self.mesh).add_triangle(hub, hub + corner, hub + corner % count + 1);
        }
    }
}

/// The corners of eight rays. `reaches` are their shares of `radius` through each quarter turn.
fn rays(centre: Pos2, reaches: [f32; 4], radius: f32) -> [Pos2; 16] {
    array::from_fn(|corner| {
        centre + Vec2::angled(TAU * corner as f32 / 16.0) * reaches[corner % 4] * radius
    })
}
