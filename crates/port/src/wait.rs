//! Waiting for a file, in a way that another thread can end.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

/// Ends the present or the next wait of a port, from another thread.
#[derive(Debug)]
pub struct Waker(UnixStream);

impl Waker {
    /// Ends the wait.
    pub fn wake(&self) {
        // A full socket means that a wake is already waiting.
        let _ = (&self.0).write(&[0]);
    }
}

/// A port's side of its [`Waker`], while it has one.
#[derive(Debug, Default)]
pub(crate) struct Wakes(Option<UnixStream>);

impl Wakes {
    pub(crate) fn waker(&mut self) -> io::Result<Waker> {
        let (waker, woken) = UnixStream::pair()?;
        waker.set_nonblocking(true)?;
        self.0 = Some(woken);
        Ok(Waker(waker))
    }

    /// Returns the events of `file`, which is none if the time ran out or a wake came.
    pub(crate) fn wait_for_input(
        &mut self,
        file: impl AsFd,
        wait: Option<Duration>,
    ) -> io::Result<PollFlags> {
        let Some(mut woken) = self.0.as_ref() else {
            return wait_for(file, PollFlags::IN, wait);
        };
        let files = [
            PollFd::new(&file, PollFlags::IN),
            PollFd::new(woken, PollFlags::IN),
        ];
        let [input, wake] = wait_for_any(files, wait)?;
        if !wake.is_empty() && woken.read(&mut [0; 256])? == 0 {
            self.0 = None;
        }
        Ok(input)
    }
}

/// Returns the events that have come, which is none if the time ran out.
pub(crate) fn wait_for(
    file: impl AsFd,
    events: PollFlags,
    wait: Option<Duration>,
) -> io::Result<PollFlags> {
    wait_for_any([PollFd::new(&file, events)], wait).map(|[events]| events)
}

fn wait_for_any<const N: usize>(
    mut files: [PollFd; N],
    wait: Option<Duration>,
) -> io::Result<[PollFlags; N]> {
    let timeout = wait.and_then(|wait| Timespec::try_from(wait).ok());
    match poll(&mut files, timeout.as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(files.map(|file| file.revents())),
        Err(error) => Err(error.into()),
    }
}
