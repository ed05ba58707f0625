//! Turns the bytes of an instruction into its operation and operands, by the opcode maps of the
//! Xtensa ISA reference manual.

/// An operation, named as its mnemonic. A narrow instruction has the name of its wide twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Op {
    Abs, Add, Addi, Addmi, Addx2, Addx4, Addx8, Neg, Sub, Subx2, Subx4, Subx8,
    And, Or, Xor, Extui, Sext, Nsau, Max, Maxu, Min, Minu,
    Mul16s, Mul16u, Mull, Mulsh, Muluh, Quos, Quou, Rems, Remu,
    Mov, Movi, Moveqz, Movgez, Movltz, Movnez,
    Sll, Slli, Sra, Srai, Src, Srl, Srli, Ssa8l, Ssai, Ssl, Ssr,
    L8ui, L16si, L16ui, L32e, L32i, L32r, S8i, S16i, S32c1i, S32e, S32i,
    Ball, Bany, Bbc, Bbci, Bbs, Bbsi, Beq, Beqi, Beqz, Bge, Bgei, Bgeu, Bgeui, Bgez,
    Blt, Blti, Bltu, Bltui, Bltz, Bnall, Bne, Bnei, Bnez, Bnone,
    J, Jx, Loop, Loopgtz, Loopnez,
    Call0, Call4, Call8, Call12, Callx0, Callx4, Callx8, Callx12, Entry, Ret, Retw,
    Movsp, Rotw, Rfe, Rfi, Rfwo, Rfwu, Rsil, Waiti,
    Rer, Rsr, Rur, Wdtlb, Witlb, Wsr, Wur, Xsr,
    Dsync, Esync, Extw, Isync, Memw, Nop, Rsync,
}

/// A decoded instruction. Operands are in the assembler's order, and unused ones are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Instruction {
    pub(super) op: Op,
    pub(super) registers: [u32; 3],
    /// Constants as the assembler shows them: scaled, and addresses absolute.
    pub(super) numbers: [u32; 2],
}

/// The constants that a branch can compare with, signed and unsigned.
const B4CONST: [i32; 16] = [-1, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256];
const B4CONSTU: [u32; 16] = [
    32768, 65536, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256,
];

/// The bytes in the instruction that starts in the low byte of `word`.
pub(super) fn length(word: u32) -> u32 {
    if word & 8 == 0 { 3 } else { 2 }
}

/// The instruction in the low bytes of `word`, which lies at `pc`, if the core has it.
#[inline]
pub(super) fn decode(word: u32, pc: u32) -> Option<Instruction> {
    use Op::*;
    let [op0, t, s, r] = [0, 4, 8, 12].map(|shift| word >> shift & 15);
    let imm8 = word >> 16 & 0xFF;
    let ahead = |offset: u32| pc.wrapping_add(4).wrapping_add(offset);
    let near = ahead(signed(imm8, 8));
    let (n, m) = (t & 3, t >> 2);
    match op0 {
        0 => register_format(word),
        1 => {
            let back = (word >> 8 | 0xFFFF_0000) << 2;
            with(L32r, [t], [(pc.wrapping_add(3) & !3).wrapping_add(back)])
        }
        2 => match r {
            0 => with(L8ui, [t, s], [imm8]),
            1 => with(L16ui, [t, s], [imm8 * 2]),
            2 => with(L32i, [t, s], [imm8 * 4]),
            4 => with(S8i, [t, s], [imm8]),
            5 => with(S16i, [t, s], [imm8 * 2]),
            6 => with(S32i, [t, s], [imm8 * 4]),
            9 => with(L16si, [t, s], [imm8 * 2]),
            10 => with(Movi, [t], [signed(s << 8 | imm8, 12)]),
            12 => with(Addi, [t, s], [signed(imm8, 8)]),
            13 => with(Addmi, [t, s], [signed(imm8, 8) << 8]),
            14 => with(S32c1i, [t, s], [imm8 * 4]),
            _ => None,
        },
        5 => {
            let target = ahead(signed(word >> 6, 18) << 2) & !3;
            with([Call0, Call4, Call8, Call12][n as usize], [], [target])
        }
        6 => match (n, m, r) {
            (0, ..) => with(J, [], [ahead(signed(word >> 6, 18))]),
            (1, ..) => {
                let op = [Beqz, Bnez, Bltz, Bgez][m as usize];
                with(op, [s], [ahead(signed(word >> 12, 12))])
            }
            (2, ..) => {
                let op = [Beqi, Bnei, Blti, Bgei][m as usize];
                with(op, [s], [B4CONST[r as usize] as u32, near])
            }
            (_, 0, _) => with(Entry, [s], [(word >> 12 & 0xFFF) * 8]),
            (_, 1, 8) => with(Loop, [s], [ahead(imm8)]),
            (_, 1, 9) => with(Loopnez, [s], [ahead(imm8)]),
            (_, 1, 10) => with(Loopgtz, [s], [ahead(imm8)]),
            (_, 2, _) => with(Bltui, [s], [B4CONSTU[r as usize], near]),
            (_, 3, _) => with(Bgeui, [s], [B4CONSTU[r as usize], near]),
            _ => None,
        },
        7 => match r {
            0..=5 => with(
                [Bnone, Beq, Blt, Bltu, Ball, Bbc][r as usize],
                [s, t],
                [near],
            ),
            6 | 7 => with(Bbci, [s], [(r & 1) << 4 | t, near]),
            8..=13 => with(
                [Bany, Bne, Bge, Bgeu, Bnall, Bbs][r as usize - 8],
                [s, t],
                [near],
            ),
            _ => with(Bbsi, [s], [(r & 1) << 4 | t, near]),
        },
        8 => with(L32i, [t, s], [r * 4]),
        9 => with(S32i, [t, s], [r * 4]),
        10 => with(Add, [r, s, t], []),
        11 => with(Addi, [r, s], [if t == 0 { u32::MAX } else { t }]),
        12 => match t {
            0..=5 => with(Movi, [s], [t << 4 | r]),
            6 | 7 => with(Movi, [s], [signed(t << 4 | r, 7)]),
            8..=11 => with(Beqz, [s], [ahead(n << 4 | r)]),
            _ => with(Bnez, [s], [ahead(n << 4 | r)]),
        },
        13 => match (r, s, t) {
            (0, ..) => with(Mov, [t, s], []),
            (15, 0, 0) => with(Ret, [], []),
            (15, 0, 1) => with(Retw, [], []),
            (15, 0, 3) => with(Nop, [], []),
            _ => None,
        },
        _ => None,
    }
}

/// The instructions whose `op0` is 0.
#[inline]
fn register_format(word: u32) -> Option<Instruction> {
    use Op::*;
    let [t, s, r, op1, op2] = [4, 8, 12, 16, 20].map(|shift| word >> shift & 15);
    let three = |ops: &[Op], first: u32| with(ops[(op2 - first) as usize], [r, s, t], []);
    let special = r << 4 | s;
    match (op1, op2) {
        (0, 0) => control(r, s, t),
        (0, 1..=3) => three(&[And, Or, Xor], 1),
        (0, 4) => match (r, s, t) {
            (0..=2, _, 0) => with([Ssr, Ssl, Ssa8l][r as usize], [s], []),
            (4, _, 0 | 1) => with(Ssai, [], [t << 4 | s]),
            (6, ..) => with(Rer, [t, s], []),
            (8, 0, _) => with(Rotw, [], [signed(t, 4)]),
            (15, ..) => with(Nsau, [t, s], []),
            _ => None,
        },
        (0, 5) if r == 6 => with(Witlb, [t, s], []),
        (0, 5) if r == 14 => with(Wdtlb, [t, s], []),
        (0, 6) if s < 2 => with([Neg, Abs][s as usize], [r, t], []),
        (0, 8..) => three(&[Add, Addx2, Addx4, Addx8, Sub, Subx2, Subx4, Subx8], 8),
        (1, 0 | 1) => with(Slli, [r, s], [32 - (op2 << 4 | t)]),
        (1, 2 | 3) => with(Srai, [r, t], [(op2 & 1) << 4 | s]),
        (1, 4) => with(Srli, [r, t], [s]),
        (1, 6) => with(Xsr, [t], [special]),
        (1, 8) => with(Src, [r, s, t], []),
        (1, 9) if s == 0 => with(Srl, [r, t], []),
        (1, 10) if t == 0 => with(Sll, [r, s], []),
        (1, 11) if s == 0 => with(Sra, [r, t], []),
        (1, 12 | 13) => three(&[Mul16u, Mul16s], 12),
        (2, 8) => with(Mull, [r, s, t], []),
        (2, 10..) => three(&[Muluh, Mulsh, Quou, Quos, Remu, Rems], 10),
        (3, 0) => with(Rsr, [t], [special]),
        (3, 1) => with(Wsr, [t], [special]),
        (3, 2) => with(Sext, [r, s], [t + 7]),
        (3, 4..=7) => three(&[Min, Max, Minu, Maxu], 4),
        (3, 8..=11) => three(&[Moveqz, Movnez, Movltz, Movgez], 8),
        (3, 14) => with(Rur, [r], [s << 4 | t]),
        (3, 15) => with(Wur, [t], [special]),
        (4 | 5, _) => with(Extui, [r, t], [(op1 & 1) << 4 | s, op2 + 1]),
        (9, 0) => with(L32e, [t, s], [(r * 4).wrapping_sub(64)]),
        (9, 4) => with(S32e, [t, s], [(r * 4).wrapping_sub(64)]),
        _ => None,
    }
}

/// The instructions whose three opcode fields are all 0.
fn control(r: u32, s: u32, t: u32) -> Option<Instruction> {
    use Op::*;
    match (r, s, t) {
        (0, 0, 8) => with(Ret, [], []),
        (0, 0, 9) => with(Retw, [], []),
        (0, _, 10) => with(Jx, [s], []),
        (0, _, 12..) => with([Callx0, Callx4, Callx8, Callx12][t as usize - 12], [s], []),
        (1, ..) => with(Movsp, [t, s], []),
        (2, 0, 0..=3) => with([Isync, Rsync, Esync, Dsync][t as usize], [], []),
        (2, 0, 12) => with(Memw, [], []),
        (2, 0, 13) => with(Extw, [], []),
        (2, 0, 15) => with(Nop, [], []),
        (3, 0, 0) => with(Rfe, [], []),
        (3, 4, 0) => with(Rfwo, [], []),
        (3, 5, 0) => with(Rfwu, [], []),
        (3, _, 1) => with(Rfi, [], [s]),
        (6, ..) => with(Rsil, [t], [s]),
        (7, _, 0) => with(Waiti, [], [s]),
        _ => None,
    }
}

fn with<const R: usize, const N: usize>(
    op: Op,
    registers: [u32; R],
    numbers: [u32; N],
) -> Option<Instruction> {
    let mut instruction = Instruction {
        op,
        registers: [0; 3],
        numbers: [0; 2],
    };
    instruction.registers[..R].copy_from_slice(&registers);
    instruction.numbers[..N].copy_from_slice(&numbers);
    Some(instruction)
}

/// The low `bits` of `value`, with their sign extended.
pub(super) fn signed(value: u32, bits: u32) -> u32 {
    ((value << (32 - bits)) as i32 >> (32 - bits)) as u32
}
