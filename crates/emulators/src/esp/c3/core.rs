//! The C3's processor: `rvsim`'s RV32IMC, with the machine mode and the interrupt controller that it
//! leaves to its host.

use rvsim::{CpuError, CpuState, Interp, MemoryAccess, Op, SimpleClock};

use crate::esp::bus::Bus;
use crate::esp::chip::{Chip, Model};

const RESET_VECTOR: u32 = 0x4000_0000;
const MRET: u32 = 0x3020_0073;
const WFI: u32 = 0x1050_0073;

const INTERRUPT_MAP: u32 = 0x600C_2000;
const INTERRUPT_ENABLE: u32 = 0x600C_2104;
const INTERRUPT_PRIORITY: u32 = 0x600C_2114;
const INTERRUPT_THRESHOLD: u32 = 0x600C_2194;

const MSTATUS: usize = 0x300;
const MTVEC: usize = 0x305;
const MEPC: usize = 0x341;
const MCAUSE: usize = 0x342;
const MIE: u32 = 1 << 3;
const MPIE: u32 = 1 << 7;

// Espressif publishes no cycle counts. These are those of a plain four-stage pipeline.
const LOAD_CYCLES: u32 = 2;
const JUMP_CYCLES: u32 = 3;
const DIVIDE_CYCLES: u32 = 33;
/// The instructions that still run after an interrupt is raised. The manual gives the controller four
/// cycles to settle, and the ROM's loader relies on at least one.
const LATENCY: u8 = 4;

#[derive(Debug)]
pub(in crate::esp) struct C3 {
    state: CpuState,
    csrs: Vec<u32>,
    /// The most urgent interrupt that the controller lets through.
    pending: Option<u32>,
    latency: u8,
    is_waiting: bool,
    cycles_offset: u32,
}

impl Default for C3 {
    fn default() -> Self {
        Self {
            state: CpuState::new(RESET_VECTOR),
            csrs: vec![0; 1 << 12],
            pending: None,
            latency: 0,
            is_waiting: false,
            cycles_offset: 0,
        }
    }
}

impl Chip for C3 {
    const MODEL: &'static Model = &super::MODEL;

    fn notice(&mut self, bus: &Bus) {
        if self.pending.is_none() {
            self.latency = LATENCY;
        }
        let sources = bus.sources();
        let priority = |line: &u32| bus.held[INTERRUPT_PRIORITY + 4 * line];
        self.pending = (sources.trailing_zeros()..u64::BITS - sources.leading_zeros())
            .filter(|source| sources >> source & 1 == 1)
            .map(|source| bus.held.bits(INTERRUPT_MAP + 4 * source, 0..5))
            .filter(|&line| line != 0 && bus.held.bit(INTERRUPT_ENABLE, line))
            .filter(|line| priority(line) >= bus.held[INTERRUPT_THRESHOLD].max(1))
            .max_by_key(|line| (priority(line), u32::MAX - line));
    }

    #[inline]
    fn step(&mut self, bus: &mut Bus) {
        match self.pending {
            Some(_) if self.latency > 0 && !self.is_waiting => self.latency -= 1,
            Some(line) if self.csrs[MSTATUS] & MIE != 0 => return self.interrupt(line, bus),
            None if self.is_waiting => return bus.sleep(),
            _ => self.is_waiting = false,
        }
        let pc = self.state.pc;
        let word = bus.fetch(pc);
        let mut port = Port { bus, pc, word };
        let outcome = Interp::new(&mut self.state, &mut port, &mut SimpleClock::new()).step();
        let cycles = match outcome {
            Ok(Op::Lb { .. } | Op::Lbu { .. } | Op::Lh { .. } | Op::Lhu { .. } | Op::Lw { .. }) => {
                LOAD_CYCLES
            }
            Ok(Op::Div { .. } | Op::Divu { .. } | Op::Rem { .. } | Op::Remu { .. }) => {
                DIVIDE_CYCLES
            }
            Ok(_) if self.state.pc == pc + if word & 3 == 3 { 4 } else { 2 } => 1,
            Ok(_) => JUMP_CYCLES,
            Err((error, op)) => {
                let is_done = error == CpuError::IllegalInstruction
                    && self.privileged(word, op, bus).is_some();
                if !is_done {
                    bus.fail(format!("instruction {word:#010x} raised {error:?}"));
                }
                1
            }
        };
        bus.spend(cycles);
    }

    fn pc(&self) -> u32 {
        self.state.pc
    }

    fn stack_pointer(&self) -> u32 {
        self.state.x[2]
    }

    fn registers(&self) -> &[u32] {
        &self.state.x
    }
}

impl C3 {
    fn interrupt(&mut self, line: u32, bus: &mut Bus) {
        self.is_waiting = false;
        self.csrs[MEPC] = self.state.pc;
        self.csrs[MCAUSE] = 1 << 31 | line;
        self.csrs[MSTATUS] = self.csrs[MSTATUS] & !MIE | MPIE;
        self.state.pc = (self.csrs[MTVEC] & !0xFF) + 4 * line;
        bus.spend(JUMP_CYCLES);
    }

    /// Runs an instruction that `rvsim` has refused. It has moved past it if it could decode it.
    fn privileged(&mut self, word: u32, op: Option<Op>, bus: &mut Bus) -> Option<()> {
        let x = &self.state.x;
        let (rd, csr, clear, set) = match op {
            None if word == MRET => {
                let status = self.csrs[MSTATUS];
                self.csrs[MSTATUS] = status & !MIE | (status & MPIE) >> 4 | MPIE;
                self.state.pc = self.csrs[MEPC];
                return Some(());
            }
            None if word == WFI => {
                self.is_waiting = true;
                self.state.pc += 4;
                return Some(());
            }
            Some(Op::Csrrw { rd, rs1, csr }) => (rd, csr, u32::MAX, x[rs1]),
            Some(Op::Csrrs { rd, rs1, csr }) => (rd, csr, 0, x[rs1]),
            Some(Op::Csrrc { rd, rs1, csr }) => (rd, csr, x[rs1], 0),
            Some(Op::Csrrwi { rd, zimm, csr }) => (rd, csr, u32::MAX, zimm),
            Some(Op::Csrrsi { rd, zimm, csr }) => (rd, csr, 0, zimm),
            Some(Op::Csrrci { rd, zimm, csr }) => (rd, csr, zimm, 0),
            _ => return None,
        };
        let change = |old: u32| old & !clear | set;
        let old = match csr {
            // The cycle counter, for machine mode and for user mode.
            0x7E2 | 0x802 => {
                let cycles = bus.cycles() as u32;
                let old = cycles.wrapping_add(self.cycles_offset);
                self.cycles_offset = change(old).wrapping_sub(cycles);
                old
            }
            // Status, traps, memory protection, triggers, the counter's settings and the hart's number.
            0x000
            | 0x300
            | 0x304..=0x305
            | 0x340..=0x344
            | 0x3A0..=0x3A3
            | 0x3B0..=0x3BF
            | 0x7A0..=0x7A5
            | 0x7E0..=0x7E1
            | 0x800..=0x801
            | 0xF14 => {
                let value = &mut self.csrs[csr as usize];
                std::mem::replace(value, change(*value))
            }
            _ => {
                bus.fail(format!("CSR {csr:#05x} is not modelled"));
                0
            }
        };
        if rd != 0 {
            self.state.x[rd] = old;
        }
        Some(())
    }
}

/// The bus as `rvsim` wants it, for one instruction.
struct Port<'a> {
    bus: &'a mut Bus,
    pc: u32,
    word: u32,
}

/// `rvsim` passes values of any type, and only its own memory of bytes can convert them.
#[repr(align(4))]
struct Bytes([u8; 4]);

impl rvsim::Memory for Port<'_> {
    #[inline]
    fn access<T: Copy>(&mut self, address: u32, access: MemoryAccess<T>) -> bool {
        let size = size_of::<T>() as u32;
        let value = match access {
            MemoryAccess::Exec(_) => self.word >> (8 * (address - self.pc)),
            MemoryAccess::Load(_) => self.bus.load(address, size),
            MemoryAccess::Store(_) => {
                let mut bytes = Bytes([0; 4]);
                let fits = bytes.0.access(0, access);
                self.bus.store(address, size, u32::from_le_bytes(bytes.0));
                return fits;
            }
        };
        Bytes(value.to_le_bytes()).0.access(0, access)
    }
}
