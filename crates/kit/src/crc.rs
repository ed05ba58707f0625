//! The checksum of stored records and of the Match-3 board.

/// CRC-16/CCITT-FALSE: polynomial 0x1021, initial value 0xFFFF, not reflected.
///
/// It takes a byte a step and needs no table, which an Uno would have to keep in RAM.
///
/// ```
/// assert_eq!(breadcade_kit::crc::crc16(b"123456789"), 0x29B1);
/// ```
pub fn crc16(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0xFFFF, |crc: u16, &byte| {
        let top = (crc >> 8) as u8 ^ byte;
        let top = u16::from(top ^ (top >> 4));
        (crc << 8) ^ (top << 12) ^ (top << 5) ^ top
    })
}
