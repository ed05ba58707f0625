//! Stored records that prove themselves whole: `N` bytes, then the same bytes inverted.
//!
//! A write or an erase that loses power moves bits one way only, so it always leaves some bit equal
//! to its mirror. A checksum would miss one such case in 65,536; the mirror misses none, and takes
//! less code.

/// Byte `index`, below `2 * N`, of the record that holds `payload`.
pub fn byte<const N: usize>(payload: &[u8; N], index: usize) -> u8 {
    byte_of(payload, index)
}

/// [`byte`], for a payload of any length.
pub fn byte_of(payload: &[u8], index: usize) -> u8 {
    match payload.get(index) {
        Some(&byte) => byte,
        None => payload.get(index - payload.len()).map_or(0, |byte| !byte),
    }
}

/// The payload of the record whose bytes `read` gives by index, if the record is whole.
pub fn open<const N: usize>(read: impl FnMut(usize) -> u8) -> Option<[u8; N]> {
    let mut payload = [0; N];
    open_into(&mut payload, read).then_some(payload)
}

/// [`open`], for a payload of any length. It tells whether the record is whole.
pub fn open_into(payload: &mut [u8], mut read: impl FnMut(usize) -> u8) -> bool {
    let len = payload.len();
    payload.iter_mut().enumerate().all(|(index, byte)| {
        *byte = read(index);
        read(len + index) == !*byte
    })
}
