//! `breadcade check`: tells a builder whether a board's wiring is right.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use breadcade_boards::{Board, MATCH3_STM32F0};
use breadcade_client::PortError;
use breadcade_client::serial::Connection;
use breadcade_prop::{BOOT_WAIT, Command, Console, Error, Identity, PropKind};
use breadcade_sim::{Decoder, Mastermind, Program};

use super::console::describe;

/// A console takes twenty questions a second.
const ASK_EVERY: Duration = Duration::from_millis(50);
/// Several, so that a contact which is only loose is seen too.
const IDLE_SAMPLES: usize = 6;
const PRESS_WAIT: Duration = Duration::from_secs(15);
/// Time to read the warning, and then to look at the lock.
const OUTPUT_PAUSE: Duration = Duration::from_secs(3);

const EXAMPLES: &str = "Examples:
  breadcade check --port /dev/ttyUSB0
      The game, its display and its buttons. Keep your hands off the buttons until asked.
  breadcade check --port COM5 --outputs
      Also wins and resets the game, which works the lock.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The board's serial port; see `breadcade ports`
    #[arg(long)]
    port: String,
    /// Also win and reset the game, to try the lock and the LEDs
    #[arg(long)]
    outputs: bool,
}

macro_rules! say {
    ($($words:tt)*) => { writeln!(io::stdout(), $($words)*)? };
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut console = Console::open(&args.port)?;
    let lacks_backpack = Arc::new(AtomicBool::new(false));
    let heard = Arc::clone(&lacks_backpack);
    console.on_event(move |event| {
        if event.kind() == "lcd" {
            heard.store(event.text().starts_with("lcd missing"), Relaxed);
        }
    });
    let prop = match console.greet(BOOT_WAIT) {
        Err(Error::Silent(_)) => {
            drop(console);
            return check_match3(&args.port);
        }
        greeted => greeted?,
    };
    say!("{} answers on {}.", describe(&prop), args.port);
    let mut check = Check {
        console,
        prop,
        faults: 0,
    };
    check.display()?;
    let sound = check.idle_buttons()?;
    if lacks_backpack.load(Relaxed) {
        let (sda, scl) = (check.pin("sda"), check.pin("scl"));
        check.fault(&format!(
            "the display's backpack is missing: look at {sda} (SDA), {scl} (SCL) and its power"
        ))?;
    }
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        sound
            .iter()
            .try_for_each(|button| check.press(button, &sound))?;
    } else if !sound.is_empty() {
        say!("At a terminal, this would now ask for each button.");
    }
    if args.outputs {
        check.outputs()?;
    }
    match check.faults {
        0 => Ok(writeln!(io::stdout(), "No fault found.")?),
        1 => bail!("1 fault found"),
        count => bail!("{count} faults found"),
    }
}

fn check_match3(port: &str) -> Result<()> {
    let pin = |signal| {
        MATCH3_STM32F0
            .pin(signal)
            .map(ToString::to_string)
            .unwrap_or_default()
    };
    let (tx, rx) = (pin("tx"), pin("rx"));
    let board = match Connection::open(port) {
        Err(PortError::Silent(_)) => bail!(
            "no game answers on port {port}: check the board's power and that it has been flashed, \
             and for Match-3 that the adapter's RX goes to {tx}, its TX to {rx} and GND to GND"
        ),
        opened => opened?,
    };
    match board.protocol_version() {
        Some(version) => say!("Match-3, protocol version {version}, answers on {port}."),
        None => say!("Match-3, the classic firmware, answers on {port}."),
    }
    say!("ok     {tx} and {rx} are right, and it has no other wiring");
    Ok(writeln!(io::stdout(), "No fault found.")?)
}

struct Check {
    console: Console,
    prop: Identity,
    faults: usize,
}

impl Check {
    fn fault(&mut self, text: &str) -> Result<()> {
        self.faults += 1;
        Ok(writeln!(io::stdout(), "FAULT  {text}")?)
    }

    /// A prop does not say which chip it is, so this names the pin on each board of its game.
    fn pin(&self, signal: &str) -> String {
        let mut pins = Board::running(self.prop.game.name())
            .filter_map(|board| Some((board.pin(signal)?, board.chip)));
        let usual = pins.next().map(|(pin, _)| pin.to_string());
        pins.fold(usual.unwrap_or_default(), |text, (pin, chip)| {
            format!("{text} ({pin} on an {chip})")
        })
    }

    fn display(&mut self) -> Result<()> {
        let status = self.console.status()?;
        let rows = self.console.screen(&status)?;
        let Some(first) = rows.first() else {
            say!(
                "This firmware cannot tell its display or its buttons: `breadcade flash` updates it."
            );
            return Ok(());
        };
        let edge = "─".repeat(first.chars().count());
        say!(
            "The display should show:\n┌{edge}┐\n│{}│\n└{edge}┘",
            rows.join("│\n│")
        );
        say!("If it does not, turn its contrast, and then look at:");
        let board = Board::running(self.prop.game.name()).next();
        for pin in board.iter().flat_map(|board| board.pins) {
            if pin.leads_to.contains("display") {
                say!("  {} to {}", self.pin(pin.signal), pin.leads_to);
            }
        }
        Ok(())
    }

    /// Returns the buttons that are open, and so worth asking for.
    fn idle_buttons(&mut self) -> Result<Vec<&'static str>> {
        let mut closed = Vec::new();
        for _ in 0..IDLE_SAMPLES {
            closed.extend(self.closed()?);
        }
        if self.prop.is_first_release() {
            return Ok(Vec::new());
        }
        let buttons = match self.prop.game {
            PropKind::Decoder => Decoder::BUTTONS,
            _ => Mastermind::BUTTONS,
        };
        let (stuck, open): (Vec<&str>, _) =
            (buttons.iter()).partition(|&button| closed.iter().any(|name| name == button));
        for button in &stuck {
            self.fault(&format!(
                "button {button} is closed with nobody touching it: look at {}, and turn the button a \
                 quarter if it has four legs",
                self.pin(button)
            ))?;
        }
        if stuck.is_empty() {
            say!("ok     no button is closed");
        }
        Ok(open)
    }

    fn closed(&mut self) -> Result<Vec<String>> {
        let closed = self.console.closed_buttons()?;
        self.pause(ASK_EVERY)?;
        Ok(closed.unwrap_or_default())
    }

    /// Waits until some of `among` are closed, or until none is, and returns those that are.
    fn wait_for(&mut self, among: &[&'static str], is_pressed: bool) -> Result<Vec<&'static str>> {
        let start = Instant::now();
        loop {
            let closed = self.closed()?;
            let mut found = among.to_vec();
            found.retain(|button| closed.iter().any(|name| name == button));
            if found.is_empty() != is_pressed || start.elapsed() > PRESS_WAIT {
                return Ok(found);
            }
        }
    }

    fn press(&mut self, button: &str, among: &[&'static str]) -> Result<()> {
        say!("Press button {button} for a moment.");
        let closed = self.wait_for(among, true)?;
        let pin = self.pin(button);
        match closed[..] {
            [] => self.fault(&format!(
                "button {button} did not close: look at {pin}, and its wire to GND"
            ))?,
            [only] if only == button => say!("ok     button {button} closed, on {pin}"),
            _ => {
                let found: Vec<_> = (closed
                    .iter()
                    .map(|name| format!("{name}, on {}", self.pin(name))))
                .collect();
                let found = found.join(", and ");
                self.fault(&format!(
                    "button {button} closed {found}: it belongs on {pin} alone"
                ))?;
            }
        }
        self.wait_for(among, false).map(drop)
    }

    fn outputs(&mut self) -> Result<()> {
        let status = self.console.status()?;
        if status.get("state").is_none() {
            return self
                .fault("this firmware has no solved output to try: `breadcade flash` updates it");
        }
        say!(
            "Warning: this wins and resets the game, so the lock will open and shut. Ctrl-C stops it."
        );
        if io::stdout().is_terminal() {
            self.pause(OUTPUT_PAUSE)?;
        }
        let (active, idle) = match status.get("output") {
            Some("low") => ("low", "high"),
            _ => ("high", "low"),
        };
        let pin = self.pin("solved");
        let leds = match self.prop.game {
            PropKind::Decoder => String::new(),
            _ => format!(", and the LEDs on {} green", self.pin("leds")),
        };
        for (command, is_won, sight) in [
            (
                "solve",
                true,
                format!("{pin} should be {active} and the lock open{leds}"),
            ),
            (
                "reset",
                false,
                format!("{pin} should be {idle} and the lock shut"),
            ),
        ] {
            match self.try_output(command, is_won, &sight) {
                Err(error) if matches!(error.downcast_ref(), Some(Error::Restarted(_))) => {
                    self.fault(&format!(
                        "the board restarted at `{command}`: the lock on {pin} needs its own supply and a diode"
                    ))?;
                    self.console.greet(BOOT_WAIT)?;
                }
                tried => tried?,
            }
        }
        Ok(())
    }

    fn try_output(&mut self, command: &str, is_won: bool, sight: &str) -> Result<()> {
        let reply = self.console.ask(&Command::parse(command)?)?;
        if self.console.status()?.is_won() != is_won {
            return self.fault(&format!("`{command}` had no effect: {reply}"));
        }
        say!("After `{command}`, {sight}.");
        self.pause(if is_won { OUTPUT_PAUSE } else { ASK_EVERY })
    }

    fn pause(&mut self, length: Duration) -> Result<()> {
        let start = Instant::now();
        while let Some(rest) = length.checked_sub(start.elapsed()) {
            self.console.listen(rest)?;
        }
        Ok(())
    }
}
