//! Light that fades out, as meshes whose corners differ in colour.

use std::array;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use eframe::egui::{Color32, Mesh, Painter, Pos2, Vec2};

const SPOKES: usize = 24;

static DIRECTIONS: LazyLock<[Vec2; SPOKES]> =
    LazyLock::new(|| array::from_fn(|spoke| Vec2::angled(TAU * spoke as f32 / SPOKES as f32)));

/// Light that is `colour` at `centre` and has faded away at `radius`.
pub(super) fn glow(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let stop = |reach: f32| (radius * reach, colour.gamma_multiply((1.0 - reach).powi(2)));
    rings(painter, centre, &[0.0, 0.35, 0.7, 1.0].map(stop));
}

/// Circles around `centre`, each a radius and a colour, that blend into each other.
pub(super) fn rings(painter: &Painter, centre: Pos2, stops: &[(f32, Color32)]) {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(stops.len() * SPOKES);
    mesh.reserve_triangles(stops.len() * SPOKES * 2);
    for &(radius, colour) in stops {
        for &direction in &*DIRECTIONS {
            mesh.colored_vertex(centre + direction * radius, colour);
        }
    }
    let around = SPOKES as u32;
    for this in around..mesh.vertices.len() as u32 {
        let next = this - this % around + (this + 1) % around;
        mesh.add_triangle(this, next, this - around);
        mesh.add_triangle(next, next - around, this - around);
    }
    painter.add(mesh);
}

/// A ray that is `colour` along the line between its `ends`, and has faded away `width` beside it.
pub(super) fn beam(painter: &Painter, ends: [Pos2; 2], width: f32, colour: Color32) {
    let side = (ends[1] - ends[0]).normalized().rot90() * width;
    let mut mesh = Mesh::default();
    for end in ends {
        mesh.colored_vertex(end - side, Color32::TRANSPARENT);
        mesh.colored_vertex(end, colour);
        mesh.colored_vertex(end + side, Color32::TRANSPARENT);
    }
    mesh.indices = vec![0, 1, 3, 1, 3, 4, 1, 2, 4, 2, 4, 5];
    painter.add(mesh);
}
