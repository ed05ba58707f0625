//! The window's work for a frame: the model's update, layout, painting and tessellation. The
//! graphics card's share is left out, so no display is needed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use breadcade_arcade::tour;
use eframe::egui::{Context, Pos2, RawInput, Rect};

use crate::clock::{Clock, Stamps};
use crate::window::{DESIGN_SIZE, Window};

/// The blast, and the fall of 64 new gems through it, at 60 frames a second.
const FRAMES: u32 = 45;
const FRAME: Duration = Duration::from_micros(16_667);
const RUNS: usize = 9;

/// The time that each frame of the blast takes, as the median of several runs.
pub fn time_largest_blast() -> Vec<Duration> {
    let ctx = Context::default();
    let runs: Vec<Vec<Duration>> = (0..RUNS).map(|_| run(&ctx)).collect();
    let median = |frame: usize| {
        let mut times: Vec<Duration> = runs.iter().map(|run| run[frame]).collect();
        times.sort();
        times[RUNS / 2]
    };
    (0..FRAMES as usize).map(median).collect()
}

fn run(ctx: &Context) -> Vec<Duration> {
    let blast = tour::largest_blast();
    let mut window = Window::new(ctx, blast.arcade);
    let frame = |number| {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, DESIGN_SIZE)),
            ..RawInput::default()
        };
        let clock = Clock {
            now: blast.now + FRAME * number,
            stamps: Stamps::default(),
        };
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| window.show(ui, clock));
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        start.elapsed()
    };
    (0..FRAMES).map(frame).collect()
}
