//! Any replies to the jobs of the Uno and the STM32.

#![no_main]

use arbitrary::Arbitrary;
use breadcade_boards::{MASTERMIND_UNO, MATCH3_STM32F0};
use breadcade_flash::{Image, Job, Step};

const UNO: &[u8] = &[0xFF, 0xCF];
const STM32: &[u8] = &[0, 0x20, 0, 0x20, 9, 0, 0, 8, 0xFE, 0xE7];
const ACK: u8 = 0x79;

#[derive(Arbitrary, Debug, Clone, Copy, PartialEq)]
enum Task {
    Uno,
    Stm32,
    Backup,
    Restore,
}

/// Bytes at random would never get past the greeting.
#[derive(Arbitrary, Debug)]
enum Reply {
    Bytes(Vec<u8>),
    /// So many replies of the right shape, with this byte wherever the flash is read.
    Likely {
        count: u16,
        flash: u8,
    },
}

libfuzzer_sys::fuzz_target!(|input: (Task, Vec<Reply>)| {
    let (task, replies) = input;
    let job = match task {
        Task::Uno => Job::flash(&Image::read(&MASTERMIND_UNO, UNO).unwrap()),
        Task::Stm32 => Job::flash(&Image::read(&MATCH3_STM32F0, STM32).unwrap()),
        Task::Backup => Job::backup(&MATCH3_STM32F0),
        Task::Restore => Job::restore(&MATCH3_STM32F0, &[0xFF; 0x1_0000]),
    };
    let mut job = job.unwrap();
    let mut replies = replies.iter().flat_map(|reply| match reply {
        Reply::Bytes(_) => std::iter::repeat_n(reply, 1),
        Reply::Likely { count, .. } => std::iter::repeat_n(reply, (*count).into()),
    });
    let (mut received, mut last_sent) = (Vec::new(), Vec::new());
    for _ in 0..10_000 {
        match job.next(&std::mem::take(&mut received)) {
            Step::Send(bytes) => {
                if last_sent == [0x44, 0xBB] && bytes != last_sent {
                    check_erase(task, &bytes);
                }
                last_sent = bytes;
            }
            Step::Receive { len, .. } => {
                received = match replies.next() {
                    Some(Reply::Bytes(bytes)) => bytes.clone(),
                    Some(Reply::Likely { flash, .. }) => likely(task, len, *flash),
                    None => Vec::new(),
                };
                received.truncate(len);
            }
            Step::Done(_) => return,
            _ => {}
        }
    }
    panic!("the job does not end");
});

fn likely(task: Task, len: usize, flash: u8) -> Vec<u8> {
    match (task, len) {
        (Task::Uno, 5) => vec![0x14, 0x1E, 0x95, 0x0F, 0x10],
        (Task::Uno, _) => [vec![0x14], vec![flash; len - 2], vec![0x10]].concat(),
        (_, 1) => vec![ACK],
        (_, 5) => vec![ACK, 1, 0x04, 0x40, ACK],
        _ => vec![flash; len],
    }
}

/// A flash erases its own page, a restore one page of the saves at a time, and a backup none.
fn check_erase(task: Task, list: &[u8]) {
    let pages = match task {
        Task::Stm32 => 0..1,
        Task::Restore => 58..64,
        _ => 0..0,
    };
    assert!(matches!(list, [0, 0, 0, page, _] if pages.contains(page)));
}
