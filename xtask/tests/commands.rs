//! `cargo xtask` as a user runs it.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use breadcade_match3::Slot;
use breadcade_match3::wire::{GREETING, Request};

fn xtask(arguments: &str) -> Command {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(arguments.split(' '));
    xtask
}

fn emulator() -> Command {
    xtask("emulate match3-stm32f0 --stdio")
}

fn feed(command: &mut Command, requests: &[Request]) -> Output {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let bytes: Vec<_> = requests
        .iter()
        .flat_map(|request| request.to_packet().to_bytes())
        .collect();
    child.stdin.take().unwrap().write_all(&bytes).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, status: i32, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_missing_toolchain_names_the_command_that_installs_it() {
    let empty = tempfile::tempdir().unwrap();
    for (image, install) in [
        ("mastermind-uno", "rustup toolchain install nightly"),
        ("match3-stm32f0", "rustup target add thumbv6m-none-eabi"),
        ("decoder-esp32", "espup install"),
        (
            "decoder-esp32c3",
            "rustup target add riscv32imc-unknown-none-elf",
        ),
    ] {
        let mut build = xtask(&format!("firmware {image}"));
        for variable in ["PATH", "HOME", "USERPROFILE"] {
            build.env(variable, empty.path());
        }
        let output = build.env_remove("BREADCADE_CROSS").output().unwrap();
        assert_fails(&output, 1, install);
    }
}

#[test]
fn a_cross_folder_with_no_rust_is_named_and_not_passed_over() {
    let empty = tempfile::tempdir().unwrap();
    let mut build = xtask("firmware match3-stm32f0");
    let output = build.env("BREADCADE_CROSS", empty.path()).output().unwrap();
    assert_fails(&output, 1, "holds no Rust with rust-src");
}

#[test]
fn an_unknown_image_is_wrong_usage_and_the_known_ones_are_listed() {
    assert_fails(
        &xtask("firmware tetris").output().unwrap(),
        2,
        "decoder-esp32c3",
    );
}

#[test]
fn an_emulator_refuses_an_option_that_it_would_not_heed() {
    for (arguments, words) in [
        ("decoder-esp32 --debug", "mastermind-uno only"),
        ("decoder-esp32c3 --lcd 20x4", "mastermind-uno only"),
        ("mastermind-uno --lang pl", "has no language pl"),
        ("mastermind-uno --stdio --json", "cannot be used with"),
    ] {
        let output = xtask(&format!("emulate {arguments}")).output().unwrap();
        assert_fails(&output, 2, words);
    }
}

#[test]
#[ignore = "needs the mask ROMs, and some seconds"]
fn a_chip_that_never_falls_silent_still_ends_with_its_input() {
    let folder = tempfile::tempdir().unwrap();
    let mut blank = xtask("emulate decoder-esp32c3 --stdio --flash");
    let output = feed(blank.arg(folder.path().join("flash")), &[]);
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).contains("invalid header"));
}

#[test]
#[ignore = "needs the Cortex-M0 target"]
fn the_emulator_drops_no_request_however_many_wait() {
    let output = feed(&mut emulator(), &[Request::Hello; 5000]);
    assert!(output.status.success());
    assert!(output.stdout == GREETING.to_bytes().repeat(5000));
}

#[test]
#[ignore = "needs the Cortex-M0 target"]
fn a_power_cut_ends_the_emulator_with_status_3_after_the_replies_so_far() {
    let requests = [Request::Hello, Request::Save(Slot::First), Request::Hello];
    let output = feed(emulator().args(["--cut-after", "5"]), &requests);
    assert_fails(&output, 3, "flash operation 5");
    assert_eq!(output.stdout, GREETING.to_bytes());
}

#[test]
#[ignore = "needs the Cortex-M0 target"]
fn the_emulator_refuses_a_flash_file_of_another_size_and_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes.txt");
    fs::write(&file, "keep me").unwrap();
    assert_fails(
        &feed(emulator().arg("--flash").arg(&file), &[]),
        1,
        "notes.txt",
    );
    assert_eq!(fs::read(&file).unwrap(), b"keep me");
}

#[test]
#[ignore = "needs the Cortex-M0 target"]
fn without_a_seed_the_emulator_deals_another_board_each_time() {
    let deal = || feed(&mut emulator(), &[Request::GetBoard]).stdout;
    assert_ne!(deal(), deal());
}
