//! What to press next in each state of the LCD games. Each fits two rows of a terminal.

use breadcade_sim::{Stage, Status};

use crate::Wording;

pub(crate) fn decoder(status: &Status, wording: Wording) -> &'static str {
    match status.stage {
        Stage::Setup => wording.pick(
            "Setup shows the code, and Space does not start yet. Press S for another level, \
             then L to hide the code and get ready.",
            "Setup shows the code, and GAME does not start yet. Tap SETUP for another level, \
             then hold it to hide the code and get ready.",
        ),
        Stage::Ready => wording.pick("Press Space to start.", "Tap GAME to start."),
        Stage::Countdown | Stage::Playing => wording.pick(
            "Press Space when the cursor is in the gap.",
            "Tap GAME when the cursor is in the gap.",
        ),
        Stage::Won if status.locked => locked_win(status, wording),
        _ if status.waiting => WAITING,
        _ => wording.pick("Press L to play again.", "Hold SETUP to play again."),
    }
}

pub(crate) fn mastermind(status: &Status, wording: Wording) -> &'static str {
    let tries_in_sight = match (status.large_lcd, status.debug) {
        (true, false) => 3,
        (true, true) => 2,
        (false, _) => 1,
    };
    match status.stage {
        Stage::Playing if status.tries > tries_in_sight => wording.pick(
            "Dial the next guess with 1 to 4, and press Enter. To read older tries, \
             press Enter with the dial unchanged; that costs no try.",
            "Tap 1 to 4 to dial the next guess, then ENTER. To read older tries, \
             tap ENTER with the dial unchanged; that costs no try.",
        ),
        Stage::Playing => wording.pick(
            "Press 1 to 4 to turn each digit, then Enter to try the guess.",
            "Tap 1 to 4 to turn each digit, then ENTER to try the guess.",
        ),
        Stage::Won if status.locked => locked_win(status, wording),
        _ if status.waiting => WAITING,
        _ => wording.pick("Press N to play again.", "Tap Play again, or hold ENTER."),
    }
}

const WAITING: &str = "The buttons work again when the display has counted down.";

fn locked_win(status: &Status, wording: Wording) -> &'static str {
    if status.staff {
        wording.pick(
            "The prop is locked, so the win stays. Press R for a staff reset.",
            "The prop is locked, so the win stays. Tap Staff reset to start over.",
        )
    } else {
        "The prop is locked, so the win stays until the console's reset command."
    }
}
