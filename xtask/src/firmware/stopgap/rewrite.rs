//! The edits to text between one tool and the next.

use std::mem::take;

/// Takes MIPS out of LLVM IR, so that the command line's target holds.
pub(super) fn retarget(ir: &str) -> String {
    let mut retargeted = String::new();
    for line in ir.lines().filter(|line| !line.starts_with("target ")) {
        if line.starts_with("attributes ") {
            let words = line.split_inclusive(' ');
            retargeted.extend(words.filter(|word| !word.starts_with("\"target-")));
        } else {
            // The assembler takes only a number for the constant of a `bnei`.
            retargeted += &line.replace("a6, EXCCAUSE_LEVEL1_INTERRUPT,", "a6, 4,");
        }
        retargeted.push('\n');
    }
    retargeted
}

/// Puts each function's literals just ahead of it, and makes every literal's label weak.
pub(super) fn place_literals(assembly: &str) -> String {
    let (mut placed, mut pool) = (String::new(), String::new());
    for line in assembly.replace(".LCPI", "literal_").lines() {
        let statement = line.trim();
        let literal = statement.strip_prefix(".literal ");
        if let Some((label, value)) = literal.and_then(|literal| literal.split_once(", ")) {
            placed += &format!(".weak {label}\n");
            if label.starts_with("literal_") {
                pool += &format!(".p2align 2\n{label}: .long {value}\n");
                continue;
            }
        } else if statement == ".literal_position" {
            continue;
        } else if statement.starts_with(".type") && statement.contains(",@function") {
            placed += &take(&mut pool);
        }
        placed += line;
        placed.push('\n');
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retargeting_keeps_every_attribute_but_those_of_mips() {
        let ir = "target triple = \"mipsel\"\n\
                  attributes #0 = { optsize \"target-cpu\"=\"mips32r2\" nounwind }\n";
        assert_eq!(retarget(ir), "attributes #0 = { optsize nounwind }\n");
    }

    #[test]
    fn a_literal_moves_into_the_section_of_its_function_and_is_left_to_the_linker() {
        let assembly = "\t.literal_position\n\t.literal .LCPI0_0, memcpy\n\
                        .section .text.f\n.type f,@function\nl32r a8, .LCPI0_0\n";
        assert_eq!(
            place_literals(assembly),
            ".weak literal_0_0\n.section .text.f\n.p2align 2\nliteral_0_0: .long memcpy\n\
             .type f,@function\nl32r a8, literal_0_0\n"
        );
    }
}
