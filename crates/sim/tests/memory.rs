//! A memory's file is never lost, shared or mistaken.

use std::fs;
use std::sync::mpsc;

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

#[test]
fn a_file_that_is_open_can_be_read_elsewhere() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("memory");
    let mut open = Memory::open(&path, b"", 3).unwrap();
    open.write(0, b"abc").unwrap();
    assert_eq!(Memory::read(&path, b"", 3).unwrap().bytes(), b"abc");
}

#[test]
fn a_program_that_locks_the_file_itself_is_kept_out_and_keeps_us_out() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("memory");
    let lock = || {
        let file = fs::File::options().read(true).write(true).open(&path);
        file.ok().filter(|file| file.try_lock().is_ok())
    };
    let ours = Memory::open(&path, b"", 3).unwrap();
    assert!(lock().is_none());
    drop(ours);

    let _theirs = lock().unwrap();
    assert!(matches!(
        Memory::open(&path, b"", 3),
        Err(MemoryError::InUse(_))
    ));
}

#[test]
fn a_keeper_is_given_all_the_bytes_and_a_write_that_it_refuses_changes_nothing() {
    let (keeper, kept) = mpsc::channel();
    let mut memory = Memory::kept_by(b"abc".to_vec(), move |bytes| {
        (keeper.send(bytes.to_vec())).map_err(|_| "the keeper has left".to_owned())
    });
    memory.write(1, b"x").unwrap();
    assert_eq!(kept.try_recv().unwrap(), b"axc");

    drop(kept);
    let refusal = memory.write(2, b"y").unwrap_err();
    assert_eq!(refusal.to_string(), "the keeper has left");
    assert_eq!((memory.bytes(), memory.revision()), (&b"axc"[..], 1));
}

#[test]
fn a_stand_in_is_blank_and_stays_so() {
    let mut memory = Memory::refusing(2, "it is damaged");
    let refusal = memory.write(0, &[1]).unwrap_err();
    assert!(matches!(refusal, MemoryError::Refused(reason) if reason == "it is damaged"));
    assert_eq!(memory.bytes(), [Memory::ERASED; 2]);
}
