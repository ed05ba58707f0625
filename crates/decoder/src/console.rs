//! The game master's console: what a line means, and what is said back.

use breadcade_kit::console::{Line, Outbox};
use breadcade_kit::text;
use breadcade_kit::text::{Text, Write};
use embedded_storage::nor_flash::NorFlash;

use crate::code::Code;
use crate::journal::{Journal, StoreError};
use crate::level::Level;
use crate::prop::{Order, Prop, State};
use crate::settings::Language;

/// Records kept free in a round for `lock off` and the win, so that neither waits for an erase.
const RESERVED_RECORDS: usize = 2;

const HELP: Text = text!(
    "ok help, status, code DIGITS|random, level easy|medium|hard|extra, lang en|pl, \
     lock on|off, start, reset, solve"
);

/// What a command can read and change.
pub(crate) struct Console<'a, F> {
    pub(crate) prop: &'a mut Prop,
    pub(crate) journal: &'a mut Journal,
    pub(crate) flash: &'a mut F,
}

impl<F: NorFlash> Console<'_, F> {
    /// Writes the one line of reply, and returns the order that was carried out, if any.
    pub(crate) fn answer<const N: usize>(
        &mut self,
        line: Result<Line<'_>, Text>,
        out: &mut Outbox<N>,
    ) -> Option<Order> {
        let done = line.and_then(|line| {
            match parse(line)? {
                Command::Help => out.text(HELP),
                Command::Status => write_status(self.prop, out),
                Command::Order(order) => {
                    self.obey(order)?;
                    out.confirm(line);
                    return Ok(Some(order));
                }
            }
            Ok(None)
        });
        if let Err(cause) = done {
            out.refuse(cause);
        }
        out.end_line();
        done.ok()?
    }

    /// An order takes effect only once its result is stored.
    fn obey(&mut self, order: Order) -> Result<(), Text> {
        let mut next = self.prop.clone();
        next.obey(order);
        if next.state.is_running()
            && next.settings.language != self.prop.settings.language
            && self.journal.room() <= RESERVED_RECORDS
        {
            return Err(text!("too many changes in one round; wait until it ends"));
        }
        self.journal
            .write(self.flash, next.stored().encode())
            .map_err(cause)?;
        *self.prop = next;
        Ok(())
    }
}

enum Command {
    Help,
    Status,
    Order(Order),
}

/// The command on a line, or the cause of refusing it.
fn parse(Line { verb, argument }: Line<'_>) -> Result<Command, Text> {
    let alone = |command| match argument {
        b"" => Ok(command),
        _ => Err(text!("that command takes no value")),
    };
    let order = match (verb, argument) {
        (b"help", _) => return alone(Command::Help),
        (b"status", _) => return alone(Command::Status),
        (b"start", _) => return alone(Command::Order(Order::Start)),
        (b"reset", _) => return alone(Command::Order(Order::Reset)),
        (b"solve", _) => return alone(Command::Order(Order::Solve)),
        (b"code", b"random") => Ok(Order::Code(None)),
        (b"code", _) => Code::parse(argument)
            .map(|code| Order::Code(Some(code)))
            .ok_or(text!("code takes 3 to 10 digits, or random")),
        (b"level", _) => Level::ALL
            .into_iter()
            .find(|level| level.name().is(argument))
            .map(Order::Level)
            .ok_or(text!("level takes easy, medium, hard or extra")),
        (b"lang", _) => Language::ALL
            .into_iter()
            .find(|language| language.name().is(argument))
            .map(Order::Language)
            .ok_or(text!("lang takes en or pl")),
        (b"lock", b"on" | b"off") => Ok(Order::Lock(argument == b"on")),
        (b"lock", _) => Err(text!("lock takes on or off")),
        _ => Err(text!("unknown command, try help")),
    };
    order.map(Command::Order)
}

fn write_status(prop: &Prop, out: &mut impl Write) {
    out.text(text!("ok state="));
    out.text(state_name(prop.state));
    out.text(text!(" level="));
    out.text(prop.level.name());
    out.text(text!(" code="));
    prop.code.write(Code::LONGEST, out);
    out.text(text!(" revealed="));
    out.number(prop.tally().revealed.into());
    out.text(text!(" lives="));
    out.number(prop.tally().lives.into());
    out.text(if prop.settings.locked {
        text!(" lock=on")
    } else {
        text!(" lock=off")
    });
    out.text(text!(" lang="));
    out.text(prop.settings.language.name());
}

pub(crate) fn state_name(state: State) -> Text {
    match state {
        State::Setup => text!("setup"),
        State::Ready => text!("ready"),
        State::Countdown(_) => text!("countdown"),
        State::Game(_) => text!("game"),
        State::Won { .. } => text!("won"),
        State::Lost { .. } => text!("lost"),
    }
}

fn cause(error: StoreError) -> Text {
    match error {
        StoreError::NewerFormat => text!("the settings are from a newer firmware; flash that one"),
        StoreError::WriteFailed => text!("the flash did not take the setting"),
    }
}
