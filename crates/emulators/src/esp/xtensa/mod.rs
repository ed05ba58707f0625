//! The ESP32's processor, an Xtensa LX6, written from the Xtensa ISA reference manual.
//!
//! It has the integer instructions, loops, register windows and level-triggered interrupts. Whatever
//! else a program asks for stops the emulator: floating point, the multiply-accumulate unit, the
//! core's own timers, and any exception that stands for a mistake.

mod decode;
mod execute;
mod special;
#[cfg(test)]
mod tests;
mod window;

use self::special::*;

/// What the core reaches outside itself.
pub(super) trait Memory {
    /// The four bytes of code from `address`, which need not be aligned.
    fn fetch(&mut self, address: u32) -> u32;
    fn load(&mut self, address: u32, size: u32) -> u32;
    fn store(&mut self, address: u32, size: u32, value: u32);
    /// The cycles since reset.
    fn cycles(&mut self) -> u32;
}

/// Why the core cannot go on.
type Stop = String;

const RESET_VECTOR: u32 = 0x4000_0400;
/// Where the vectors lie, from `VECBASE`.
const LEVEL_2_VECTOR: u32 = 0x180;
const KERNEL_VECTOR: u32 = 0x300;
const USER_VECTOR: u32 = 0x340;

/// The interrupt lines of priority 1 to 5.
const LINES_OF_LEVEL: [u32; 5] = [
    0x0006_37FF,
    0x0038_0000,
    0x28C0_8800,
    0x5300_0000,
    0x8401_0000,
];
/// The lines that follow a peripheral's level. The others take edges or belong to the core.
const LEVEL_LINES: u32 = 0x8FBE_333F;
/// The highest priority that an exception holds off.
const EXCM_LEVEL: u32 = 3;
/// The instructions in the pipeline, which still run after a line rises. The ROM's loader relies on
/// them: it enables a UART's interrupt just before it tells the handler which UART that is.
const LATENCY: u8 = 6;
const LEVEL_1_INTERRUPT_CAUSE: u32 = 4;

const GENERAL_REGISTERS: usize = 64;

pub(super) struct Core {
    pc: u32,
    /// The general registers and then `LCOUNT`: all that a loop can count in.
    registers: [u32; GENERAL_REGISTERS + 1],
    special: [u32; 256],
    thread_pointer: u32,
    /// The stack pointer of the latest frame. `a1` is not always one: handlers turn the window.
    frame: u32,
    lines: u32,
    /// The instructions until the core sees a line that has just risen.
    latency: u8,
    waiting: bool,
}

impl Default for Core {
    fn default() -> Self {
        Self {
            pc: RESET_VECTOR,
            registers: [0; _],
            special: out_of_reset(),
            thread_pointer: 0,
            frame: u32::MAX,
            lines: 0,
            latency: 0,
            waiting: false,
        }
    }
}

impl Core {
    pub(super) fn pc(&self) -> u32 {
        self.pc
    }

    pub(super) fn stack_pointer(&self) -> u32 {
        self.frame
    }

    pub(super) fn registers(&self) -> &[u32] {
        &self.registers
    }

    /// Sets which of the 32 interrupt lines the peripherals hold high.
    pub(super) fn set_lines(&mut self, lines: u32) {
        if self.lines == 0 {
            self.latency = LATENCY;
        }
        self.lines = lines & LEVEL_LINES;
    }

    /// Takes an interrupt or runs one instruction, and gives the cycles that it took. That is 0 while
    /// the core waits for an interrupt.
    #[inline]
    pub(super) fn step(&mut self, memory: &mut impl Memory) -> Result<u32, Stop> {
        if self.lines & self.special[INTENABLE] != 0 {
            if self.latency > 0 && !self.waiting {
                self.latency -= 1;
            } else if self.take_interrupt() {
                return Ok(execute::JUMP_CYCLES);
            }
        }
        if self.waiting {
            return Ok(0);
        }
        let word = memory.fetch(self.pc);
        let length = decode::length(word);
        let Some(instruction) = decode::decode(word, self.pc) else {
            let bytes = &word.to_le_bytes()[..length as usize];
            return Err(format!("instruction {bytes:02x?} is not modelled"));
        };
        self.execute(instruction, length, memory)
    }

    /// Register `a{index}` of the present window.
    fn get(&self, index: u32) -> u32 {
        self.registers[self.physical(index)]
    }

    fn set(&mut self, index: u32, value: u32) {
        self.registers[self.physical(index)] = value;
    }

    fn physical(&self, index: u32) -> usize {
        (self.special[WINDOWBASE] * 4 + index) as usize % GENERAL_REGISTERS
    }

    fn take_interrupt(&mut self) -> bool {
        let asking = self.lines & self.special[INTENABLE];
        let highest = LINES_OF_LEVEL.iter().rposition(|lines| lines & asking != 0);
        let level = highest.map_or(0, |index| index + 1);
        let held_off = self.status(INTLEVEL).max(self.status(EXCM) * EXCM_LEVEL);
        if level as u32 <= held_off {
            return false;
        }
        self.waiting = false;
        if level == 1 {
            self.raise(LEVEL_1_INTERRUPT_CAUSE);
        } else {
            self.special[EPC1 + level - 1] = self.pc;
            self.special[EPS2 + level - 2] = self.special[PS];
            self.set_status(INTLEVEL, level as u32);
            self.set_status(EXCM, 1);
            self.pc = self.special[VECBASE] + LEVEL_2_VECTOR + 0x40 * (level as u32 - 2);
        }
        true
    }

    /// Enters the handler of general exceptions.
    fn raise(&mut self, cause: u32) {
        self.special[EXCCAUSE] = cause;
        self.enter_exception(match self.status(UM) {
            0 => KERNEL_VECTOR,
            _ => USER_VECTOR,
        });
    }

    fn enter_exception(&mut self, vector: u32) {
        self.special[EPC1] = self.pc;
        self.set_status(EXCM, 1);
        self.pc = self.special[VECBASE] + vector;
    }

    fn leave_exception(&mut self) {
        self.set_status(EXCM, 0);
        self.pc = self.special[EPC1];
    }
}
