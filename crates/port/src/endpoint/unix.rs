//! Standard input and output where `poll` exists. One thread does it all, so a round trip costs
//! two context switches and no more.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::PollFlags;

use super::{Endpoint, Peer, READ_LEN};
use crate::wait::wait_for;

/// Standard input and output.
pub fn stdio() -> io::Result<impl Endpoint> {
    // As plain files, because `Stdout` would cut a packet in two at each byte 0x0A.
    Ok(Stdio {
        input: io::stdin().as_fd().try_clone_to_owned()?.into(),
        output: io::stdout().as_fd().try_clone_to_owned()?.into(),
    })
}

/// Whether standard input is a terminal whose shell runs this process as a background job.
pub fn is_in_background() -> bool {
    let foreground = rustix::termios::tcgetpgrp(io::stdin());
    foreground.is_ok_and(|group| group != rustix::process::getpgrp())
}

struct Stdio {
    input: File,
    output: File,
}

impl Endpoint for Stdio {
    fn receive(&mut self, wait: Option<Duration>, received: &mut Vec<u8>) -> io::Result<Peer> {
        let ready = !wait_for(&self.input, PollFlags::IN, wait)?.is_empty();
        Ok(
            match ready && read_some(&self.input, received)? == Some(0) {
                true => Peer::Finished,
                false => Peer::Present,
            },
        )
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        write_all(&self.output, bytes)
    }
}

/// Reads once. Returns how many bytes came, or nothing if it has to be tried again.
pub(super) fn read_some(mut file: &File, received: &mut Vec<u8>) -> io::Result<Option<usize>> {
    let mut buffer = [0; READ_LEN];
    match file.read(&mut buffer) {
        Ok(len) => {
            received.extend_from_slice(&buffer[..len]);
            Ok(Some(len))
        }
        Err(error) if is_passing(&error) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Works on a file that does not block, too. A reader that hangs up is a broken pipe.
pub(super) fn write_all(mut file: &File, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match file.write(bytes) {
            Ok(len) => bytes = &bytes[len..],
            Err(error) if !is_passing(&error) => return Err(error),
            Err(_) if wait_for(file, PollFlags::OUT, None)?.contains(PollFlags::HUP) => {
                return Err(ErrorKind::BrokenPipe.into());
            }
            Err(_) => {}
        }
    }
    Ok(())
}

pub(super) fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
