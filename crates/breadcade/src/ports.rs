//! `breadcade ports`, and asking the board on a port a question from the command line.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Context;
use breadcade_client::serial::{self, Link};
use breadcade_client::{Client, Dialect, Event, PortError, Request};

const EXAMPLES: &str = "No port is opened. A likely board is a USB serial adapter of a usual make.

Examples:
  breadcade ports
  breadcade play match3 --port /dev/ttyUSB0
      Plays on one of them.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {}

pub(crate) fn run(Args {}: Args) -> anyhow::Result<()> {
    let ports = serial::ports().context("cannot list the serial ports")?;
    if ports.is_empty() {
        let advice = "a Discovery board has none of its own, so plug in its 3.3 V USB adapter";
        writeln!(io::stderr(), "No serial ports found: {advice}.")?;
    }
    let width = ports.iter().map(|port| port.name.len()).max().unwrap_or(0);
    for port in ports {
        let mark = if port.likely_board {
            "  [likely board]"
        } else {
            ""
        };
        writeln!(
            io::stdout(),
            "{:width$}  {}{mark}",
            port.name,
            port.description
        )?;
    }
    Ok(())
}

/// A Match-3 board that has answered on a serial port.
pub(crate) struct RealBoard {
    pub(crate) dialect: Dialect,
    client: Client,
    link: Link,
    woken: Receiver<()>,
    started: Instant,
}

impl RealBoard {
    pub(crate) fn find(port: &str) -> Result<Self, PortError> {
        let (wake, woken) = mpsc::sync_channel(1);
        let mut board = Self {
            dialect: Dialect::Breadcade,
            client: Client::new(),
            // A full channel means that a wake is already waiting.
            link: Link::open(port, move || _ = wake.try_send(()))?,
            woken,
            started: Instant::now(),
        };
        board.dialect = board.wait_for(|event| match event {
            Event::Connected(dialect) => Some(dialect),
            _ => None,
        })?;
        Ok(board)
    }

    /// Makes a request, and waits for the event that `pick` takes.
    pub(crate) fn ask<T>(
        &mut self,
        request: Request,
        pick: impl Fn(Event) -> Option<T>,
    ) -> Result<T, PortError> {
        self.client.request(request);
        self.wait_for(pick)
    }

    fn wait_for<T>(&mut self, pick: impl Fn(Event) -> Option<T>) -> Result<T, PortError> {
        loop {
            self.link.pump(&mut self.client, self.started.elapsed());
            while let Some(event) = self.client.next_event() {
                if matches!(event, Event::Silent | Event::Lost) {
                    let silent = PortError::Silent(self.link.name().to_owned());
                    return Err(self.link.fault().cloned().unwrap_or(silent));
                }
                if let Some(picked) = pick(event) {
                    return Ok(picked);
                }
            }
            let wake_at = self.client.wake_at().unwrap_or(Duration::MAX);
            _ = (self.woken).recv_timeout(wake_at.saturating_sub(self.started.elapsed()));
        }
    }
}
