//! A serial port whose wait for bytes another thread can end, so that an idle one need not poll.

use std::sync::Arc;
use std::time::Duration;

use breadcade_port::{PortError, Serial};
use breadcade_prop::Transport;

use crate::order::Wake;

pub(crate) struct Wakeable {
    port: Serial,
    #[cfg(unix)]
    woken: std::os::unix::net::UnixStream,
}

#[cfg(unix)]
impl Wakeable {
    pub(crate) fn new(port: Serial) -> Result<(Self, Wake), PortError> {
        use std::io::Write;

        let pair = std::os::unix::net::UnixStream::pair()
            .and_then(|pair| pair.0.set_nonblocking(true).map(|()| pair));
        let (waker, woken) = pair.map_err(|cause| PortError::Other(cause.to_string()))?;
        // A full socket means that a wake is waiting already.
        let wake = Arc::new(move || _ = (&waker).write(&[0]));
        Ok((Self { port, woken }, wake))
    }

    /// Waits, and says how much longer a read should, if there may be anything to read.
    fn wait(&mut self, wait: Duration) -> Option<Duration> {
        use rustix::event::{PollFd, PollFlags, poll};
        use std::io::Read;

        let mut files = [
            PollFd::new(&self.port, PollFlags::IN),
            PollFd::new(&self.woken, PollFlags::IN),
        ];
        poll(&mut files, wait.try_into().ok().as_ref()).ok()?;
        let [has_input, is_woken] = files.map(|file| !file.revents().is_empty());
        if is_woken {
            let _ = self.woken.read(&mut [0; 256]);
        }
        has_input.then_some(Duration::ZERO)
    }
}

/// Windows cannot wait for a port and for something else, so there the waits are short.
#[cfg(not(unix))]
impl Wakeable {
    pub(crate) fn new(port: Serial) -> Result<(Self, Wake), PortError> {
        Ok((Self { port }, Arc::new(|| {})))
    }

    fn wait(&mut self, wait: Duration) -> Option<Duration> {
        Some(wait.clamp(Duration::from_millis(1), Duration::from_millis(30)))
    }
}

impl Transport for Wakeable {
    fn name(&self) -> &str {
        self.port.name()
    }

    fn send(&mut self, bytes: &[u8]) -> Result<(), PortError> {
        self.port.send(bytes)
    }

    fn receive(&mut self, buffer: &mut [u8], wait: Duration) -> Result<usize, PortError> {
        (self.wait(wait)).map_or(Ok(0), |wait| self.port.receive(buffer, wait))
    }

    fn discard_output(&mut self) {
        self.port.discard_output();
    }
}
