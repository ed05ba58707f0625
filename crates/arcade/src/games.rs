//! The table of games, which `play`, `sim` and `board` all read. A new LCD game is a
//! `breadcade_sim::Program` and a row here.

use std::time::Duration;

use breadcade_decoder::Decoder;
use breadcade_mastermind::Mastermind;
use breadcade_sim::Options;

use crate::device::{Backlight, Bench, Button, Circuit, Gesture, Rgb};
use crate::{Game, Key, Kind};

/// Every game, in the order of the lobby.
pub static GAMES: &[&Game] = &[&DECODER, &MASTERMIND, &MATCH3];

impl Game {
    /// The game with this [`Game::id`].
    pub fn named(id: &str) -> Option<&'static Self> {
        GAMES.iter().copied().find(|game| game.id == id)
    }

    /// The ids of the games that `can` do something, as a phrase: `decoder or mastermind`.
    pub fn ids_where(can: impl Fn(&Self) -> bool) -> String {
        let able = GAMES.iter().filter(|game| can(game));
        Vec::from_iter(able.map(|game| game.id)).join(" or ")
    }

    /// Refuses an option that the game does not take, in words for a command line.
    pub fn check(&self, options: &Options) -> Result<(), String> {
        if options.lcd.is_some() && !self.takes_lcd || options.debug && !self.takes_debug {
            let games = Self::ids_where(|game| game.takes_lcd || game.takes_debug);
            return Err(format!(
                "--lcd and --debug are for {games} only; leave them out"
            ));
        }
        match (self.kind, options.language) {
            (Kind::Lcd(bench), language) => (bench.circuit.check_language)(language),
            (Kind::Match3, Some(_)) => Err(format!("{} has no text; leave --lang out", self.id)),
            (Kind::Match3, None) => Ok(()),
        }
    }
}

const RED: Rgb = [0xe8, 0x3f, 0x3a];
const BLUE: Rgb = [0x35, 0x84, 0xf0];
const YELLOW: Rgb = [0xf7, 0xc3, 0x2b];

const fn button(label: &'static str, key: Key, colour: Rgb) -> Button {
    Button { label, key, colour }
}

const fn gesture(
    label: &'static str,
    detail: &'static str,
    key: char,
    buttons: &'static [usize],
    ms: u64,
) -> Gesture {
    Gesture {
        label,
        detail,
        key: Key::Char(key),
        buttons,
        time: Duration::from_millis(ms),
    }
}

static DECODER: Game = Game {
    id: "decoder",
    title: "Decoder",
    tagline: "Hit the gap, and the code gives up a digit.",
    how_to: [
        "Tap SETUP to pick a level, then hold it down to get ready.",
        "Press GAME to start, and again when the cursor is in the gap.",
        "A hit reveals a digit. Three misses lose.",
    ],
    keys: &[("Space", "GAME"), ("S", "SETUP")],
    colour: [0x62, 0xb0, 0xff],
    ..Game::of(Kind::Lcd(&Bench {
        controller: "ESP32",
        controller_colour: [0x22, 0x24, 0x2b],
        backlight: Backlight::Blue,
        buttons: &[
            button("GAME", Key::SPACE, RED),
            button("SETUP", Key::Char('s'), BLUE),
        ],
        gestures: &[
            gesture("Hold SETUP", "a long press", 'l', &[1], 600),
            gesture("Add a digit", "GAME + SETUP", 'd', &[0, 1], 80),
            gesture("Staff reset", "hold both 5 s", 'r', &[0, 1], 5200),
        ],
        legend: &[],
        solved_output: true,
        circuit: Circuit::of::<Decoder>("decoder.memory"),
        // Both buttons reset a locked prop after 5 s.
        longest_pause: Duration::from_secs(6),
        pose: &[(1, 600), (0, 6300), (0, 900)],
    }))
};

static MASTERMIND: Game = Game {
    id: "mastermind",
    title: "Mastermind",
    tagline: "Crack a four-digit secret from its marks.",
    how_to: [
        "Find four different digits in ten tries.",
        "Dial a guess with 1 to 4; press ENTER.",
        "A green LED is a digit in its place.",
    ],
    keys: &[("1-4", "turn a digit"), ("Enter", "try the guess")],
    colour: [0xb5, 0xe8, 0x3e],
    takes_lcd: true,
    takes_debug: true,
    ..Game::of(Kind::Lcd(&Bench {
        controller: "UNO R3",
        controller_colour: [0x0a, 0x7e, 0x8c],
        backlight: Backlight::Green,
        buttons: &[
            button("1", Key::Char('1'), BLUE),
            button("2", Key::Char('2'), BLUE),
            button("3", Key::Char('3'), BLUE),
            button("4", Key::Char('4'), BLUE),
            button("ENTER", Key::Enter, YELLOW),
        ],
        gestures: &[
            gesture("Hint", "hold 1 and 4", 'h', &[0, 3], 1100),
            gesture("Play again", "hold ENTER", 'n', &[4], 1100),
        ],
        legend: &[
            ("=", "right digit, right place"),
            ("C", "right digit, wrong place"),
            ("-", "not in the secret"),
        ],
        solved_output: false,
        circuit: Circuit::of::<Mastermind>("mastermind.memory"),
        // The last screen of the 16x2 layout changes every 2 s.
        longest_pause: Duration::from_secs(3),
        pose: &[
            (0, 80),
            (4, 80),
            (2, 80),
            (2, 80),
            (4, 80),
            (3, 80),
            (2, 80),
            (4, 80),
        ],
    }))
};

static MATCH3: Game = Game {
    id: "match3",
    title: "Match-3",
    tagline: "Line up gems that an STM32 deals and scores.",
    how_to: [
        "Swap neighbours to line up three alike.",
        "Three score 30, four 60, more 100.",
        "The game ends when no move is left.",
    ],
    keys: &[("Arrows", "move, swap"), ("Space", "pick a gem")],
    colour: [0xff, 0x8f, 0xb8],
    takes_port: true,
    ..Game::of(Kind::Match3)
};

#[cfg(test)]
mod tests {
    use super::*;

    /// The entry that `docs/add-a-game.md` shows.
    static REFLEX: Game = Game {
        id: "reflex",
        title: "Reflex",
        tagline: "How fast is your thumb?",
        how_to: ["Press to start.", "Wait for NOW!", "Press again."],
        keys: &[("Space", "GO")],
        colour: RED,
        ..Game::of(Kind::Lcd(&Bench {
            controller: "ESP32",
            controller_colour: BLUE,
            backlight: Backlight::Blue,
            buttons: &[button("GO", Key::SPACE, RED)],
            gestures: &[],
            legend: &[],
            solved_output: false,
            circuit: Circuit::of::<reflex::Reflex>("reflex.memory"),
            // "Wait..." stands for up to 3 s. After this long with no change, the arcade sleeps.
            longest_pause: Duration::from_secs(4),
            pose: &[(0, 80)],
        }))
    };

    #[test]
    fn a_fourth_game_runs_from_its_entry_alone() {
        let picture = REFLEX.bench.as_ref().unwrap().poster();
        assert_eq!(picture.text[0].trim_end(), "Wait...");
        assert_eq!(REFLEX.check(&Options::default()), Ok(()));
        assert!(REFLEX.open_memory(None).unwrap().bytes().is_empty());
    }

    #[test]
    fn an_option_that_a_game_lacks_is_refused_with_the_way_out() {
        let mut options = Options::default();
        options.debug = true;
        assert_eq!(MASTERMIND.check(&options), Ok(()));
        assert!(
            DECODER
                .check(&options)
                .unwrap_err()
                .contains("mastermind only")
        );

        options = Options::default();
        options.language = Some(crate::Language::Polish);
        assert_eq!(DECODER.check(&options), Ok(()));
        assert!(MASTERMIND.check(&options).unwrap_err().contains("en or sk"));
        assert!(MATCH3.check(&options).unwrap_err().contains("--lang"));
    }
}
