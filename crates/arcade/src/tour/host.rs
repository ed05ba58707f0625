//! The tour's host: full slots and leaderboards, ports, and troubles on demand.

use std::cell::{Cell, RefCell};
use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use breadcade_client::{Client, PortError, Slot};
use breadcade_sim::match3::ClassicImage;
use breadcade_sim::{Match3Board, Memory};

use crate::{Chip, Host, Link, Locale, Port, match3};

/// As long as a name can be, and as wide.
const NAME: &str = "WWWWWWWWWWWWWWW";
const BOARD: &str = "/dev/ttyUSB0";

/// What is wrong at the moment.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Trouble {
    #[default]
    None,
    NoStorage,
    Unplugged,
    Restarted,
}

#[derive(Clone, Default)]
pub(super) struct TourHost {
    locale: Locale,
    flash: Rc<RefCell<Option<Vec<u8>>>>,
    pub(super) trouble: Rc<Cell<Trouble>>,
}

impl TourHost {
    fn storage(&self, file: &str) -> Result<(), String> {
        if self.trouble.get() != Trouble::NoStorage {
            return Ok(());
        }
        let path = Path::new("/home/player/.local/share/breadcade").join(file);
        Err((self.locale).file_error(&path, &ErrorKind::PermissionDenied.into()))
    }
}

impl Host for TourHost {
    fn recall(&mut self, chip: Chip) -> Result<Memory, String> {
        self.storage(chip.name)?;
        if chip.name != match3::FLASH.name {
            return Ok(Memory::erased(chip.len));
        }
        if let Some(kept) = self.flash.borrow().clone() {
            return Ok(Memory::from_bytes(kept));
        }
        // Pairs laid like bricks: no line of three, and moves everywhere.
        let brick = |row, column| (column / 2 + row) % 2 + row / 2 % 3 * 2 + 1;
        let cells = std::array::from_fn(|cell| brick(cell as u8 / 8, cell as u8 % 8));
        let names = [NAME, "Hanna", "Lucja", "Miroslav", "Ola"];
        let scores = [12_345_670, 98_760, 4_320, 990, 900];
        let leaders = Vec::from_iter(names.map(str::as_bytes).into_iter().zip(scores));
        let image = ClassicImage::new()
            .slot(Slot::First, NAME.as_bytes(), scores[0], cells)
            .slot(Slot::Second, b"Hanna", 120, cells);
        Ok(image.leaders(&leaders).into_memory())
    }

    fn keep(&mut self, chip: Chip, bytes: &[u8]) -> Result<(), String> {
        if chip.name == match3::FLASH.name {
            self.flash.replace(Some(bytes.to_vec()));
        }
        Ok(())
    }

    fn set_locale(&mut self, locale: Locale) {
        self.locale = locale;
    }

    fn recall_name(&mut self) -> Option<String> {
        Some(NAME.to_owned())
    }

    fn keep_preferences(&mut self, _: &str) -> Result<(), String> {
        self.storage("preferences.txt")
    }

    fn random_seed(&mut self) -> u32 {
        7
    }

    fn ports(&mut self) -> Result<Vec<Port>, String> {
        let port = |name: &str, description: &str| Port {
            name: name.to_owned(),
            description: description.to_owned(),
            likely_board: name == BOARD,
        };
        Ok(vec![port(BOARD, "CP2102"), port("/dev/ttyACM0", "Modem")])
    }

    fn connect(&mut self, port: &str) -> Result<Box<dyn Link>, PortError> {
        if port != BOARD {
            return Err(PortError::Forbidden(port.to_owned()));
        }
        let (board, trouble) = (blank_board(), Rc::clone(&self.trouble));
        Ok(Box::new(Wire { board, trouble }))
    }
}

fn blank_board() -> Match3Board {
    Match3Board::new(3, Memory::erased(Match3Board::FLASH_LEN))
}

struct Wire {
    board: Match3Board,
    trouble: Rc<Cell<Trouble>>,
}

impl Link for Wire {
    fn pump(&mut self, client: &mut Client, now: Duration) {
        match self.trouble.get() {
            Trouble::Unplugged => {
                client.set_plugged(false);
                return client.update(now, &[]);
            }
            Trouble::Restarted => (self.board, _) = (blank_board(), self.trouble.take()),
            _ => {}
        }
        let mut replies = Vec::new();
        loop {
            client.update(now, &replies);
            let requests = client.take_output();
            if requests.is_empty() && replies.is_empty() {
                return;
            }
            (self.board.update(now, &requests)).expect("a memory that is kept nowhere cannot fail");
            replies = self.board.take_output();
        }
    }

    fn fault(&self) -> Option<PortError> {
        (self.trouble.get() == Trouble::Unplugged).then(|| PortError::Unplugged(BOARD.to_owned()))
    }
}
