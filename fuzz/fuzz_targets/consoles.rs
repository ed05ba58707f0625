//! Whatever is typed and pressed, both LCD games keep to their parts' rules, print plain text, and
//! still answer `status`.

#![no_main]

use std::time::Duration;

use arbitrary::Arbitrary;
use breadcade_sim::{DecoderBoard, Device, MastermindBoard, Options};

/// The consoles' words, which the fuzzer would be slow to spell by itself.
const WORDS: &str = "help status code random level easy extra lang en pl sk lock on off start \
                     reset solve lcd 20x4 16x2 amber debug new stats 0451 0123456789 \
                     id name row buttons output high low retry staff echo secret 1572 0 3 255";

/// What `echo on` rubs out a character with.
const BACKSPACE: u8 = 8;

#[derive(Arbitrary, Debug)]
enum Step {
    Byte(u8),
    Word(u8),
    Command(u8, Option<u8>),
    Button(u8, bool),
    Wait(u16),
    PowerCycle,
}

fn word(index: u8) -> &'static str {
    WORDS.split(' ').cycle().nth(index.into()).unwrap()
}

fn type_line(device: &mut dyn Device, line: &str) -> Vec<String> {
    device.type_bytes(format!("{line}\n").as_bytes());
    device.advance(Duration::from_secs(2)).unwrap();
    let lines = device.take_serial();
    let is_plain = |line: &String| {
        line.bytes()
            .all(|byte| matches!(byte, b' '..=b'~' | BACKSPACE))
    };
    assert!(lines.iter().all(is_plain), "{lines:?}");
    lines
}

fn play(device: &mut dyn Device, steps: &[Step]) {
    for step in steps {
        match *step {
            Step::Byte(byte) => device.type_bytes(&[byte]),
            Step::Word(index) => device.type_bytes(word(index).as_bytes()),
            Step::Command(name, value) => {
                type_line(
                    device,
                    &format!("{} {}", word(name), value.map_or("", word)),
                );
            }
            Step::Button(index, closed) => {
                device.set_button(usize::from(index) % device.buttons().len(), closed);
            }
            Step::Wait(tenths) => {
                let time = Duration::from_micros(100) * u32::from(tenths);
                device.advance(time).unwrap();
            }
            Step::PowerCycle => device.power_cycle(),
        }
    }
    type_line(device, "\x15echo off");
    let mut lines = type_line(device, "status");
    lines.retain(|line| !line.starts_with("event "));
    assert!(
        matches!(&lines[..], [line] if line.starts_with("ok ")),
        "{lines:?}"
    );
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let options = Options::seeded(1);
    play(&mut DecoderBoard::blank(&options).unwrap(), &steps);
    play(&mut MastermindBoard::blank(&options).unwrap(), &steps);
});
