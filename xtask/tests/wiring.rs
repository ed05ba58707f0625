//! The files that describe a board's hardware agree with its firmware.

use std::collections::BTreeMap;
use std::fs;

use breadcade_match3::layout::STORE;
use xtask::firmware::{DECODER_ESP32, Image, MASTERMIND_UNO, MATCH3_STM32F0};

/// For each pin of a part, the pin of the board that it is wired to.
type Wires = BTreeMap<String, String>;

fn read(image: &Image, file: &str) -> String {
    fs::read_to_string(image.folder().join(file)).unwrap()
}

/// The wires of the Wokwi diagram that leave `board`, but for power and the serial monitor.
fn diagram(image: &Image, board: &str) -> Wires {
    let diagram: serde_json::Value = serde_json::from_str(&read(image, "diagram.json")).unwrap();
    let wires = diagram["connections"].as_array().unwrap().iter();
    let ends = wires.flat_map(|wire| [(&wire[0], &wire[1]), (&wire[1], &wire[0])]);
    ends.filter_map(|(from, to)| {
        let pin = from.as_str()?.strip_prefix(board)?.strip_prefix(':')?;
        let is_signal = pin.trim_start_matches('A').parse::<u8>().is_ok();
        is_signal.then_some((to.as_str()?.to_owned(), pin.to_owned()))
    })
    .collect()
}

/// The first number in `source` that follows `start`.
fn number_after(source: &str, start: &str) -> String {
    let (_, rest) = source.split_once(start).expect(start);
    rest.chars().take_while(char::is_ascii_digit).collect()
}

#[test]
fn the_uno_diagram_has_the_firmwares_pins() {
    let source = read(&MASTERMIND_UNO, "src/pins.rs");
    let signals = [
        ("BUTTON_1", "", "button_1:1.l"),
        ("BUTTON_2", "", "button_2:1.l"),
        ("BUTTON_3", "", "button_3:1.l"),
        ("BUTTON_4", "", "button_4:1.l"),
        ("BUTTON_ENTER", "", "button_enter:1.l"),
        ("LEDS", "", "led_1:DIN"),
        ("SDA", "A", "lcd:SDA"),
        ("SCL", "A", "lcd:SCL"),
    ];
    let firmware = signals.map(|(name, bank, part)| {
        let number = number_after(&source, &format!("const {name}: u8 = "));
        (part.to_owned(), format!("{bank}{number}"))
    });
    assert_eq!(diagram(&MASTERMIND_UNO, "uno"), Wires::from(firmware));
}

#[test]
fn the_esp32_diagram_has_the_firmwares_pins() {
    let source = read(&DECODER_ESP32, "src/pins.rs");
    let (_, wroom) = source.split_once("feature = \"esp32\"").unwrap();
    let signals = [
        ("lcd_rs", "lcd:RS"),
        ("lcd_e", "lcd:E"),
        ("lcd_d4", "lcd:D4"),
        ("lcd_d5", "lcd:D5"),
        ("lcd_d6", "lcd:D6"),
        ("lcd_d7", "lcd:D7"),
        ("game", "game:1.l"),
        ("setup", "setup:1.l"),
        ("solved", "solved:1"),
    ];
    let gpio = |name| number_after(wroom, &format!("{name}: $chip.GPIO"));
    let firmware = signals.map(|(name, part)| (part.to_owned(), gpio(name)));
    assert_eq!(diagram(&DECODER_ESP32, "esp"), Wires::from(firmware));
}

#[test]
fn wokwi_loads_the_files_that_xtask_writes() {
    for (image, extension) in [(MASTERMIND_UNO, "hex"), (DECODER_ESP32, "elf")] {
        let settings = read(&image, "wokwi.toml");
        let (_, path) = settings.split_once("firmware = \"../../").unwrap();
        let (path, _) = path.split_once('"').unwrap();
        assert_eq!(xtask::root().join(path), image.file(extension));
    }
}

#[test]
fn the_stm32_linker_script_ends_where_the_store_begins() {
    let flash = format!("FLASH : ORIGIN = 0x08000000, LENGTH = {:#X}", STORE.start);
    let script = read(&MATCH3_STM32F0, "memory.x");
    assert!(script.lines().any(|line| line.trim() == flash), "{script}");
}
