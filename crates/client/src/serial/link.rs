//! An open serial port, served by a thread of its own.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use breadcade_match3::wire::BAUD;
use serialport::{ClearBuffer, SerialPort};

use crate::{Client, PortError};

/// On Windows a read holds up a write on the same port, so one thread does both, in short reads.
const READ_TIMEOUT: Duration = Duration::from_millis(4);
/// How often an idle port is checked for a pulled cable, and a missing one for its return.
const CHECK_EVERY: Duration = Duration::from_millis(500);
/// Reads that may wait for [`Link::pump`]; a flood then stays in the system's buffer.
const BACKLOG: usize = 1024;

enum News {
    Bytes(Vec<u8>),
    Down(PortError),
    Up,
}

/// A serial port that carries one [`Client`]'s bytes, and reopens itself after a pulled cable.
#[derive(Debug)]
pub struct Link {
    name: String,
    fault: Option<PortError>,
    // Fields drop in this order: the closed channels end the thread before it is waited for.
    outgoing: Sender<Vec<u8>>,
    news: Receiver<News>,
    _worker: JoinOnDrop,
}

impl Link {
    /// Opens a port. `wake` is called, from another thread, whenever [`Link::pump`] has work.
    pub fn open(name: &str, wake: impl Fn() + Send + 'static) -> Result<Self, PortError> {
        let port = open_port(name)?;
        let (outgoing, to_send) = mpsc::channel();
        let (tell, news) = mpsc::sync_channel(BACKLOG);
        let worker = Worker {
            name: name.to_owned(),
            to_send,
            tell,
            wake,
        };
        let worker = thread::Builder::new()
            .spawn(move || worker.run(port))
            .map_err(|error| unusable(name, &error))?;
        Ok(Self {
            name: name.to_owned(),
            fault: None,
            outgoing,
            news,
            _worker: JoinOnDrop(Some(worker)),
        })
    }

    /// The port's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why the port is closed at the moment, if it is.
    pub fn fault(&self) -> Option<&PortError> {
        self.fault.as_ref()
    }

    /// Gives `client` what has arrived and sends what it has to say. Call it when woken, after a
    /// request, and at [`Client::wake_at`].
    pub fn pump(&mut self, client: &mut Client, now: Duration) {
        let mut received = Vec::new();
        for news in self.news.try_iter().take(BACKLOG) {
            match news {
                News::Bytes(bytes) => received.extend(bytes),
                News::Down(fault) => {
                    client.update(now, &std::mem::take(&mut received));
                    client.set_plugged(false);
                    client.update(now, &[]);
                    self.fault = Some(fault);
                }
                News::Up => {
                    client.set_plugged(true);
                    self.fault = None;
                }
            }
        }
        client.update(now, &received);
        let output = client.take_output();
        if !output.is_empty() {
            // The thread outlives this sender, so the channel is open.
            let _ = self.outgoing.send(output);
        }
    }
}

/// Waits for the thread, so that the port is free again as soon as its link is dropped.
#[derive(Debug)]
struct JoinOnDrop(Option<JoinHandle<Result<(), Dropped>>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            let _ = thread.join();
        }
    }
}

/// The [`Link`] is gone.
#[derive(Debug)]
struct Dropped;

struct Worker<W> {
    name: String,
    to_send: Receiver<Vec<u8>>,
    tell: SyncSender<News>,
    wake: W,
}

impl<W: Fn()> Worker<W> {
    fn run(self, mut port: Box<dyn SerialPort>) -> Result<(), Dropped> {
        loop {
            self.serve(port)?;
            self.report(News::Down(PortError::Unplugged(self.name.clone())))?;
            port = self.reopen()?;
            self.report(News::Up)?;
        }
    }

    /// Carries bytes both ways until the port fails.
    fn serve(&self, mut port: Box<dyn SerialPort>) -> Result<(), Dropped> {
        let mut buffer = [0; 1024];
        let mut last_traffic = Instant::now();
        loop {
            // A board speaks only when asked, so the longer it is quiet, the less closely it is heard.
            let doze = (last_traffic.elapsed() / 8).min(CHECK_EVERY);
            if let Some(bytes) = self.outgoing(doze)? {
                last_traffic = Instant::now();
                // A write that timed out is a lost request, which the client repeats.
                if port.write_all(&bytes).is_err_and(|error| is_fatal(&error)) {
                    return Ok(());
                }
            }
            match port.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(count) => {
                    last_traffic = Instant::now();
                    self.report(News::Bytes(buffer[..count].to_vec()))?;
                }
                Err(error) if is_fatal(&error) => return Ok(()),
                Err(_) => {}
            }
        }
    }

    fn reopen(&self) -> Result<Box<dyn SerialPort>, Dropped> {
        loop {
            if self.outgoing(CHECK_EVERY)?.is_some() {
                continue;
            }
            match open_port(&self.name) {
                Ok(port) => return Ok(port),
                Err(PortError::Missing(_)) => {}
                Err(fault) => self.report(News::Down(fault))?,
            }
        }
    }

    fn outgoing(&self, patience: Duration) -> Result<Option<Vec<u8>>, Dropped> {
        match self.to_send.recv_timeout(patience) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Dropped),
        }
    }

    fn report(&self, news: News) -> Result<(), Dropped> {
        self.tell.send(news).map_err(|_| Dropped)?;
        (self.wake)();
        Ok(())
    }
}

fn is_fatal(error: &io::Error) -> bool {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock, WriteZero};
    !matches!(
        error.kind(),
        TimedOut | Interrupted | WouldBlock | WriteZero
    )
}

fn open_port(name: &str) -> Result<Box<dyn SerialPort>, PortError> {
    let port = serialport::new(name, BAUD)
        .timeout(READ_TIMEOUT)
        .open()
        .map_err(|error| explain(name, &error))?;
    // The client skips stale bytes anyway; this only saves it the time.
    let _ = port.clear(ClearBuffer::Input);
    Ok(port)
}

fn explain(name: &str, error: &serialport::Error) -> PortError {
    use serialport::ErrorKind::{Io, NoDevice};
    let port = name.to_owned();
    match error.kind() {
        Io(ErrorKind::NotFound) => PortError::Missing(port),
        Io(ErrorKind::PermissionDenied) => PortError::Forbidden(port),
        // Windows gives this one kind for a missing port and for a busy one.
        NoDevice if cfg!(windows) && !is_listed(name) => PortError::Missing(port),
        NoDevice => PortError::Busy(port),
        _ => unusable(name, error),
    }
}

fn is_listed(name: &str) -> bool {
    let name = name.trim_start_matches(r"\\.\");
    super::ports().is_ok_and(|ports| ports.iter().any(|p| p.name.eq_ignore_ascii_case(name)))
}

fn unusable(name: &str, cause: &dyn std::error::Error) -> PortError {
    PortError::Unusable {
        port: name.to_owned(),
        cause: cause.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // A test run as root cannot be refused a file, so this one starts from the error.
    #[test]
    fn a_forbidden_port_is_named_with_the_group_to_join() {
        let error = io::Error::from(ErrorKind::PermissionDenied).into();
        let message = explain("/dev/ttyUSB0", &error).to_string();
        assert!(message.contains("/dev/ttyUSB0") && message.contains("dialout"));
    }
}
