//! Stored records that prove themselves whole: `N` bytes, then the same bytes inverted.
//!
//! A write or an erase that loses power moves bits one way only, so it always leaves some bit equal
//! to its mirror. A checksum would miss one such case in 65,536; the mirror misses none, and takes
//! less code.

/// Byte `index`, below `2 * N`, of the record that holds `payload`.
pub fn byte<const N: usize>(payload: &[u8; N], index: usize) -> u8 {
    let byte = payload[index % N];
    if index < N { byte } else { !byte }
}

/// The payload of the record whose bytes `read` gives by index, if the record is whole.
pub fn open<const N: usize>(mut read: impl FnMut(usize) -> u8) -> Option<[u8; N]> {
    let mut payload = [0; N];
    for (index, byte) in payload.iter_mut().enumerate() {
        *byte = read(index);
        if read(N + index) != !*byte {
            return None;
        }
    }
    Some(payload)
}
