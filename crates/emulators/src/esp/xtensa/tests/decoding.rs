use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use breadcade_kit::random::Rng;

use super::Bench;
use crate::esp::xtensa::Memory;
use crate::esp::xtensa::decode::{Op, decode, length};

const IMAGE: &str = "../flash/images/decoder-esp32.bin";

/// LLVM's reading of `bytes` as code, a line for each instruction.
fn disassemble(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("code"), bytes).unwrap();
    fs::write(folder.path().join("code.s"), ".incbin \"code\"").unwrap();
    let run = |line: &str| {
        let mut words = line.split(' ');
        let mut tool = Command::new(words.next().unwrap());
        let output = tool.args(words).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    run("llvm-mc-22 -triple=xtensa -filetype=obj code.s -o code.o");
    run("llvm-objdump-22 -d --mcpu=esp32 code.o")
}

/// The registers and the numbers among `operands`, each padded with zeros.
fn parse(operands: &str) -> ([u32; 3], [u32; 2]) {
    let (mut registers, mut numbers) = (Vec::new(), Vec::new());
    for operand in operands.split(", ") {
        let operand = operand.split(' ').next().unwrap();
        if let Some(Ok(register)) = operand.strip_prefix('a').map(str::parse::<u32>) {
            registers.push(register);
        } else if let Some(address) = operand.strip_prefix("0x") {
            numbers.push(u64::from_str_radix(address, 16).unwrap() as u32);
        } else if let Ok(number) = operand.parse::<i64>() {
            numbers.push(number as u32);
        }
    }
    registers.resize(3, 0);
    numbers.resize(2, 0);
    (registers.try_into().unwrap(), numbers.try_into().unwrap())
}

#[test]
#[ignore = "needs llvm-22"]
fn decoding_agrees_with_llvm_on_the_rom_the_image_and_random_bytes() {
    let (mut bench, mut rng) = (Bench::new(), Rng::new(1));
    let rom = (0x4000_0000..0x4006_5000).map(|address| bench.load(address, 1) as u8);
    let mut bytes: Vec<u8> = rom.collect();
    bytes.extend(fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(IMAGE)).unwrap());
    bytes.extend((0..200_000).map(|_| rng.bits() as u8));
    bytes.extend([0; 4]);

    let mut known = HashSet::new();
    let (mut disagreements, mut refused) = (HashMap::new(), HashMap::new());
    let listing = disassemble(&bytes);
    for line in listing.lines() {
        let columns: Vec<_> = line.split('\t').collect();
        let Some((pc, code)) = columns[0].trim().split_once(": ") else {
            continue;
        };
        let pc = u32::from_str_radix(pc, 16).unwrap();
        let word = u32::from_le_bytes(*bytes[pc as usize..].first_chunk().unwrap_or(&[0; 4]));
        let mnemonic = columns[1].trim_end_matches(".n");
        let Some(ours) = decode(word, pc) else {
            refused.insert(mnemonic, line);
            continue;
        };
        let (registers, mut numbers) = parse(columns.get(2).unwrap_or(&""));
        // LLVM prints the names of special registers, and decodes only those that it knows.
        // It lacks `rer`.
        if matches!(
            ours.op,
            Op::Rsr | Op::Wsr | Op::Xsr | Op::Rur | Op::Wur | Op::Rer
        ) {
            if mnemonic == "<unknown>" {
                continue;
            }
            numbers = ours.numbers;
        }
        // LLVM 22 has two faults here. It prints 0 for the constant of every `addmi`, and a wrong
        // address for an `l32r` that reaches over 64 KB back.
        match ours.op {
            Op::Addmi => numbers = ours.numbers,
            Op::L32r if word >> 22 & 3 != 3 => numbers = ours.numbers,
            _ => {}
        }
        let name = format!("{:?}", ours.op).to_lowercase();
        let size = code.split(' ').count() as u32;
        let theirs = (mnemonic, registers, numbers, size);
        if (&*name, ours.registers, ours.numbers, length(word)) != theirs {
            disagreements.insert(name, line);
        }
        known.insert(mnemonic);
    }
    refused.retain(|mnemonic, _| known.contains(mnemonic));
    assert!(
        disagreements.is_empty() && refused.is_empty(),
        "decoded otherwise: {disagreements:#?}\nnot decoded: {refused:#?}"
    );
    assert!(known.len() > 100, "only {known:?} were compared");
}
