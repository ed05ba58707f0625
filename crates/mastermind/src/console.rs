//! The console: what a line means, and what is said back.

use breadcade_kit::console::Line;
use breadcade_kit::text;
use breadcade_kit::text::{Text, Write};

use crate::game::Game;
use crate::screen::write_digits;
use crate::settings::Setting;
use crate::store::Store;

/// The reply to `help` is the longest line.
pub(crate) type Outbox = breadcade_kit::console::Outbox<80>;

const NOT_STORED: Text = text!("EEPROM is worn or from newer firmware");

/// Carries out a line and writes its reply, less the line ending.
/// Returns whether it asks for a new game.
pub(crate) fn answer(
    line: Result<Line<'_>, Text>,
    game: &Game,
    store: &mut Store,
    out: &mut Outbox,
) -> bool {
    let line = match line {
        Ok(line) => line,
        Err(cause) => {
            out.refuse(cause);
            return false;
        }
    };
    if let Some(&setting) = Setting::ALL
        .iter()
        .find(|setting| setting.name().is(line.verb))
    {
        set(setting, line, store, out);
        return false;
    }
    let is = |command: Text| line.argument.is_empty() && command.is(line.verb);
    if is(text!("new")) {
        out.confirm(line);
        return true;
    }
    if is(text!("help")) {
        out.text(text!(
            "ok help new status stats lcd 16x2|20x4 lang en|sk amber on|off debug on|off"
        ));
    } else if is(text!("status")) {
        write_status(game, store, out);
    } else if is(text!("stats")) {
        field(text!("ok played="), store.stats.played, out);
        field(text!(" won="), store.stats.won, out);
        field(text!(" best="), store.stats.best.into(), out);
    } else {
        out.refuse(text!("unknown command, try help"));
    }
    false
}

fn set(setting: Setting, line: Line<'_>, store: &mut Store, out: &mut Outbox) {
    let (on, off) = (setting.value(true), setting.value(false));
    let is_on = on.is(line.argument);
    if !is_on && !off.is(line.argument) {
        out.refuse(setting.name());
        out.text(text!(" takes "));
        out.text(off);
        out.text(text!(" or "));
        out.text(on);
    } else if store.is_closed && setting != Setting::Debug {
        out.refuse(NOT_STORED);
    } else {
        store.settings.set(setting, is_on);
        out.confirm(line);
    }
}

fn write_status(game: &Game, store: &Store, out: &mut Outbox) {
    field(text!("ok try="), game.tries.into(), out);
    out.text(text!(" dial="));
    write_digits(&game.dial, out);
    for &setting in Setting::ALL {
        out.byte(b' ');
        out.text(setting.name());
        out.byte(b'=');
        out.text(setting.value(store.settings.has(setting)));
    }
}

fn field(label: Text, value: u16, out: &mut Outbox) {
    out.text(label);
    out.number(value);
}

/// Replaces the `ok` that was waiting for a write which has failed.
pub(crate) fn retract(out: &mut Outbox) {
    out.clear();
    out.refuse(NOT_STORED);
    out.end_line();
}

/// Tells that the LCD's backpack has gone, or is back.
pub(crate) fn report_backpack(is_missing: bool, out: &mut Outbox) {
    out.text(if is_missing {
        text!("event lcd missing: no I2C backpack answers")
    } else {
        text!("event lcd found")
    });
    out.end_line();
}
