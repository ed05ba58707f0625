//! An open serial port: as bytes for any game, and as a link for Match-3's client.

use std::time::Duration;

use breadcade_client::{Client, PortError};
use breadcade_port::News;

/// An open serial port, whatever game is at its other end. It reopens itself after a pulled cable.
pub trait Cable {
    /// Queues bytes to be sent. They are dropped if the port is down.
    fn send(&mut self, bytes: Vec<u8>);

    /// What has happened since the last call, oldest first. Never waits.
    fn news(&mut self) -> Vec<News>;

    /// Sleeps for at most `longest`, so that an answer can arrive, and returns the time that has
    /// passed. `None` where nothing may wait, as in a browser.
    fn wait(&mut self, _longest: Duration) -> Option<Duration> {
        None
    }
}

/// An open serial port with a Match-3 board at its other end.
pub trait Link {
    /// Gives `client` what has arrived, sends what it has to say, and tells it when the cable is
    /// pulled or back. Never waits.
    fn pump(&mut self, client: &mut Client, now: Duration);

    /// Why the port is closed at the moment, if it is.
    fn fault(&self) -> Option<PortError>;

    /// As [`Cable::wait`].
    fn wait(&mut self, _longest: Duration) -> Option<Duration> {
        None
    }
}

/// A [`Link`] over any [`Cable`].
pub(crate) struct CableLink {
    pub(crate) cable: Box<dyn Cable>,
    pub(crate) fault: Option<PortError>,
}

impl Link for CableLink {
    fn pump(&mut self, client: &mut Client, now: Duration) {
        client.follow(now, self.cable.news(), &mut self.fault);
        self.cable.send(client.take_output());
    }

    fn fault(&self) -> Option<PortError> {
        self.fault.clone()
    }

    fn wait(&mut self, longest: Duration) -> Option<Duration> {
        self.cable.wait(longest)
    }
}
