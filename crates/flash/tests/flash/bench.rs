//! Runs a job against a model, in virtual time, and makes images to flash.

use std::collections::VecDeque;
use std::time::Duration;

use breadcade_flash::{Error, Job, Step};
use breadcade_kit::random::Rng;

/// The board's end of the cable.
pub(crate) trait Peer {
    fn open(&mut self, _baud: u32, _even_parity: bool) {}
    fn dtr_asserted(&mut self) {}
    fn answer(&mut self, byte: u8) -> Vec<u8>;
}

impl<F: FnMut(u8) -> Vec<u8>> Peer for F {
    fn answer(&mut self, byte: u8) -> Vec<u8> {
        self(byte)
    }
}

pub(crate) struct Run {
    pub(crate) outcome: Result<Vec<u8>, Error>,
    pub(crate) sent: usize,
    pub(crate) waited: Duration,
    pub(crate) warnings: Vec<&'static str>,
}

pub(crate) fn run(job: Result<Job, Error>, peer: &mut impl Peer) -> Run {
    run_with_cut(job, peer, usize::MAX)
}

/// Pulls the cable once it has carried `cut` bytes to the board.
pub(crate) fn run_with_cut(job: Result<Job, Error>, peer: &mut impl Peer, cut: usize) -> Run {
    let mut job = job.unwrap();
    let (mut arrived, mut received) = (VecDeque::new(), Vec::new());
    let (mut sent, mut waited, mut warnings) = (0, Duration::ZERO, Vec::new());
    loop {
        match job.next(&std::mem::take(&mut received)) {
            Step::Open { baud, even_parity } if sent < cut => peer.open(baud, even_parity),
            Step::Signals(true) if sent < cut => peer.dtr_asserted(),
            Step::Pause(time) => waited += time,
            Step::Discard => arrived.clear(),
            Step::Send(bytes) => {
                for &byte in bytes.iter().take(cut - sent) {
                    arrived.extend(peer.answer(byte));
                    sent += 1;
                }
            }
            Step::Receive { len, within } => {
                received = arrived.drain(..len.min(arrived.len())).collect();
                if received.len() < len {
                    waited += within;
                }
            }
            Step::Progress(progress) => assert!(progress.done <= progress.total),
            Step::Warning(warning) => warnings.push(warning),
            Step::Done(outcome) => {
                return Run {
                    outcome,
                    sent,
                    waited,
                    warnings,
                };
            }
            _ => {}
        }
    }
}

pub(crate) const LIMIT: Duration = Duration::from_secs(10);

pub(crate) fn noise(seed: u32, len: usize) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    (0..len).map(|_| rng.bits() as u8).collect()
}

/// Noise after a jump to its second vector.
pub(crate) fn uno_program(seed: u32, len: usize) -> Vec<u8> {
    [vec![0x0C, 0x94, 2, 0], noise(seed, len - 5), vec![0]].concat()
}

/// Noise after a stack pointer and a reset vector.
pub(crate) fn stm32_program(seed: u32, len: usize) -> Vec<u8> {
    let vectors = [0x2000_2000_u32, 0x0800_0009].map(u32::to_le_bytes);
    [vectors.concat(), noise(seed, len - 9), vec![0]].concat()
}
