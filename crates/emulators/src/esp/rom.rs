//! The mask ROMs. Espressif publishes them as ELF files, and the `espflash` crate holds a copy.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use object::{Object, ObjectSection, ObjectSymbol};
use serde_json::Value;

use super::memory::{Memory, Place};

static FOLDER: LazyLock<Result<PathBuf>> = LazyLock::new(find_folder);

/// Burns the ROM of this file name into `memory`.
pub(super) fn load(name: &str, memory: &mut Memory) -> Result<()> {
    let folder = FOLDER.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    let path = folder.join(name);
    let mut burn = || burn(&fs::read(&path)?, memory);
    burn().with_context(|| format!("cannot read the mask ROM {}", path.display()))
}

fn find_folder() -> Result<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1"])
        .arg("--filter-platform=host-tuple")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .context("cannot ask cargo where the mask ROMs are")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "cargo metadata: {complaint}");
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let manifest = (metadata["packages"].as_array().into_iter().flatten())
        .find(|package| package["name"] == "espflash")
        .and_then(|package| package["manifest_path"].as_str())
        .context("the workspace does not depend on espflash, which holds the mask ROMs")?;
    Ok(PathBuf::from(manifest).with_file_name("resources/roms"))
}

fn burn(elf: &[u8], memory: &mut Memory) -> Result<()> {
    let elf = object::File::parse(elf)?;
    for section in elf.sections() {
        memory.burn(section.address() as u32, section.data()?);
    }
    // The ROM starts by copying its variables into RAM, by a table of start, end and source. The
    // file has their values only at the RAM addresses, so they are put back at the source.
    let symbol = |name| {
        let symbol = elf.symbol_by_name(name);
        anyhow::Ok(
            symbol
                .with_context(|| format!("it lacks {name}"))?
                .address() as u32,
        )
    };
    for row in (symbol("_data_start")?..symbol("_data_end")?).step_by(16) {
        let Place::Rom(row) = memory.place(row) else {
            continue;
        };
        let [start, end, source] = [0, 4, 8].map(|column| memory.word(row + column));
        for section in elf.sections() {
            let address = section.address() as u32;
            if (start..end).contains(&address) {
                memory.burn(source + (address - start), section.data()?);
            }
        }
    }
    Ok(())
}
