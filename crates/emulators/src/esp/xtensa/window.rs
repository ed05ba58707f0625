//! Register windows. A function sees 16 of the 64 registers, a call turns the window by 4, 8 or 12,
//! and exception handlers move the oldest frames to the stack and back.

use super::special::*;
use super::{Core, Stop};

/// Each size of frame has two vectors from `VECBASE`: overflow, then underflow.
const VECTOR_SIZE: u32 = 0x40;
/// The bits of a return address. The two above them say how far the call turned the window.
const ADDRESS: u32 = 0x3FFF_FFFF;
const ALLOCA_CAUSE: u32 = 5;

impl Core {
    /// Starts the overflow handler if register `a{highest}` still belongs to an older frame. The
    /// instruction then runs again when the handler returns.
    pub(super) fn overflows(&mut self, highest: u32) -> bool {
        let Some(older) = (1..=highest as i32 / 4).find(|&turn| self.frame_starts(turn)) else {
            return false;
        };
        if !self.windows_are_on() {
            return false;
        }
        self.set_status(OWB, self.special[WINDOWBASE]);
        self.turn(older);
        let size = (1..=2).find(|&turn| self.frame_starts(turn)).unwrap_or(3);
        self.enter_exception((size as u32 - 1) * 2 * VECTOR_SIZE);
        true
    }

    /// Calls `target`, which is to turn the window by `turn` fours and return to `next`.
    pub(super) fn call(&mut self, turn: u32, target: u32, next: u32) {
        if !self.overflows(turn * 4) {
            self.set_status(CALLINC, turn);
            self.set(turn * 4, turn << 30 | next & ADDRESS);
            self.pc = target;
        }
    }

    /// Opens a function's frame, with `size` bytes of stack.
    pub(super) fn enter(&mut self, stack: u32, size: u32, next: u32) -> Result<(), Stop> {
        if stack > 3 || self.status(WOE) == 0 {
            return Err("`entry` is illegal here".into());
        }
        let turn = self.status(CALLINC);
        if !self.overflows(turn * 4) {
            self.frame = self.get(stack).wrapping_sub(size);
            self.set(turn * 4 + stack, self.frame);
            self.turn(turn as i32);
            self.mark_frame(true);
            self.pc = next;
        }
        Ok(())
    }

    /// Returns to the caller, or starts the underflow handler if its frame is on the stack.
    pub(super) fn leave(&mut self) -> Result<(), Stop> {
        let link = self.get(0);
        let turn = (link >> 30) as i32;
        let caller = self.caller();
        if turn == 0 || caller.is_some_and(|caller| caller != turn) || !self.windows_are_on() {
            return Err(format!("`retw` to {link:#010x} is illegal here"));
        }
        if caller.is_some() {
            self.mark_frame(false);
            self.pc = self.pc & !ADDRESS | link & ADDRESS;
        } else {
            self.set_status(OWB, self.special[WINDOWBASE]);
            self.enter_exception((turn as u32 * 2 - 1) * VECTOR_SIZE);
        }
        self.turn(-turn);
        Ok(())
    }

    /// Ends the overflow or underflow handler, which has emptied or `filled` a frame.
    pub(super) fn leave_handler(&mut self, filled: bool) {
        self.mark_frame(filled);
        self.special[WINDOWBASE] = self.status(OWB);
        self.leave_exception();
    }

    /// Moves the stack pointer. If the caller's registers lie below it, a handler fetches them first.
    pub(super) fn move_stack(&mut self, stack: u32, to: u32, next: u32) {
        if self.caller().is_some() {
            self.set(stack, to);
            self.pc = next;
        } else {
            self.raise(ALLOCA_CAUSE);
        }
    }

    pub(super) fn turn(&mut self, fours: i32) {
        self.special[WINDOWBASE] = self.base_after(fours);
    }

    fn base_after(&self, fours: i32) -> u32 {
        self.special[WINDOWBASE].wrapping_add_signed(fours) % 16
    }

    /// How many fours back the caller's frame starts, if it is in the registers.
    fn caller(&self) -> Option<i32> {
        (1..=3).find(|&turn| self.frame_starts(-turn))
    }

    fn frame_starts(&self, fours: i32) -> bool {
        self.special[WINDOWSTART] >> self.base_after(fours) & 1 != 0
    }

    fn mark_frame(&mut self, starts: bool) {
        let base = self.special[WINDOWBASE];
        let others = self.special[WINDOWSTART] & !(1 << base);
        self.special[WINDOWSTART] = others | u32::from(starts) << base;
    }

    fn windows_are_on(&self) -> bool {
        self.special[PS] & (WOE | EXCM) == WOE
    }
}
