//! Where things are in the STM32F051R8's flash, as offsets from its start at 0x0800_0000.

use core::ops::Range;

/// The size of the flash.
pub const FLASH_LEN: u32 = 0x1_0000;
/// What one erase clears.
pub const PAGE_LEN: u32 = 0x400;
/// The four pages of the [`Store`](crate::Store). Nothing else is ever written or erased.
pub const STORE: Range<u32> = 0xE800..0xF800;
/// The page in which the classic firmware keeps its leaderboard.
pub const CLASSIC_LEADERBOARD: u32 = 0xF800;
/// The page in which the classic firmware keeps its slots.
pub const CLASSIC_SLOTS: u32 = 0xFC00;
