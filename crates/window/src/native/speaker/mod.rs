//! The computer's sound output. It is open only while there is something to hear, and a computer
//! without one is simply silent.

#[cfg(target_os = "linux")]
mod alsa;
mod mixer;
#[cfg(any(target_os = "macos", windows))]
mod system;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use crate::sound::Tune;

/// A device that hangs is owed no more than this many tunes.
const BACKLOG: usize = 8;

pub(super) struct Speaker(SyncSender<Tune>);

impl Speaker {
    pub(super) fn new() -> Self {
        let (sender, tunes) = mpsc::sync_channel(BACKLOG);
        // Opening a device can take longer than a frame.
        let thread = thread::Builder::new().name("sound".to_owned());
        _ = thread.spawn(move || serve(&tunes));
        Self(sender)
    }

    pub(super) fn play(&self, tune: Tune) {
        _ = self.0.try_send(tune);
    }
}

/// Each sound after a silence tries the device afresh, as one may have been plugged in meanwhile.
fn serve(tunes: &Receiver<Tune>) {
    for first in tunes {
        cfg_select! {
            target_os = "linux" => alsa::play(c"default", &first, tunes),
            any(target_os = "macos", windows) => system::play(&first, tunes),
            _ => drop(first),
        };
    }
}
