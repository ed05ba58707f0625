//! The images that are committed for `breadcade flash` to carry.
//!
//! Each has three files. The program takes the `.bin`. The `.elf` that it was made from gives the
//! emulators their symbols. The `.txt` names the version, the compiler and the source.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::compiler::Compiler;
use super::elf::Program;
use super::{Image, publish, stopgap};

/// The files in a firmware's or a crate's folder that decide an image, beside those under `src`.
const SETTINGS: [&str; 6] = [
    "Cargo.toml",
    "Cargo.lock",
    ".cargo/config.toml",
    "rust-toolchain.toml",
    "build.rs",
    "memory.x",
];

/// Builds `image` and makes it the one that is carried.
pub(super) fn bless(image: Image) -> Result<Program> {
    let compiler = Compiler::choose(image)?;
    let elf = compiler.build(image)?;
    let manifest = format!(
        "version: {}\ncompiler: {}\nsource: {}\n",
        env!("CARGO_PKG_VERSION"),
        compiler.describe(image)?,
        fingerprint(crate::root(), image)?
    );
    publish(&file(image, "elf"), &elf)?;
    publish(&file(image, "bin"), &image.as_flashed(&elf)?.to_raw())?;
    publish(&file(image, "txt"), manifest.as_bytes())?;
    image.write_files(&elf)
}

/// Fails unless the carried `image` was made from the source as it is now.
pub(super) fn check(image: Image) -> Result<()> {
    let manifest = String::from_utf8(read(image, "txt")?)?;
    let source = format!("source: {}", fingerprint(crate::root(), image)?);
    ensure!(
        manifest.lines().any(|line| line == source),
        "the carried image is older than its source; {}",
        renew(image)
    );
    elf(image).map(drop)
}

/// The ELF file of the carried `image`, once it is known to give the very bytes that get flashed.
pub(super) fn elf(image: Image) -> Result<Vec<u8>> {
    let elf = read(image, "elf")?;
    ensure!(
        image.as_flashed(&elf)?.to_raw() == read(image, "bin")?,
        "the carried .bin is not what its .elf gives; {}",
        renew(image)
    );
    Ok(elf)
}

fn file(image: Image, extension: &str) -> PathBuf {
    let stem = crate::root().join("crates/flash/images").join(image.name);
    stem.with_extension(extension)
}

fn read(image: Image, extension: &str) -> Result<Vec<u8>> {
    let path = file(image, extension);
    fs::read(&path).with_context(|| format!("cannot read {}; {}", path.display(), renew(image)))
}

fn renew(image: Image) -> String {
    format!("renew it with: cargo xtask firmware {} --bless", image.name)
}

/// A hash of the source of `image` in the checkout at `root`, the same in any place and with any
/// line ends.
fn fingerprint(root: &Path, image: Image) -> Result<String> {
    let mut hash = Sha256::new();
    for name in sources(root, image)? {
        let text = fs::read_to_string(root.join(&name));
        let text = text.with_context(|| format!("cannot read {name}"))?;
        hash.update(format!("{name}\0{}\0", text.replace("\r\n", "\n")));
    }
    let hash = hash.finalize();
    Ok(hash.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// The files of the firmware and of our crates in its lock file, which pins all the others.
fn sources(root: &Path, image: Image) -> Result<Vec<String>> {
    let firmware = format!("firmware/{}", image.package);
    let lock = fs::read_to_string(root.join(&firmware).join("Cargo.lock"))?;
    let crates = lock.lines().filter_map(|line| {
        let name = line.strip_prefix("name = \"breadcade-")?;
        Some(format!("crates/{}", name.strip_suffix('"')?))
    });
    let mut names = Vec::new();
    for folder in crates.chain([firmware.clone()]) {
        let settings = SETTINGS.map(|name| format!("{folder}/{name}"));
        names.extend(settings.into_iter().filter(|name| root.join(name).exists()));
        find_code(root, &format!("{folder}/src"), &mut names)?;
    }
    if image.is_xtensa() {
        find_code(root, stopgap::FOLDER, &mut names)?;
    }
    names.sort();
    Ok(names)
}

/// Adds the code under `folder` to `names`, and none of an editor's leavings.
fn find_code(root: &Path, folder: &str, names: &mut Vec<String>) -> Result<()> {
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            find_code(root, &name, names)?;
        } else if !name.contains("/.") && (name.ends_with(".rs") || name.ends_with(".json")) {
            names.push(name);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::firmware::{DECODER_ESP32, MASTERMIND_UNO};

    /// Another checkout of the source of `image`, with these line ends.
    fn checkout(image: Image, line_end: &str) -> TempDir {
        let copy = tempfile::tempdir().unwrap();
        for name in sources(crate::root(), image).unwrap() {
            let text = fs::read_to_string(crate::root().join(&name)).unwrap();
            let text = text.replace("\r\n", "\n").replace('\n', line_end);
            publish(&copy.path().join(name), text.as_bytes()).unwrap();
        }
        copy
    }

    #[test]
    fn the_fingerprint_is_the_same_in_another_place_and_with_other_line_ends() {
        for image in Image::all() {
            let elsewhere = fingerprint(checkout(image, "\r\n").path(), image).unwrap();
            assert_eq!(elsewhere, fingerprint(crate::root(), image).unwrap());
        }
    }

    #[test]
    fn only_a_file_that_goes_into_an_image_changes_its_fingerprint() {
        let (uno, wroom) = (MASTERMIND_UNO, DECODER_ESP32);
        for (image, name, counts) in [
            (uno, "firmware/mastermind-uno/src/main.rs", true),
            (uno, "firmware/mastermind-uno/.cargo/config.toml", true),
            (uno, "crates/mastermind/src/new/module.rs", true),
            (uno, "crates/kit/src/lcd/driver.rs", true),
            (wroom, "xtask/src/firmware/stopgap/link.rs", true),
            (uno, "crates/decoder/src/lib.rs", false),
            (uno, "crates/kit/tests/button.rs", false),
            (uno, "crates/kit/src/._lib.rs", false),
            (uno, "firmware/mastermind-uno/diagram.json", false),
        ] {
            let copy = checkout(image, "\n");
            let before = fingerprint(copy.path(), image).unwrap();
            publish(&copy.path().join(name), b"changed").unwrap();
            let after = fingerprint(copy.path(), image).unwrap();
            assert_eq!(before != after, counts, "{name}");
        }
    }
}
