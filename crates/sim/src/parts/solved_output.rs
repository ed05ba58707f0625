//! A prop's solved pin, and the lock that listens to it.

use crate::Program;

/// A pin that floats until it is driven. A floating one reads low, as behind a pull-down.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolvedOutput {
    level: Option<bool>,
    is_solved: bool,
}

impl SolvedOutput {
    /// Drives the pin. What a new level means is read from `stored`, the settings of `P`: a prop
    /// stores a change of `output` before it moves the pin.
    pub fn drive<P: Program>(&mut self, high: bool, stored: &[u8]) {
        if self.level.replace(high) != Some(high) {
            self.is_solved = high == P::solved_level(stored);
        }
    }

    /// Lets the pin float.
    pub fn release(&mut self) {
        *self = Self::default();
    }

    /// Whether the pin is driven to the level that means solved.
    pub const fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Whether the pin is driven high.
    pub fn is_high(&self) -> bool {
        self.level == Some(true)
    }
}
