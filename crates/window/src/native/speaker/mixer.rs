//! Sounds that overlap, as one stream of samples.

use std::collections::VecDeque;
use std::time::Duration;

use crate::sound::{self, Note};

/// A device stays open through this much silence, so that one move's sounds do not each wait for it.
pub(super) const LINGER: Duration = Duration::from_secs(2);

pub(super) struct Mixer {
    rate: u32,
    coming: VecDeque<f32>,
}

impl Mixer {
    pub(super) fn new(rate: u32) -> Self {
        let coming = VecDeque::new();
        Self { rate, coming }
    }

    /// Starts `tune` with the next sample. Returns how long it is until all has died away.
    pub(super) fn add(&mut self, tune: &[Note]) -> Duration {
        let samples = sound::render(tune, self.rate);
        (self.coming).resize(self.coming.len().max(samples.len()), 0.0);
        for (sum, sample) in self.coming.iter_mut().zip(samples) {
            *sum += sample;
        }
        Duration::from_secs(self.coming.len() as u64) / self.rate
    }

    /// The next sample. However many sounds meet in it, it is rounded off and never clipped.
    pub(super) fn next_sample(&mut self) -> f32 {
        self.coming.pop_front().map_or(0.0, f32::tanh)
    }
}
