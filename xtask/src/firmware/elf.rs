//! What a linked image puts in flash and in RAM.

use anyhow::{Context, Result, bail};
use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind, elf};

/// The sections that take RAM for as long as the firmware runs. An ESP32 keeps code there too.
const RAM_SECTIONS: [&str; 7] = [
    ".data", ".bss", ".noinit", ".uninit", ".rwtext", ".trap", ".vectors",
];

/// A linked image.
#[derive(Clone, Debug)]
pub struct Program {
    /// Runs of bytes with their load addresses, lowest first.
    segments: Vec<(u32, Vec<u8>)>,
    static_ram: usize,
    /// Mangled names, with their addresses.
    functions: Vec<(String, u32)>,
}

impl Program {
    pub(crate) fn parse(file: &[u8]) -> Result<Self> {
        let file = ElfFile32::<LittleEndian>::parse(file).context("not a 32-bit ELF file")?;
        let mut segments = Vec::new();
        for header in file.elf_program_headers() {
            let bytes = header.data(LittleEndian, file.data()).unwrap_or_default();
            if header.p_type(LittleEndian) == elf::PT_LOAD && !bytes.is_empty() {
                segments.push((header.p_paddr(LittleEndian), bytes.to_vec()));
            }
        }
        segments.sort();
        let in_ram = |name: &str| RAM_SECTIONS.iter().any(|ram| name.starts_with(ram));
        let static_ram = file
            .sections()
            .filter(|section| section.name().is_ok_and(in_ram))
            .map(|section| section.size() as usize)
            .sum();
        let functions = file
            .symbols()
            .filter(|symbol| symbol.kind() == SymbolKind::Text)
            .filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), symbol.address() as u32)))
            .collect();
        Ok(Self {
            segments,
            static_ram,
            functions,
        })
    }

    /// The address of the one function whose mangled name holds all of `words`.
    pub fn function(&self, words: &[&str]) -> Result<u32> {
        let named = |name: &str| words.iter().all(|word| name.contains(word));
        let mut found = self.functions.iter().filter(|(name, _)| named(name));
        match (found.next(), found.next()) {
            // Bit 0 of a Thumb function's symbol is a flag.
            (Some((_, address)), None) => Ok(address & !1),
            _ => bail!("the image has no single function named by {words:?}"),
        }
    }

    /// The bytes of flash that it takes.
    pub fn flash(&self) -> usize {
        self.segments.iter().map(|(_, bytes)| bytes.len()).sum()
    }

    /// The bytes of RAM that it takes before any stack.
    pub(crate) fn static_ram(&self) -> usize {
        self.static_ram
    }

    /// The flash from the image's first address to its last, with gaps left erased.
    pub fn binary(&self) -> Vec<u8> {
        let mut binary = Vec::new();
        for (address, bytes) in &self.segments {
            binary.resize((address - self.segments[0].0) as usize, 0xFF);
            binary.extend(bytes);
        }
        binary
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program_with_a_gap() -> Program {
        Program {
            segments: vec![(0, vec![1, 2]), (4, vec![3])],
            static_ram: 0,
            functions: Vec::new(),
        }
    }

    #[test]
    fn a_gap_between_segments_stays_erased_and_costs_no_flash() {
        assert_eq!(program_with_a_gap().binary(), [1, 2, 0xFF, 0xFF, 3]);
        assert_eq!(program_with_a_gap().flash(), 3);
    }
}
