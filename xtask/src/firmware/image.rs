//! A board's firmware image, and its files.

use std::io::{self, IsTerminal};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use breadcade_boards::{self as boards, BOARDS, Board, Bootloader};

use super::compiler::Compiler;
use super::elf::Program;
use super::{carried, esp, publish};
use crate::toolchain::{self, Rust};

/// The firmware of a board.
#[derive(Clone, Copy, Debug)]
pub struct Image(pub &'static Board);

/// Mastermind on an Arduino Uno.
pub const MASTERMIND_UNO: Image = Image(&boards::MASTERMIND_UNO);
/// Match-3 on an STM32F0Discovery.
pub const MATCH3_STM32F0: Image = Image(&boards::MATCH3_STM32F0);
/// Decoder on an ESP32 WROOM-32D.
pub const DECODER_ESP32: Image = Image(&boards::DECODER_ESP32);
/// Decoder on an ESP32-C3.
pub const DECODER_ESP32C3: Image = Image(&boards::DECODER_ESP32C3);

impl Deref for Image {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.0
    }
}

impl Image {
    /// Every image.
    pub fn all() -> impl Iterator<Item = Self> {
        BOARDS.iter().copied().map(Self)
    }

    /// The folder of its source.
    pub fn folder(self) -> PathBuf {
        crate::root().join("firmware").join(self.package)
    }

    /// Its file with this extension in `target/firmware`, which [`Image::build`] writes: `elf`, `bin`
    /// for the flash from its first byte, and for the Uno `hex`.
    pub fn file(self, extension: &str) -> PathBuf {
        let stem = crate::root().join("target/firmware").join(self.name);
        stem.with_extension(extension)
    }

    /// Compiles it, if its source has changed, and writes its files. With `BREADCADE_CARRIED` set,
    /// they are those that the program carries, and nothing is compiled.
    pub fn build(self) -> Result<Program> {
        let elf = match env::var_os("BREADCADE_CARRIED") {
            Some(value) if !value.is_empty() => carried::elf(self)?,
            _ => Compiler::choose(self)?.build(self)?,
        };
        self.write_files(&elf)
    }

    /// Builds it, and gives what a flasher writes from the first byte of the flash.
    pub fn build_flash(self) -> Result<Vec<u8>> {
        self.build()?;
        Ok(fs::read(self.file("bin"))?)
    }

    pub(super) fn write_files(self, elf: &[u8]) -> Result<Program> {
        let program = Program::parse(elf)?;
        publish(&self.file("elf"), elf)?;
        publish(&self.file("bin"), &self.flash_contents(elf)?)?;
        if self.is_avr() {
            publish(&self.file("hex"), program.intel_hex()?.as_bytes())?;
        }
        Ok(program)
    }

    pub(super) fn flash_contents(self, elf: &[u8]) -> Result<Vec<u8>> {
        match self.bootloader {
            Bootloader::EspRom(rom) => esp::merge(rom, elf),
            _ => Ok(Program::parse(elf)?.binary()),
        }
    }

    pub(super) fn is_avr(self) -> bool {
        self.target.starts_with("avr")
    }

    pub(super) fn is_xtensa(self) -> bool {
        self.target.starts_with("xtensa")
    }

    /// Cargo with all that a build needs but the target.
    pub(super) fn cargo(self, rust: Rust, verb: &str) -> Result<Command> {
        let mut cargo = toolchain::cargo(rust, &self.folder())?;
        cargo.args([verb, "--release"]);
        if let Bootloader::EspRom(rom) = self.bootloader {
            cargo.args(["--no-default-features", "--features", rom.chip]);
        }
        if env::var_os("CI").is_some() {
            cargo.arg("--locked");
        }
        if !io::stderr().is_terminal() {
            cargo.arg("--quiet");
        }
        cargo.env("CARGO_TARGET_DIR", self.build_dir());
        Ok(cargo)
    }

    /// Images of one package share it, and so their procedural macros.
    pub(super) fn build_dir(self) -> PathBuf {
        crate::build_dir(self.package)
    }
}
