//! Light that fades out, as triangles whose corners differ in colour. A frame can have hundreds of
//! lights, so each is added to a mesh that it shares.

use std::array;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use eframe::egui::{Color32, Mesh, Pos2, Shape, Vec2};

const SPOKES: usize = 32;

static DIRECTIONS: LazyLock<[Vec2; SPOKES]> =
    LazyLock::new(|| array::from_fn(|spoke| Vec2::angled(TAU * spoke as f32 / SPOKES as f32)));

/// Light that is `colour` at `centre` and has faded away at `radius`.
pub(super) fn glow(mesh: &mut Mesh, centre: Pos2, radius: f32, colour: Color32) {
    let stops = [
        (radius * 0.5, colour.gamma_multiply(0.22)),
        (radius, Color32::TRANSPARENT),
    ];
    // So soft an edge hides its corners.
    let stride = if radius < 60.0 { 4 } else { 2 };
    disc(mesh, centre, colour, &stops, stride);
}

/// One [`glow`] by itself.
pub(super) fn lone_glow(centre: Pos2, radius: f32, colour: Color32) -> Shape {
    let mut mesh = Mesh::default();
    glow(&mut mesh, centre, radius, colour);
    mesh.into()
}

/// Circles around `centre`, each a radius and a colour, that blend into each other.
pub(super) fn rings(mesh: &mut Mesh, centre: Pos2, middle: Color32, stops: &[(f32, Color32)]) {
    disc(mesh, centre, middle, stops, 1);
}

/// Has a corner at one in every `stride` of the spokes.
fn disc(mesh: &mut Mesh, centre: Pos2, middle: Color32, stops: &[(f32, Color32)], stride: usize) {
    let (hub, around) = (mesh.vertices.len() as u32, (SPOKES / stride) as u32);
    mesh.reserve_vertices(1 + stops.len() * SPOKES / stride);
    mesh.reserve_triangles(2 * stops.len() * SPOKES / stride);
    mesh.colored_vertex(centre, middle);
    let directions = &*DIRECTIONS;
    for &(radius, colour) in stops {
        let first = mesh.vertices.len() as u32;
        for spoke in 0..around {
            mesh.colored_vertex(
                centre + directions[spoke as usize * stride] * radius,
                colour,
            );
            let (this, next) = (first + spoke, first + (spoke + 1) % around);
            if first == hub + 1 {
                mesh.add_triangle(this, next, hub);
            } else {
                mesh.add_triangle(this, next, this - around);
                mesh.add_triangle(next, next - around, this - around);
            }
        }
    }
}

/// A ray that is `colour` along the line between its `ends`, and has faded away `width` beside it.
pub(super) fn beam(mesh: &mut Mesh, ends: [Pos2; 2], width: f32, colour: Color32) {
    let side = (ends[1] - ends[0]).normalized().rot90() * width;
    let first = mesh.vertices.len() as u32;
    for end in ends {
        mesh.colored_vertex(end - side, Color32::TRANSPARENT);
        mesh.colored_vertex(end, colour);
        mesh.colored_vertex(end + side, Color32::TRANSPARENT);
    }
    for corner in [first, first + 1] {
        mesh.add_triangle(corner, corner + 1, corner + 3);
        mesh.add_triangle(corner + 1, corner + 3, corner + 4);
    }
}
