//! The four firmware images: how each is built, and what it may take.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use super::elf::Program;
use crate::toolchain::{self, Rust};

/// One firmware image.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its name on the command line and in `target/firmware`.
    pub name: &'static str,
    /// Its folder under `firmware`, which is also the name of its package.
    package: &'static str,
    rust: Rust,
    target: &'static str,
    features: &'static [&'static str],
    linker: Option<Linker>,
    /// The file that flashing tools want beside the ELF file.
    dump: Option<Dump>,
    /// What it may take, if it has a limit.
    pub budget: Option<Budget>,
}

/// The bytes that an image may take.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Code and constants.
    pub flash: usize,
    /// Variables and stack together.
    pub ram: usize,
    /// The part of `ram` set aside for the stack. A test on the emulator holds the image to it.
    pub stack: usize,
}

#[derive(Clone, Copy, Debug)]
struct Linker {
    program: &'static str,
    install: &'static str,
}

#[derive(Clone, Copy, Debug)]
enum Dump {
    Hex,
    Bin,
}

/// Mastermind on an Arduino Uno.
pub const MASTERMIND_UNO: Image = Image {
    name: "mastermind-uno",
    package: "mastermind-uno",
    rust: Rust::Nightly,
    target: "avr-none",
    features: &[],
    linker: Some(Linker {
        program: "avr-gcc",
        install: if cfg!(windows) {
            "winget install ZakKemble.avr-gcc"
        } else if cfg!(target_os = "macos") {
            "brew install osx-cross/avr/avr-gcc"
        } else {
            "sudo apt install gcc-avr avr-libc"
        },
    }),
    dump: Some(Dump::Hex),
    budget: Some(Budget {
        flash: 12 * 1024,
        ram: 1024,
        stack: 256,
    }),
};

/// Match-3 on an STM32F0Discovery.
pub const MATCH3_STM32F0: Image = Image {
    name: "match3-stm32f0",
    package: "match3-stm32f0",
    rust: Rust::Stable(THUMB),
    target: THUMB,
    features: &[],
    linker: None,
    dump: Some(Dump::Bin),
    budget: Some(Budget {
        flash: 16 * 1024,
        ram: 2560,
        stack: 1200,
    }),
};

/// Decoder on an ESP32 WROOM-32D.
pub const DECODER_ESP32: Image = Image {
    name: "decoder-esp32",
    package: "decoder-esp32",
    rust: Rust::Espressif,
    target: "xtensa-esp32-none-elf",
    features: &[],
    linker: Some(Linker {
        program: "xtensa-esp32-elf-gcc",
        install: "espup install --targets esp32 && . ~/export-esp.sh",
    }),
    dump: None,
    budget: None,
};

/// Decoder on an ESP32-C3.
pub const DECODER_ESP32C3: Image = Image {
    name: "decoder-esp32c3",
    rust: Rust::Stable(RISCV),
    target: RISCV,
    features: &["--no-default-features", "--features=esp32c3"],
    linker: None,
    ..DECODER_ESP32
};

/// Every image.
pub const IMAGES: [Image; 4] = [
    MASTERMIND_UNO,
    MATCH3_STM32F0,
    DECODER_ESP32,
    DECODER_ESP32C3,
];

const THUMB: &str = "thumbv6m-none-eabi";
const RISCV: &str = "riscv32imc-unknown-none-elf";

impl Image {
    /// The folder of its source.
    pub fn folder(&self) -> PathBuf {
        crate::root().join("firmware").join(self.package)
    }

    /// Its file with this extension in `target/firmware`, which [`Image::build`] writes.
    pub fn file(&self, extension: &str) -> PathBuf {
        let stem = crate::root().join("target/firmware").join(self.name);
        stem.with_extension(extension)
    }

    /// Whether a task over all images may leave this one out when its tools are missing.
    pub(crate) fn is_optional(&self) -> bool {
        matches!(self.rust, Rust::Espressif)
    }

    /// Compiles it, if its source has changed, and writes its files.
    pub fn build(&self) -> Result<Program> {
        let mut cargo = self.cargo("build")?;
        if let Some(linker) = self.linker {
            toolchain::tool(linker.program, linker.install)?;
        }
        toolchain::run(&mut cargo)?;
        let release = self.build_dir().join(self.target).join("release");
        let linked = [
            release.join(self.package),
            release.join(self.package).with_extension("elf"),
        ];
        let elf = fs::read(&linked[0]).or_else(|_| fs::read(&linked[1]));
        let elf = elf.with_context(|| format!("cannot read {}", linked[0].display()))?;
        let program = Program::parse(&elf)?;
        publish(&self.file("elf"), &elf)?;
        match self.dump {
            Some(Dump::Hex) => publish(&self.file("hex"), program.intel_hex()?.as_bytes())?,
            Some(Dump::Bin) => publish(&self.file("bin"), &program.binary())?,
            None => {}
        }
        Ok(program)
    }

    /// Runs rustfmt and Clippy over it, and fails on any remark.
    pub(crate) fn lint(&self) -> Result<()> {
        let mut rustfmt = toolchain::cargo(self.rust, &self.folder())?;
        toolchain::run(rustfmt.args(["fmt", "--check"]))?;
        toolchain::run(self.cargo("clippy")?.args(["--", "-D", "warnings"]))
    }

    fn cargo(&self, verb: &str) -> Result<Command> {
        let mut cargo = toolchain::cargo(self.rust, &self.folder())?;
        cargo.args([verb, "--release", "--target", self.target]);
        cargo.args(self.features);
        if env::var_os("CI").is_some() {
            cargo.arg("--locked");
        }
        if !io::stderr().is_terminal() {
            cargo.arg("--quiet");
        }
        cargo.env("CARGO_TARGET_DIR", self.build_dir());
        Ok(cargo)
    }

    fn build_dir(&self) -> PathBuf {
        crate::build_dir(self.name)
    }
}

/// Replaces a file in one step, since an emulator in another process may be about to read it.
fn publish(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let write = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
