//! The images that the program carries. `cargo xtask firmware --bless` renews them.

use breadcade_boards::Board;

static CARRIED: &[Carried] = include!(concat!(env!("OUT_DIR"), "/carried.rs"));

/// The facts about a carried image. [`Image::carried`](crate::Image::carried) gives its bytes.
#[derive(Debug)]
pub struct Carried {
    /// The version of its firmware.
    pub version: &'static str,
    /// The compiler that made it.
    pub compiler: &'static str,
    board: &'static str,
    pub(crate) bytes: &'static [u8],
}

impl Carried {
    /// The one for `board`, if there is one.
    pub fn of(board: &Board) -> Option<&'static Self> {
        CARRIED.iter().find(|carried| carried.board == board.name)
    }
}
