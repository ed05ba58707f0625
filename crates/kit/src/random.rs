//! Random numbers that are the same on every platform for the same seed.

/// A small generator: a Weyl counter through the `lowbias32` mixer. Every seed is good, and
/// neighbouring seeds give unrelated series. It is not for cryptography.
#[derive(Clone, Debug, Default)]
pub struct Rng(u32);

impl Rng {
    /// Starts the series that `seed` names.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The next 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x7FEB_352D);
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x846C_A68B);
        bits ^ (bits >> 16)
    }

    /// A number below `bound`, each equally likely; 0 if `bound` is 0.
    ///
    /// It redraws instead of dividing: that has no bias, and two of the three chips lack a divider.
    pub fn below(&mut self, bound: u8) -> u8 {
        let largest = bound.saturating_sub(1);
        let mut mask = 0;
        while mask < largest {
            mask = mask << 1 | 1;
        }
        loop {
            let draw = self.bits() as u8 & mask;
            if draw <= largest {
                return draw;
            }
        }
    }
}
