//! The devices have no buzzer, so their sounds follow their event logs and their displays.

use breadcade_sim::Stage;

use super::VirtualDevice;
use crate::Sound;

#[derive(Default)]
pub(super) struct Sounds {
    pub(super) due: Vec<Sound>,
    /// The digit that the countdown was last seen at.
    countdown: Option<u8>,
}

impl Sounds {
    /// Follows a line such as `event ms=5230 hit column=7` or `event try n=3 marks==C--`.
    pub(super) fn follow_log(&mut self, line: &str) {
        let Some(event) = line.strip_prefix("event ") else {
            return;
        };
        let count = |sign| {
            let marks = event.split_once("marks=").map_or("", |(_, marks)| marks);
            marks.matches(sign).count() as u8
        };
        self.due
            .extend(match event.split(' ').find(|word| !word.contains('=')) {
                Some("hit") => Some(Sound::Hit),
                Some("miss") => Some(Sound::Miss),
                Some("win") => Some(Sound::Win),
                Some("loss") => Some(Sound::Loss),
                Some("try") => Some(Sound::Marks {
                    placed: count('='),
                    misplaced: count('C'),
                }),
                _ => None,
            });
    }

    /// The log tells only when a countdown begins, so its digits are read from the top row.
    pub(super) fn follow_display(&mut self, board: &dyn VirtualDevice) {
        if (board.game_status()).is_none_or(|status| status.stage != Stage::Countdown) {
            self.countdown = None;
        } else if let Ok(digit) = board.lcd().text()[0].trim().parse()
            && self.countdown.replace(digit) != Some(digit)
        {
            self.due.push(Sound::Countdown(digit));
        }
    }
}
