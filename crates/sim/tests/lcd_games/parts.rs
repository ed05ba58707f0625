//! The models object to what the datasheets forbid. Were they silent, the other tests would prove little.

use std::time::Duration;

use breadcade_sim::parts::{Hd44780, LcdPins, Transcript, Ws2812};

/// What the display says to these levels of RS, E and data, at these nanoseconds after 50 ms.
fn objection(levels: &[(u64, bool, bool, u8)]) -> Option<String> {
    let mut lcd = Hd44780::new(16, 2, Duration::ZERO);
    for &(nanos, rs, e, data) in levels {
        lcd.set_pins(
            Duration::from_nanos(50_000_000 + nanos),
            LcdPins {
                rs,
                rw: false,
                e,
                data,
            },
        );
    }
    lcd.take_fault().map(|fault| fault.to_string())
}

#[test]
fn the_display_objects_to_each_broken_timing() {
    let pulse = |at| [(at, false, true, 3), (at + 500, false, false, 3)];
    assert_eq!(objection(&[pulse(0), pulse(4_100_000)].concat()), None);
    let cases: [(&[_], _); 7] = [
        (&[(0, true, true, 3)], "before E rose"),
        (
            &[(0, false, true, 3), (400, false, false, 3)],
            "under 450 ns",
        ),
        (
            &[(0, false, true, 3), (500, true, true, 3)],
            "while E was high",
        ),
        (
            &[
                (0, false, true, 0),
                (400, false, true, 3),
                (500, false, false, 3),
            ],
            "before E fell",
        ),
        (
            &[
                (0, false, true, 3),
                (500, false, false, 3),
                (510, false, false, 0),
            ],
            "after E fell",
        ),
        (&[pulse(0), pulse(900)].concat(), "twice"),
        (&[pulse(0), pulse(4_000_000)].concat(), "while busy"),
    ];
    for (levels, rule) in cases {
        assert!(
            objection(levels).is_some_and(|said| said.contains(rule)),
            "{rule}"
        );
    }
}

#[test]
fn the_leds_decode_a_good_frame_and_object_to_a_bad_one() {
    let send = |rest: u64, high: u64, period: u64| {
        let mut leds = Ws2812::default();
        for start in (0..96).map(|bit| rest + bit * period) {
            leds.edge(Duration::from_nanos(start), true);
            leds.edge(Duration::from_nanos(start + high), false);
        }
        leds.take_fault().map_or(Some(leds.colours()), |_| None)
    };
    assert_eq!(send(300_000, 800, 1250), Some([[255; 3]; 4]));
    assert_eq!(
        [
            send(299_000, 800, 1250),
            send(300_000, 600, 1250),
            send(300_000, 800, 1500)
        ],
        [None; 3]
    );
}

#[test]
fn a_long_unread_transcript_keeps_every_line() {
    let lines: Vec<_> = (0..100_000)
        .map(|number| format!("line {number}"))
        .collect();
    let mut transcript = Transcript::default();
    (lines.join("\r\n") + "\r\nunfinished")
        .bytes()
        .for_each(|byte| transcript.push(byte));
    assert!(transcript.take_lines().eq(lines));
    assert_eq!(transcript.take_lines().count(), 0);
}

/// A display that is on, in 4-bit mode with two lines, and then takes `bytes` at this spacing.
fn after_instructions(bytes: &[u8], spacing_micros: u64) -> Hd44780 {
    let mut lcd = Hd44780::new(16, 2, Duration::ZERO);
    let mut now = Duration::from_millis(50);
    let mut send = |rs, nibbles: &[u8], rest_micros| {
        for &data in nibbles {
            for e in [false, true, false] {
                now += Duration::from_nanos(500);
                let rw = false;
                lcd.set_pins(now, LcdPins { rs, rw, e, data });
            }
        }
        // The next nibble is taken 1.5 µs after it begins.
        now += Duration::from_micros(rest_micros) - Duration::from_nanos(1_500);
    };
    for nibble in [3, 3, 3, 2, 2, 8, 0, 0xC, 0xC, 0] {
        send(false, &[nibble], 5_000);
    }
    send(true, &[4, 1], 5_000);
    for byte in bytes {
        send(false, &[byte >> 4, byte & 0xF], spacing_micros);
    }
    lcd
}

#[test]
fn the_display_is_as_slow_as_its_slowest_oscillator() {
    for (instruction, too_soon) in [(0x80, 52), (0x02, 2_159)] {
        let objects = |micros| {
            let mut lcd = after_instructions(&[instruction, 0x80], micros);
            lcd.take_fault().is_some()
        };
        assert!(objects(too_soon) && !objects(too_soon + 1), "{too_soon}");
    }
}

#[test]
fn one_line_mode_shows_at_once() {
    let second_row = |bytes| after_instructions(bytes, 100).text().remove(1);
    assert_eq!(second_row(&[0x83, 0x82, 0x28]).trim(), "A");
    assert_eq!(second_row(&[0x33]).trim(), "");
}
