//! What each instruction does.

use super::decode::{Instruction, Op, signed};
use super::special::*;
use super::{Core, Memory, Stop};

/// Tensilica publishes no timings for this core. These are estimates for its pipeline of seven
/// stages, on the slow side. Everything else takes one cycle.
pub(super) const JUMP_CYCLES: u32 = 4;
const LOAD_CYCLES: u32 = 2;
const MULTIPLY_CYCLES: u32 = 2;
const DIVIDE_CYCLES: u32 = 16;

/// The debug module's control register, whose bit 0 says that a debugger is attached.
const DEBUG_CONTROL: u32 = 0x10_200C;
/// The field of `ATOMCTL` for memory with no cache in front. At 0, `s32c1i` is an exception.
const ATOMICS_WITHOUT_CACHE: u32 = 3;

impl Core {
    #[inline]
    pub(super) fn execute(
        &mut self,
        instruction: Instruction,
        length: u32,
        memory: &mut impl Memory,
    ) -> Result<u32, Stop> {
        use Op::*;
        let Instruction {
            op,
            registers: [first, second, third],
            numbers: [number, other_number],
        } = instruction;
        if self.overflows(first.max(second).max(third)) {
            return Ok(JUMP_CYCLES);
        }
        let (a, b, c) = (self.get(first), self.get(second), self.get(third));
        let next = self.pc.wrapping_add(length);
        let address = b.wrapping_add(number);
        let shift = self.special[SAR];
        let mut cycles = 1;

        macro_rules! result {
            ($value:expr $(, $cycles:expr)?) => {{
                let value = $value;
                self.set(first, value);
                $(cycles = $cycles;)?
            }};
        }
        macro_rules! jump {
            ($effect:expr) => {{
                $effect;
                return Ok(JUMP_CYCLES);
            }};
        }
        macro_rules! branch {
            ($taken:expr, $target:expr) => {
                if $taken {
                    jump!(self.pc = $target)
                }
            };
        }

        match op {
            Abs => result!((b as i32).unsigned_abs()),
            Neg => result!(b.wrapping_neg()),
            Addi | Addmi => result!(b.wrapping_add(number)),
            Add => result!(b.wrapping_add(c)),
            Addx2 => result!((b << 1).wrapping_add(c)),
            Addx4 => result!((b << 2).wrapping_add(c)),
            Addx8 => result!((b << 3).wrapping_add(c)),
            Sub => result!(b.wrapping_sub(c)),
            Subx2 => result!((b << 1).wrapping_sub(c)),
            Subx4 => result!((b << 2).wrapping_sub(c)),
            Subx8 => result!((b << 3).wrapping_sub(c)),
            And => result!(b & c),
            Or => result!(b | c),
            Xor => result!(b ^ c),
            Extui => result!(b >> number & ((1 << other_number) - 1)),
            Sext => result!(signed(b, number + 1)),
            Nsau => result!(b.leading_zeros()),
            Max => result!((b as i32).max(c as i32) as u32),
            Min => result!((b as i32).min(c as i32) as u32),
            Maxu => result!(b.max(c)),
            Minu => result!(b.min(c)),

            Mul16s => result!(signed(b, 16).wrapping_mul(signed(c, 16)), MULTIPLY_CYCLES),
            Mul16u => result!((b & 0xFFFF) * (c & 0xFFFF), MULTIPLY_CYCLES),
            Mull => result!(b.wrapping_mul(c), MULTIPLY_CYCLES),
            Mulsh => result!(high(wide(b) * wide(c)), MULTIPLY_CYCLES),
            Muluh => result!(b.carrying_mul(c, 0).1, MULTIPLY_CYCLES),
            Quos | Quou | Rems | Remu if c == 0 => return Err("division by zero".into()),
            Quos => result!((wide(b) / wide(c)) as u32, DIVIDE_CYCLES),
            Rems => result!((wide(b) % wide(c)) as u32, DIVIDE_CYCLES),
            Quou => result!(b / c, DIVIDE_CYCLES),
            Remu => result!(b % c, DIVIDE_CYCLES),

            Mov => result!(b),
            Movi => result!(number),
            Moveqz => result!(if c == 0 { b } else { a }),
            Movnez => result!(if c != 0 { b } else { a }),
            Movltz => result!(if wide(c) < 0 { b } else { a }),
            Movgez => result!(if wide(c) >= 0 { b } else { a }),

            Slli if number == 32 => return Err("`slli` by 32 is undefined".into()),
            Slli => result!(b << number),
            Srli => result!(b >> number),
            Srai => result!((wide(b) >> number) as u32),
            Sll => result!(funnel(b, 0, shift)),
            Src => result!(funnel(b, c, shift)),
            Srl => result!(funnel(0, b, shift)),
            Sra => result!((wide(b) >> shift) as u32),
            Ssr => self.special[SAR] = a % 32,
            Ssl => self.special[SAR] = 32 - a % 32,
            Ssa8l => self.special[SAR] = a % 4 * 8,
            Ssai => self.special[SAR] = number,

            L8ui => result!(memory.load(address, 1), LOAD_CYCLES),
            L16ui => result!(memory.load(address, 2), LOAD_CYCLES),
            L16si => result!(signed(memory.load(address, 2), 16), LOAD_CYCLES),
            L32i | L32e => result!(memory.load(address, 4), LOAD_CYCLES),
            L32r => result!(memory.load(number, 4), LOAD_CYCLES),
            S8i => memory.store(address, 1, a & 0xFF),
            S16i => memory.store(address, 2, a & 0xFFFF),
            S32i | S32e => memory.store(address, 4, a),
            S32c1i if self.special[ATOMCTL] & ATOMICS_WITHOUT_CACHE == 0 => {
                return Err("ATOMCTL forbids `s32c1i`".into());
            }
            S32c1i => {
                let old = memory.load(address, 4);
                if old == self.special[SCOMPARE1] {
                    memory.store(address, 4, a);
                }
                result!(old, 2 * LOAD_CYCLES);
            }

            Beq => branch!(a == b, number),
            Bne => branch!(a != b, number),
            Blt => branch!(wide(a) < wide(b), number),
            Bge => branch!(wide(a) >= wide(b), number),
            Bltu => branch!(a < b, number),
            Bgeu => branch!(a >= b, number),
            Beqz => branch!(a == 0, number),
            Bnez => branch!(a != 0, number),
            Bltz => branch!(wide(a) < 0, number),
            Bgez => branch!(wide(a) >= 0, number),
            Beqi => branch!(a == number, other_number),
            Bnei => branch!(a != number, other_number),
            Blti => branch!(wide(a) < wide(number), other_number),
            Bgei => branch!(wide(a) >= wide(number), other_number),
            Bltui => branch!(a < number, other_number),
            Bgeui => branch!(a >= number, other_number),
            Ball => branch!(a & b == b, number),
            Bnall => branch!(a & b != b, number),
            Bany => branch!(a & b != 0, number),
            Bnone => branch!(a & b == 0, number),
            Bbc => branch!(a >> (b % 32) & 1 == 0, number),
            Bbs => branch!(a >> (b % 32) & 1 != 0, number),
            Bbci => branch!(a >> number & 1 == 0, other_number),
            Bbsi => branch!(a >> number & 1 != 0, other_number),
            J => jump!(self.pc = number),
            Jx => jump!(self.pc = a),
            Loop | Loopnez | Loopgtz => {
                *self.loop_count() = a.wrapping_sub(1);
                self.special[LBEG] = next;
                self.special[LEND] = number;
                branch!(op == Loopnez && a == 0, number);
                branch!(op == Loopgtz && wide(a) <= 0, number);
            }

            Call0 | Callx0 => {
                self.set(0, next);
                jump!(self.pc = if op == Call0 { number } else { a });
            }
            Ret => jump!(self.pc = self.get(0)),
            Call4 => jump!(self.call(1, number, next)),
            Call8 => jump!(self.call(2, number, next)),
            Call12 => jump!(self.call(3, number, next)),
            Callx4 => jump!(self.call(1, a, next)),
            Callx8 => jump!(self.call(2, a, next)),
            Callx12 => jump!(self.call(3, a, next)),
            Entry => jump!(self.enter(first, number, next)?),
            Retw => jump!(self.leave()?),
            Movsp => jump!(self.move_stack(first, b, next)),
            Rotw => self.turn(number as i32),
            Rfwo | Rfwu => jump!(self.leave_handler(op == Rfwu)),
            Rfe => jump!(self.leave_exception()),
            Rfi if !(2..=7).contains(&number) => return Err("`rfi` has no such level".into()),
            Rfi => {
                self.special[PS] = self.special[EPS2 + number as usize - 2];
                jump!(self.pc = self.special[EPC1 + number as usize - 1]);
            }

            Rsil => {
                result!(self.special[PS]);
                self.set_status(INTLEVEL, number);
            }
            Waiti => {
                self.set_status(INTLEVEL, number);
                self.waiting = true;
            }
            Rsr => result!(self.read_special(number as usize, memory)?),
            Wsr => self.write_special(number as usize, a, memory)?,
            Xsr => {
                result!(self.read_special(number as usize, memory)?);
                self.write_special(number as usize, a, memory)?;
            }
            Rur | Wur if number != THREADPTR => {
                return Err(format!("user register {number} is not modelled"));
            }
            Rur => result!(self.thread_pointer),
            Wur => self.thread_pointer = a,
            Rer if b == DEBUG_CONTROL => result!(0),
            Rer => return Err(format!("external register {b:#x} is not modelled")),
            // These set the rights of 512 MB regions. The memory map refuses more than they can.
            Wdtlb | Witlb => {}
            Dsync | Esync | Extw | Isync | Memw | Nop | Rsync => {}
        }
        self.fall_through(next);
        Ok(cycles)
    }

    /// Goes on to `next`, or round again if a loop ends there.
    fn fall_through(&mut self, next: u32) {
        self.pc = next;
        if next == self.special[LEND] && *self.loop_count() != 0 && self.status(EXCM) == 0 {
            *self.loop_count() -= 1;
            self.pc = self.special[LBEG];
        }
    }
}

/// A register as a signed number, with room to multiply it.
fn wide(value: u32) -> i64 {
    (value as i32).into()
}

fn high(product: i64) -> u32 {
    (product >> 32) as u32
}

/// The two words side by side, shifted right.
fn funnel(high: u32, low: u32, shift: u32) -> u32 {
    ((u64::from(high) << 32 | u64::from(low)) >> shift) as u32
}
