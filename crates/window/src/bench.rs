//! The window's work for a frame: the model's update, layout, painting and tessellation. The
//! graphics card's share is left out, so no display is needed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use breadcade_arcade::{Locale, tour};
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
    let runs = [(); RUNS].map(|()| run(&ctx, tour::largest_blast()));
    let frame = |frame| median(runs.iter().map(|run| run[frame]).collect());
    (0..FRAMES as usize).map(frame).collect()
}

/// The median frame of the screen that takes longest, while a screen reader listens.
pub fn time_slowest_screen() -> Duration {
    let ctx = Context::default();
    ctx.enable_accesskit();
    let screens = tour::stops(Locale::English).map(|stop| median(run(&ctx, stop)));
    screens.max().unwrap_or_default()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn run(ctx: &Context, stop: tour::Stop) -> Vec<Duration> {
    let mut window = Window::new(ctx, stop.arcade);
    let frame = |number| {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, DESIGN_SIZE)),
            ..RawInput::default()
        };
        let clock = Clock {
            now: stop.now + FRAME * number,
            stamps: Stamps::default(),
        };
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| _ = window.show(ui, clock));
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        start.elapsed()
    };
    (0..FRAMES).map(frame).collect()
}
