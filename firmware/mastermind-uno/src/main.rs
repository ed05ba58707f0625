//! Mastermind on an Arduino Uno R3: pins, clock and interrupts, and nothing of the game.

#![no_std]
#![no_main]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod clock;
mod eeprom;
mod i2c;
mod inputs;
mod pins;
mod serial;
mod solved;
mod ws2812;

use avr_device::atmega328p::Peripherals;
use avr_device::{asm, interrupt};
use breadcade_kit::time::Instant;
use breadcade_mastermind::{Board, Mastermind};

use clock::Clock;

struct Uno {
    clock: Clock,
    /// ADC noise, and the timing of every press so far.
    entropy: u32,
}

/// The chip's registers.
fn chip() -> Peripherals {
    // SAFETY: there is one thread, each module keeps to its own peripheral, and what it shares with
    // an interrupt handler it touches with interrupts off or in a single instruction.
    // `Peripherals` has no size, and `steal` would store a flag at every use.
    unsafe { core::mem::zeroed() }
}

/// avr-libc's start-up code calls this once RAM is ready.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    static mut GAME: Mastermind = Mastermind::OFF;
    let game = &raw mut GAME;
    // SAFETY: `main` runs once, and nothing else can name `GAME`.
    let game = unsafe { &mut *game };

    start_watchdog();
    inputs::start();
    ws2812::start();
    serial::start();
    i2c::start();
    let mut uno = Uno {
        clock: Clock::start(),
        entropy: 0,
    };
    // SAFETY: this is not inside a critical section, and every handler's state is ready.
    unsafe { interrupt::enable() };
    game.power_on(&mut uno);
    loop {
        asm::wdr();
        let span = game.poll(&mut uno);
        uno.clock.sleep(span);
    }
}

/// Resets the chip if the loop stops for half a second.
fn start_watchdog() {
    const CHANGE_ENABLE: u8 = 0b0001_1000;
    const RESET_AFTER_500_MS: u8 = 0b0000_1101;
    // A reset flag left standing would mislead the bootloader at the next upload.
    chip().CPU.mcusr().reset();
    // SAFETY: these are the datasheet's two writes, which must come within four cycles of each
    // other. Interrupts are still off.
    unsafe {
        core::arch::asm!(
            "sts {register}, {0}",
            "sts {register}, {1}",
            in(reg) CHANGE_ENABLE,
            in(reg) RESET_AFTER_500_MS,
            register = const 0x60,
            options(nostack, preserves_flags),
        );
    }
}

/// Leaves it to the watchdog to reset the chip.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        asm::nop();
    }
}

impl Board for Uno {
    fn now(&mut self) -> Instant {
        self.clock.now()
    }

    fn closed_keys(&mut self) -> u8 {
        let keys = inputs::closed_keys();
        if keys != 0 {
            self.entropy = self.entropy.wrapping_add(self.clock.count().into());
        }
        keys
    }

    fn set_leds(&mut self, colours: &[[u8; 3]; 4]) {
        ws2812::send(colours);
    }

    fn set_solved(&mut self, high: bool) {
        solved::drive(high);
    }

    fn entropy(&mut self) -> u32 {
        for _ in 0..64_u8 {
            self.entropy = self
                .entropy
                .rotate_left(1)
                .wrapping_add(inputs::noise().into());
        }
        self.entropy
    }
}
