//! What `show` prints.

use std::io::{self, Write};

use crate::Device;
use crate::parts::Hd44780;

/// The display in a frame, with no newline after it.
pub(super) fn framed(lcd: &Hd44780) -> String {
    let edge = "─".repeat(lcd.columns());
    format!("┌{edge}┐\n│{}│\n└{edge}┘", lcd.text().join("│\n│"))
}

pub(super) fn text(device: &mut dyn Device, out: &mut impl Write) -> io::Result<()> {
    for line in device.take_serial() {
        writeln!(out, "> {line}")?;
    }
    write!(out, "{}\n{} ms", framed(device.lcd()), millis(device))?;
    if !device.leds().is_empty() {
        write!(out, ", LEDs {}", led_names(device).join(" "))?;
    }
    writeln!(out, "{}", if device.solved() { ", solved" } else { "" })
}

pub(super) fn json(device: &mut dyn Device, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        r#"{{"ms": {:?}, "lcd": {}, "leds": {}, "solved": {}, "serial": {}}}"#,
        millis(device),
        list(device.lcd().text()),
        list(led_names(device)),
        device.solved(),
        list(device.take_serial()),
    )
}

fn millis(device: &dyn Device) -> f64 {
    device.now().as_nanos() as f64 / 1e6
}

fn led_names(device: &dyn Device) -> Vec<&'static str> {
    device.leds().into_iter().map(|led| led.name()).collect()
}

fn list(texts: Vec<impl Into<serde_json::Value>>) -> String {
    let quoted: Vec<_> = texts
        .into_iter()
        .map(|text| text.into().to_string())
        .collect();
    format!("[{}]", quoted.join(", "))
}
