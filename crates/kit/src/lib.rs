//! The `no_std` parts that Breadcade's games share.

#![no_std]

pub mod crc;
pub mod random;
pub mod time;
