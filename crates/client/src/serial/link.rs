//! A client's bytes on an open serial port.

use std::time::Duration;

use breadcade_match3::wire::BAUD;

use crate::{Client, PortError};

/// A serial port that carries one [`Client`]'s bytes, and reopens itself after a pulled cable.
#[derive(Debug)]
pub struct Link {
    port: breadcade_port::Link,
    fault: Option<PortError>,
}

impl Link {
    /// Opens a port. `wake` is called, from another thread, whenever [`Link::pump`] has work.
    pub fn open(name: &str, wake: impl Fn() + Send + 'static) -> Result<Self, PortError> {
        let port = breadcade_port::Link::open(name, BAUD, wake)?;
        Ok(Self { port, fault: None })
    }

    /// The port's name.
    pub fn name(&self) -> &str {
        self.port.name()
    }

    /// Why the port is closed at the moment, if it is.
    pub fn fault(&self) -> Option<&PortError> {
        self.fault.as_ref()
    }

    /// Gives `client` what has arrived and sends what it has to say. Call it when woken, after a
    /// request, and at [`Client::wake_at`].
    pub fn pump(&mut self, client: &mut Client, now: Duration) {
        client.follow(now, self.port.news(), &mut self.fault);
        self.port.send(client.take_output());
    }
}
