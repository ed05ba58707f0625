//! The core against witnesses that share nothing with it: the code that Espressif's compiler put in
//! the ROM, and LLVM's disassembler.

mod decoding;

use breadcade_kit::random::Rng;

use super::special::*;
use super::{Core, Memory};
use crate::esp::chip::Chip;
use crate::esp::esp32::Esp32;
use crate::esp::memory::{self, Place};
use crate::esp::rom;

const CODE: u32 = 0x4008_0000;
const STACK: u32 = 0x3FFD_0000;
const CALLX8_A8: [u8; 3] = [0xE0, 0x08, 0x00];
const WAITI_0: [u8; 3] = [0x00, 0x70, 0x00];

/// The ESP32's ROM and RAM, with no peripherals.
struct Bench(memory::Memory);

impl Bench {
    fn new() -> Self {
        let mut memory = memory::Memory::new(Esp32::MODEL);
        rom::load(Esp32::MODEL.rom, &mut memory).unwrap();
        Self(memory)
    }

    fn at(&self, address: u32) -> u32 {
        match self.0.place(address) {
            Place::Ram(at) | Place::Rom(at) => at,
            _ => panic!("there is no memory at {address:#x}"),
        }
    }

    fn put(&mut self, address: u32, code: &[[u8; 3]]) {
        for (&byte, address) in code.as_flattened().iter().zip(address..) {
            self.store(address, 1, byte.into());
        }
    }

    /// A core that is about to run `code`, with a stack and with windows on.
    fn start(&mut self, code: &[[u8; 3]]) -> Core {
        self.put(CODE, code);
        let mut core = Core {
            pc: CODE,
            ..Core::default()
        };
        core.special[PS] = WOE | UM;
        core.set(1, STACK);
        // An overflow handler looks here for the stack of the frame's caller.
        self.store(STACK - 12, 4, STACK + 64);
        core
    }

    fn run_until_it_waits(&mut self, core: &mut Core) {
        let waits = (0..1_000_000).any(|_| core.step(self).unwrap() == 0);
        assert!(waits, "still running at {:#x}", core.pc);
    }

    fn call(&mut self, function: u32, first: u64, second: u64) -> u64 {
        let mut core = self.start(&[CALLX8_A8, WAITI_0]);
        core.set(8, function);
        let words = [first, first >> 32, second, second >> 32];
        for (register, word) in (10..).zip(words) {
            core.set(register, word as u32);
        }
        self.run_until_it_waits(&mut core);
        u64::from(core.get(11)) << 32 | u64::from(core.get(10))
    }
}

impl Memory for Bench {
    fn fetch(&mut self, address: u32) -> u32 {
        self.0.word(self.at(address))
    }

    fn load(&mut self, address: u32, size: u32) -> u32 {
        self.fetch(address) & u32::MAX >> (32 - 8 * size)
    }

    fn store(&mut self, address: u32, size: u32, value: u32) {
        let kept = self.fetch(address) ^ self.load(address, size);
        self.0.set_word(self.at(address), kept | value);
    }

    fn cycles(&mut self) -> u32 {
        0
    }
}

#[test]
fn the_roms_arithmetic_gives_the_answers_of_the_host() {
    type Routine = (&'static str, u32, fn(u64, u64) -> u64);
    fn float(a: u64, b: u64, operation: fn(f64, f64) -> f64) -> u64 {
        operation(f64::from_bits(a), f64::from_bits(b)).to_bits()
    }
    let integers: [Routine; 5] = [
        ("multiply", 0x4000_C9FC, u64::wrapping_mul),
        ("divide", 0x4000_CFF8, |a, b| a / b),
        ("remainder", 0x4000_D280, |a, b| a % b),
        ("signed divide", 0x4000_CA84, |a, b| {
            (a as i64 / b as i64) as u64
        }),
        ("signed remainder", 0x4000_CD4C, |a, b| {
            (a as i64 % b as i64) as u64
        }),
    ];
    let shifts: [Routine; 3] = [
        ("left", 0x4000_C818, |a, b| a << b),
        ("right", 0x4000_C84C, |a, b| a >> b),
        ("signed right", 0x4000_C830, |a, b| (a as i64 >> b) as u64),
    ];
    let floats: [Routine; 3] = [
        ("float add", 0x4000_2590, |a, b| float(a, b, |a, b| a + b)),
        ("float multiply", 0x4006_358C, |a, b| {
            float(a, b, |a, b| a * b)
        }),
        ("float divide", 0x4000_2954, |a, b| {
            float(a, b, |a, b| a / b)
        }),
    ];
    let (mut bench, mut rng) = (Bench::new(), Rng::new(1));
    let mut check = |routines: &[Routine], a, b| {
        for (name, address, host) in routines {
            assert_eq!(
                bench.call(*address, a, b),
                host(a, b),
                "{name} {a:#x} {b:#x}"
            );
        }
    };
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| {
            let bits = u64::from(rng.bits()) << 32 | u64::from(rng.bits());
            bits as i64 >> rng.below(56) | 1
        });
        check(&integers, a as u64, b as u64);
        check(&shifts, a as u64, rng.below(64).into());
        check(&floats, (a as f64 / 7.0).to_bits(), (b as f64).to_bits());
    }
}

#[test]
fn calls_of_every_width_nest_far_deeper_than_the_registers_reach() {
    const FUNCTION: u32 = CODE + 0x100;
    let mut bench = Bench::new();
    for turn in 1..=3 {
        // The callee's a2, in the high half of a byte.
        let argument = (turn * 4 + 2) << 4;
        let sum_down_to_zero = [
            [0x36, 0x81, 0x00],                  // entry a1, 64
            [0x16, 0xB2, 0x00],                  // beqz a2, the end
            [argument | 2, 0xC2, 0xFF],          // addi argument, a2, -1
            [0x30, (argument + 0x10) | 3, 0x20], // mov the next argument, a3
            [0xC0 | turn << 4, 0x03, 0x00],      // callx4, callx8 or callx12 a3
            [argument, 0x22, 0x80],              // add a2, a2, argument
            [0x90, 0x00, 0x00],                  // retw
        ];
        bench.put(FUNCTION, &sum_down_to_zero);
        let sum = bench.call(FUNCTION, u64::from(FUNCTION) << 32 | 100, 0);
        assert_eq!(sum as u32, 5050, "call{}", turn * 4);
    }
}

#[test]
fn an_interrupt_enters_the_vector_of_its_level_unless_that_is_held_off() {
    let mut bench = Bench::new();
    for (line, level, vector) in [
        (1, 1, 0x340),
        (19, 2, 0x180),
        (23, 3, 0x1C0),
        (31, 5, 0x240),
    ] {
        let mut core = bench.start(&[WAITI_0]);
        core.special[INTENABLE] = 1 << line;
        core.set_lines(1 << 0);
        bench.run_until_it_waits(&mut core);

        core.set_status(INTLEVEL, level);
        core.set_lines(1 << line);
        assert_eq!(core.step(&mut bench), Ok(0), "level {level}");

        core.set_status(INTLEVEL, level - 1);
        core.step(&mut bench).unwrap();
        assert_eq!(core.pc, 0x4000_0000 + vector);
        assert_eq!(core.special[EPC1 + level as usize - 1], CODE + 3);
    }
}

#[test]
fn what_is_not_modelled_stops_the_core_with_its_name() {
    let mut bench = Bench::new();
    for (instruction, words) in [
        ([0x00, 0x00, 0x0A], "instruction [00, 00, 0a]"), // add.s f0, f0, f0
        ([0x20, 0x60, 0x03], "special register 96"),      // rsr a2, ibreakenable
        ([0x30, 0x22, 0xC2], "division by zero"),         // quou a2, a2, a3
        ([0x90, 0x00, 0x00], "`retw`"),                   // with no call before it
    ] {
        let message = bench.start(&[instruction]).step(&mut bench).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
