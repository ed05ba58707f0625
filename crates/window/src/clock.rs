//! When things happened. egui's events carry no time, and a frame may come well after them.

use std::time::Duration;

/// The times that the platform has noted since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stamps {
    first_press: Option<Duration>,
    last_release: Option<Duration>,
}

impl Stamps {
    pub(crate) fn note(&mut self, pressed: bool, at: Duration) {
        if pressed {
            self.first_press.get_or_insert(at);
        } else {
            self.last_release = Some(at);
        }
    }
}

/// The time of one frame, and of the input that it brings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) now: Duration,
    pub(crate) stamps: Stamps,
}

impl Clock {
    /// When a press or a release of this frame happened.
    pub(crate) fn date(self, pressed: bool) -> Duration {
        let stamp = if pressed {
            self.stamps.first_press
        } else {
            self.stamps.last_release
        };
        stamp.map_or(self.now, |stamp| stamp.min(self.now))
    }
}
