//! A memory's file is never lost, shared or mistaken.

use std::fs;

use breadcade_sim::{Memory, MemoryError};
use tempfile::TempDir;

#[test]
fn a_missing_file_is_created_erased_and_each_write_reaches_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("memory");
    let mut memory = Memory::open(&path, b"HEAD", 3).unwrap();
    memory.write(1, &[7]).unwrap();
    assert_eq!(
        (memory.bytes(), memory.revision()),
        (&[0xFF, 7, 0xFF][..], 1)
    );
    assert!(matches!(
        memory.write(2, &[1, 2]),
        Err(MemoryError::OutOfBounds)
    ));
    drop(memory);

    assert_eq!(fs::read(&path).unwrap(), b"HEAD\xFF\x07\xFF");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(
        Memory::open(&path, b"HEAD", 3).unwrap().bytes(),
        [0xFF, 7, 0xFF]
    );
}

#[test]
fn a_file_that_is_something_else_is_refused_and_untouched() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("letter.txt");
    for contents in ["", "HEAD", "HEADlong", "Dear Jo"] {
        fs::write(&path, contents).unwrap();
        let error = Memory::open(&path, b"HEAD", 3).unwrap_err();
        assert!(matches!(error, MemoryError::Foreign { .. }));
        assert!(error.to_string().contains("letter.txt"));
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }
    assert!(matches!(
        Memory::open(&folder, b"", 3),
        Err(MemoryError::Foreign { .. })
    ));
}

#[test]
fn a_file_is_open_in_one_place_at_a_time() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("memory");
    let first = Memory::open(&path, b"", 3).unwrap();
    assert!(matches!(
        Memory::open(&path, b"", 3),
        Err(MemoryError::InUse(_))
    ));
    drop(first);
    assert!(Memory::open(&path, b"", 3).is_ok());
}

#[test]
fn reading_creates_nothing_and_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("memory");
    assert!(Memory::read(&path, b"", 3).is_err());
    assert!(!path.exists());

    fs::write(&path, "abc").unwrap();
    let mut copy = Memory::read(&path, b"", 3).unwrap();
    copy.write(0, b"x").unwrap();
    assert_eq!(copy.bytes(), b"xbc");
    assert_eq!(fs::read(&path).unwrap(), b"abc");
}
