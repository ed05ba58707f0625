//! Plays Match-3 on the emulated board, for tests and measurements.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use breadcade_match3::wire::{Command, Packet, Request};
use breadcade_match3::{Cell, Name};

use super::{Sent, Stm32};

/// The board's answer to some requests.
#[derive(Debug)]
pub struct Reply {
    /// Its packets.
    pub packets: Vec<Packet>,
    /// From the end of the last request's stop bit to the first start bit of the answer.
    pub delay: Duration,
    /// The share of the time from its first start bit to its last stop bit that bytes took up.
    pub line_use: f64,
}

impl Stm32 {
    /// Sends `requests` back to back and waits for all the answers, which must be whole packets.
    pub fn ask(&mut self, requests: &[Request]) -> Result<Reply> {
        let bytes = requests
            .iter()
            .flat_map(|request| request.to_packet().to_bytes());
        let asked = self.send(&bytes.collect::<Vec<_>>());
        self.run_until_quiet()?;
        let sent = self.take_sent();
        let (first, last) = sent
            .first()
            .zip(sent.last())
            .context("the board is silent")?;
        let busy: Duration = sent.iter().map(|sent| sent.end - sent.start).sum();
        Ok(Reply {
            packets: packets(&sent)?,
            delay: first.start.saturating_sub(asked),
            line_use: busy.div_duration_f64(last.end - first.start),
        })
    }

    /// The board's own hint as a request, unless the game is over.
    pub fn hinted_swap(&mut self) -> Result<Option<Request>> {
        // The end of a Blitz game may be announced before the hint, or after it.
        let packets = self.ask(&[Request::Hint])?.packets;
        let hint = (packets
            .iter()
            .find(|packet| packet.command == Command::HINT))
        .with_context(|| format!("a hint was answered with {packets:?}"))?;
        let [a, b, c, d] = hint.data;
        Ok((Cell::new(a, b).zip(Cell::new(c, d))).map(|(from, to)| Request::Swap(from, to)))
    }

    /// Sets the player's name.
    pub fn set_name(&mut self, name: &str) -> Result<()> {
        let name = Name::from_bytes(name.as_bytes());
        let chunks = (0..).zip(name.chunks());
        let requests: Vec<_> = chunks
            .map(|(chunk, &text)| Request::SetName { chunk, text })
            .collect();
        self.ask(&requests).map(drop)
    }
}

fn packets(sent: &[Sent]) -> Result<Vec<Packet>> {
    let (whole, rest) = sent.as_chunks();
    ensure!(rest.is_empty(), "the board sent part of a packet");
    let packets = whole
        .iter()
        .map(|packet| Packet::from_bytes(packet.map(|sent| sent.byte)));
    packets
        .collect::<Option<_>>()
        .context("the board sent a wrong CRC")
}
