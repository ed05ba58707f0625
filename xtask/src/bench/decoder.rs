//! Decoder's figure, on the virtual board, since neither ESP32 has an emulator here.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use breadcade_sim::{DecoderBoard, Device, Options};

use crate::figure::Figure;

const SHOTS: u32 = 500;
/// The countdown, and a little more.
const COUNTDOWN: Duration = Duration::from_millis(4_100);
/// Each shot comes this much later in its round than the one before, and so at another phase of
/// the cursor's step.
const STAGGER: Duration = Duration::from_micros(7_919);
const RESOLUTION: Duration = Duration::from_micros(10);
const PATIENCE: Duration = Duration::from_millis(100);

/// The longest time from first contact until the LCD shows a digit gained or a life lost.
pub(super) fn contact_to_verdict() -> Result<Figure> {
    let mut board = DecoderBoard::blank(&Options::seeded(1))?;
    let mut slowest = Duration::ZERO;
    for shot in 0..SHOTS {
        board.type_bytes(b"start\n");
        board.advance(COUNTDOWN + STAGGER * shot)?;
        slowest = slowest.max(shoot(&mut board)?);
    }
    let name = "Decoder, virtual board: contact to verdict on the LCD, slowest";
    Ok(Figure::new(name, slowest.as_secs_f64() * 1e3, "ms").at_most(5.0))
}

fn shoot(board: &mut DecoderBoard) -> Result<Duration> {
    let game = board.buttons().iter().position(|&name| name == "game");
    let game = game.context("the board has no GAME button")?;
    let tally = |board: &DecoderBoard| board.lcd().text().swap_remove(1);
    let (contact, before) = (board.now(), tally(board));
    board.set_button(game, true);
    while board.now() - contact < PATIENCE {
        board.advance(RESOLUTION)?;
        if tally(board) != before {
            board.set_button(game, false);
            return Ok(board.now() - contact);
        }
    }
    bail!("a shot left the row `{before}` as it was")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_verdict_is_on_the_lcd_within_its_target() {
        crate::figure::check(&[super::contact_to_verdict().unwrap()]).unwrap();
    }
}
