//! What the server needs from the hardware.

use breadcade_kit::time::Instant;
use embedded_storage::nor_flash::NorFlash;

/// A serial line, a clock, a flash and some noise. Only the flash may block.
pub trait Board {
    /// The whole flash. The compiler checks its words and pages against the server's
    /// [`Layout`](crate::layout::Layout).
    type Flash: NorFlash;

    /// The flash.
    fn flash(&mut self) -> &mut Self::Flash;

    /// The time. It may stand still while the flash is busy.
    fn now(&mut self) -> Instant;

    /// The oldest byte that has arrived and not been taken.
    ///
    /// Bytes must be gathered even while the flash stalls the processor, so by DMA on an STM32.
    /// They need no date: a pause in a packet counts only if this returns nothing all through it.
    fn receive(&mut self) -> Option<u8>;

    /// Sends a byte, or returns false if the transmitter is full.
    ///
    /// A byte that was taken must leave without the processor's help. The server uses the flash
    /// only between packets, so a stall then never splits one.
    fn send(&mut self, byte: u8) -> bool;

    /// Bits to stir into the random colours, asked for at power-on and whenever a game begins. If
    /// they are the same each time, so is every game.
    fn entropy(&mut self) -> u32;
}
