//! A cable between two pseudo-terminals, which counts what it carries and can be made to fail.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    None,
    /// The port goes away once it has carried so many bytes to the board.
    PulledAfter(usize),
    /// It goes away once it has carried these.
    PulledAt(&'static [u8]),
    /// The port stays, but carries no more than so many.
    DeadAfter(usize),
    /// Whenever the board sends `mark`, the byte `gap` bytes after it arrives with bit 0 flipped.
    Flips {
        mark: Vec<u8>,
        gap: usize,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Traffic {
    pub(crate) to_board: Vec<u8>,
    pub(crate) from_board: Vec<u8>,
    /// How often the board spoke after the client.
    pub(crate) round_trips: usize,
    /// What all of the bytes take in 8N1, at the speed that the client had set for each.
    pub(crate) seconds: f64,
    /// When a byte last got through to the board.
    pub(crate) last_sent: Option<Instant>,
}

/// Gives `client` a port that leads to the board on `board_port`, for as long as it runs.
pub(crate) fn through<T>(
    board_port: &str,
    fault: &Fault,
    client: impl FnOnce(&str) -> T,
) -> io::Result<(T, Traffic)> {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
    pty::grantpt(&master)?;
    pty::unlockpt(&master)?;
    let port = pty::ptsname(&master, Vec::new())?;
    let port = port.to_string_lossy();
    // While this is open, a client that closes the port and opens it again causes no hang-up.
    let _held = open_raw(&port)?;
    let board = open_raw(board_port)?;
    let (running, ended) = UnixStream::pair()?;
    thread::scope(|scope| {
        let relay = scope.spawn(|| relay(master.into(), board, ended, fault));
        let outcome = client(&port);
        drop(running);
        Ok((outcome, relay.join().expect("the relay does not panic")?))
    })
}

fn open_raw(port: &str) -> io::Result<File> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let file = rustix::fs::open(port, flags, Mode::empty())?;
    let mut settings = termios::tcgetattr(&file)?;
    settings.make_raw();
    termios::tcsetattr(&file, OptionalActions::Now, &settings)?;
    Ok(file.into())
}

fn relay(
    mut client: File,
    mut board: File,
    ended: UnixStream,
    fault: &Fault,
) -> io::Result<Traffic> {
    let limit = match *fault {
        Fault::PulledAfter(limit) | Fault::DeadAfter(limit) => limit,
        _ => usize::MAX,
    };
    let mut traffic = Traffic::default();
    let (mut baud, mut is_asked) = (0, false);
    let mut buffer = [0; 4096];
    loop {
        let mut files = [
            PollFd::new(&client, PollFlags::IN),
            PollFd::new(&board, PollFlags::IN),
            PollFd::new(&ended, PollFlags::IN),
        ];
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut files, None))?;
        let room = limit - traffic.to_board.len();
        let carried = match files.map(|file| !file.revents().is_empty()) {
            [true, _, _] => {
                let len = client.read(&mut buffer)?.min(room);
                baud = follow_speed(&client, &board)?;
                board.write_all(&buffer[..len])?;
                traffic.to_board.extend(&buffer[..len]);
                traffic.last_sent = (len > 0).then(Instant::now).or(traffic.last_sent);
                is_asked = true;
                len
            }
            [_, _, true] => return Ok(traffic),
            _ => {
                let len = board.read(&mut buffer)?;
                if len == 0 {
                    return Err(io::Error::other("the emulator has ended"));
                }
                for byte in &mut buffer[..len] {
                    let flip = fault.flips_byte_after(&traffic.from_board);
                    traffic.from_board.push(*byte);
                    *byte ^= u8::from(flip);
                }
                if room > 0 {
                    client.write_all(&buffer[..len])?;
                }
                traffic.round_trips += usize::from(std::mem::take(&mut is_asked));
                len
            }
        };
        if baud > 0 {
            traffic.seconds += 10.0 * carried as f64 / f64::from(baud);
        }
        if fault.is_pulled_after(&traffic.to_board) {
            return Ok(traffic);
        }
    }
}

/// Gives the board's port the speed of the client's.
fn follow_speed(client: &File, board: &File) -> io::Result<u32> {
    let baud = termios::tcgetattr(client)?.output_speed();
    let mut settings = termios::tcgetattr(board)?;
    if settings.output_speed() != baud {
        settings.set_speed(baud)?;
        termios::tcsetattr(board, OptionalActions::Now, &settings)?;
    }
    Ok(baud)
}

impl Fault {
    fn is_pulled_after(&self, sent: &[u8]) -> bool {
        match *self {
            Self::PulledAfter(limit) => sent.len() == limit,
            Self::PulledAt(mark) => sent.ends_with(mark),
            _ => false,
        }
    }

    fn flips_byte_after(&self, sent: &[u8]) -> bool {
        matches!(self, Self::Flips { mark, gap }
            if sent[..sent.len().saturating_sub(*gap)].ends_with(mark))
    }
}
