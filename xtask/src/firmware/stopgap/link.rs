//! Links with the ESP8266's linker, which can place a `call0` but no `call4`, `call8` or `call12`.
//!
//! So it links twice. One pass sees those calls as `call0`, and fills in their offsets. The other
//! sees no relocation for them, and so keeps their window bits. The image is the OR of the two.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::LittleEndian as Le;
use object::read::archive::ArchiveFile;
use object::read::elf::{ElfFile32, Rela, SectionHeader};

use super::{LINK, OBJECT};
use crate::toolchain;

/// Espressif's mends of the ROM's flash routines, which `esp-rom-sys` ships compiled.
const ROM_PATCHES: &str = "libesp_rom.a";
/// The one routine of `compiler_builtins` in use that the ROM has and its linker scripts leave out.
const STRLEN: &str = "--defsym=strlen=0x400014c0";

const R_XTENSA_NONE: u8 = 0;
const R_XTENSA_ASM_EXPAND: u8 = 11;
const R_XTENSA_SLOT0_OP: u8 = 20;
/// The size of a relocation, and where its type lies in it.
const RELOCATION: usize = 12;
const TYPE: usize = 4;

/// The first byte of a `call0`, and the bits of it that make the other calls.
const CALL0: u8 = 0x05;
const WINDOW_BITS: u8 = 0x30;
/// The first byte of a `loop`, which that linker lacks too.
const LOOP: u8 = 0x76;

#[derive(Clone, Copy)]
enum Pass {
    Offsets,
    WindowBits,
}

/// Links [`OBJECT`] in `work`, and gives the ELF file.
pub(super) fn link(search_paths: &[PathBuf], work: &Path) -> Result<Vec<u8>> {
    let offsets = link_once(Pass::Offsets, search_paths, work)?;
    let window_bits = link_once(Pass::WindowBits, search_paths, work)?;
    ensure!(
        offsets.len() == window_bits.len(),
        "the two links differ in their layout"
    );
    let both = offsets.iter().zip(window_bits);
    Ok(both.map(|(offset, window)| offset | window).collect())
}

fn link_once(pass: Pass, search_paths: &[PathBuf], work: &Path) -> Result<Vec<u8>> {
    let mut object = fs::read(work.join(OBJECT))?;
    let loops = disguise(&mut object, pass)?;
    ensure!(loops == 0, "LLVM left a `loop` for the linker to place");
    fs::write(work.join("disguised.o"), object)?;

    let mut libraries = search_paths.iter().map(|folder| folder.join(ROM_PATCHES));
    let library = libraries.find(|library| library.exists());
    let mut library = fs::read(library.context("esp-rom-sys brought no library")?)?;
    let members = ArchiveFile::parse(&*library)?.members();
    let members: Result<Vec<_>, _> = members.map(|file| file.map(|f| f.file_range())).collect();
    for (start, length) in members? {
        // The assembler that made these has filled in each `loop` already.
        disguise(&mut library[start as usize..][..length as usize], pass)?;
    }
    fs::write(work.join("disguised.a"), library)?;

    let mut linker = Command::new(LINK);
    linker.args(["--no-relax", "--gc-sections", "--strip-debug"]);
    linker.args(["-z", "noexecstack", "disguised.o", "disguised.a"]);
    for folder in search_paths {
        linker.arg("-L").arg(folder);
    }
    linker.args(["-lesp_rom_sys", "-Tlinkall.x", STRLEN, "-o", "pass.elf"]);
    toolchain::run(linker.current_dir(work))?;
    Ok(fs::read(work.join("pass.elf"))?)
}

/// Hides from the linker what it cannot decode in `object`, and gives the number of loops in that.
fn disguise(object: &mut [u8], pass: Pass) -> Result<usize> {
    let mut loops = 0;
    for (kind, place) in relocations(object)? {
        match (object[kind], object.get(place).copied()) {
            // A hint for relaxation, which makes the linker decode the call.
            (R_XTENSA_ASM_EXPAND, _) => object[kind] = R_XTENSA_NONE,
            (R_XTENSA_SLOT0_OP, Some(LOOP)) => {
                object[kind] = R_XTENSA_NONE;
                loops += 1;
            }
            (R_XTENSA_SLOT0_OP, Some(call)) if call & 15 == CALL0 && call & WINDOW_BITS != 0 => {
                object[place..][..3].copy_from_slice(&[CALL0, 0, 0]);
                if let Pass::WindowBits = pass {
                    object[place] |= call & WINDOW_BITS;
                    object[kind] = R_XTENSA_NONE;
                }
            }
            _ => {}
        }
    }
    Ok(loops)
}

/// For each relocation, where in `object` its type is and where the bytes that it changes are.
fn relocations(object: &[u8]) -> Result<Vec<(usize, usize)>> {
    let file = ElfFile32::<Le>::parse(object)?;
    let sections = file.elf_section_table();
    let mut found = Vec::new();
    for section in sections.iter() {
        let Some((table, _)) = section.rela(Le, object)? else {
            continue;
        };
        let types = (section.sh_offset(Le) as usize + TYPE..).step_by(RELOCATION);
        let code = sections.section(section.info_link(Le))?.sh_offset(Le);
        let places = table.iter().map(|entry| code + entry.r_offset(Le));
        found.extend(types.zip(places.map(|place| place as usize)));
    }
    Ok(found)
}
