//! Standard input and output where a read cannot time out, so a thread has to do the reading.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::{Endpoint, Peer, READ_LEN};

/// How far the thread reads ahead, so that the rest of a packet is there when the board wants it.
const READS_AHEAD: usize = 16;

/// Standard input and output.
#[cfg(not(unix))]
pub fn stdio() -> io::Result<impl Endpoint> {
    use std::os::windows::io::AsHandle;

    // `Stdout` would cut a packet in two at each byte 0x0A.
    let output = std::fs::File::from(io::stdout().as_handle().try_clone_to_owned()?);
    Ok(Threaded::new(io::stdin(), output))
}

struct Threaded<W> {
    reads: Receiver<io::Result<Vec<u8>>>,
    output: W,
}

impl<W> Threaded<W> {
    fn new(mut input: impl Read + Send + 'static, output: W) -> Self {
        let (sender, reads) = mpsc::sync_channel(READS_AHEAD);
        thread::spawn(move || {
            let mut buffer = [0; READ_LEN];
            loop {
                let read = match input.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|len| buffer[..len].to_vec()),
                };
                if sender.send(read).is_err() {
                    return;
                }
            }
        });
        Self { reads, output }
    }
}

impl<W: Write> Endpoint for Threaded<W> {
    fn receive(&mut self, wait: Option<Duration>, received: &mut Vec<u8>) -> io::Result<Peer> {
        match self.reads.recv_timeout(wait.unwrap_or(Duration::MAX)) {
            Ok(read) => received.extend(read?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(Peer::Finished),
        }
        Ok(Peer::Present)
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.write_all(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_tells_silence_from_bytes_and_from_the_end() -> io::Result<()> {
        let (input, mut client) = io::pipe()?;
        let mut line = Threaded::new(input, Vec::new());
        let mut received = Vec::new();

        let moment = Some(Duration::from_millis(1));
        assert_eq!(line.receive(moment, &mut received)?, Peer::Present);
        assert_eq!(received, b"");

        client.write_all(b"hello")?;
        drop(client);
        assert_eq!(line.receive(None, &mut received)?, Peer::Present);
        assert_eq!(line.receive(None, &mut received)?, Peer::Finished);
        line.send(&received)?;
        assert_eq!(line.output, b"hello");
        Ok(())
    }
}
