//! The verdict on the virtual board, which is quick enough to time 20,000 rounds.

use std::time::Duration;

use anyhow::Result;
use breadcade_kit::random::Rng;
use breadcade_sim::{DecoderBoard, Device, Options};

use crate::figure::Figure;

/// Enough for some shots to fall in each 0.5 ms of the display's 4 s refresh cycle.
const ROUNDS: u32 = 20_000;
const COUNTDOWN: Duration = Duration::from_millis(4_020);
const PRESS: Duration = Duration::from_millis(60);
const GAME_BUTTON: usize = 0;

/// The longest time from first contact until the LCD has all of a verdict. The shot that ends a
/// round is the one timed: it changes nearly every cell, and no cursor step follows it.
pub(super) fn contact_to_verdict() -> Result<Figure> {
    let mut board = DecoderBoard::blank(&Options::seeded(1))?;
    let (mut rng, mut slowest) = (Rng::new(1), Duration::ZERO);
    for _ in 0..ROUNDS {
        board.type_bytes(b"start\n");
        board.advance(COUNTDOWN)?;
        let mut contact = board.now();
        while !board.lcd().text()[0].starts_with("CODE") {
            board.advance(PRESS + Duration::from_micros((rng.bits() % 300_000).into()))?;
            contact = board.now();
            board.set_button(GAME_BUTTON, true);
            board.advance(PRESS)?;
            board.set_button(GAME_BUTTON, false);
        }
        slowest = slowest.max(board.lcd().changed_at() - contact);
        board.take_serial();
    }
    let name = "Decoder, virtual board: contact to verdict on the LCD, slowest";
    Ok(Figure::millis(name, slowest).at_most(5.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_verdict_is_on_the_lcd_within_its_target() {
        crate::figure::check(&[super::contact_to_verdict().unwrap()]).unwrap();
    }
}
