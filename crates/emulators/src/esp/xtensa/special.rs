//! The special registers.

use super::{Core, GENERAL_REGISTERS, Memory, Stop};

pub(super) const LBEG: usize = 0;
pub(super) const LEND: usize = 1;
const LCOUNT: usize = 2;
pub(super) const SAR: usize = 3;
const BR: usize = 4;
pub(super) const SCOMPARE1: usize = 12;
const ACCLO: usize = 16;
const ACCHI: usize = 17;
const M0: usize = 32;
const M3: usize = 35;
pub(super) const WINDOWBASE: usize = 72;
pub(super) const WINDOWSTART: usize = 73;
const MEMCTL: usize = 97;
pub(super) const ATOMCTL: usize = 99;
const DBREAKA0: usize = 144;
const DBREAKC0: usize = 160;
pub(super) const EPC1: usize = 177;
const EPC7: usize = 183;
pub(super) const EPS2: usize = 194;
const EPS7: usize = 199;
const EXCSAVE1: usize = 209;
const EXCSAVE7: usize = 215;
const CPENABLE: usize = 224;
const INTERRUPT: usize = 226;
const INTCLEAR: usize = 227;
pub(super) const INTENABLE: usize = 228;
pub(super) const PS: usize = 230;
pub(super) const VECBASE: usize = 231;
pub(super) const EXCCAUSE: usize = 232;
const CCOUNT: usize = 234;
const PRID: usize = 235;
const EXCVADDR: usize = 238;
const CCOMPARE0: usize = 240;
const CCOMPARE2: usize = 242;

/// The one user register that is modelled.
pub(super) const THREADPTR: u32 = 231;

/// The fields of `PS`, as masks.
pub(super) const INTLEVEL: u32 = 0xF;
pub(super) const EXCM: u32 = 1 << 4;
pub(super) const UM: u32 = 1 << 5;
pub(super) const OWB: u32 = 0xF << 8;
pub(super) const CALLINC: u32 = 3 << 16;
pub(super) const WOE: u32 = 1 << 18;

/// `PRID` of the first of the ESP32's two cores.
const PRO_CPU: u32 = 0xCDCD;
/// The interrupt lines of the core's three timers.
const TIMER_LINES: u32 = 1 << 6 | 1 << 15 | 1 << 16;

pub(super) fn out_of_reset() -> [u32; 256] {
    let mut special = [0; 256];
    special[PS] = INTLEVEL | EXCM;
    special[WINDOWSTART] = 1;
    special[VECBASE] = 0x4000_0000;
    special[ATOMCTL] = 0x28;
    special
}

/// The bits of a register that holds what it is given.
fn bits(register: usize) -> Result<u32, Stop> {
    Ok(match register {
        LBEG | LEND | SCOMPARE1 | ACCLO | M0..=M3 | MEMCTL | DBREAKA0 | DBREAKC0 => !0,
        EPC1..=EPC7 | EXCSAVE1..=EXCSAVE7 | INTENABLE | EXCVADDR | CCOMPARE0..=CCOMPARE2 => !0,
        PS | EPS2..=EPS7 => INTLEVEL | EXCM | UM | OWB | CALLINC | WOE,
        VECBASE => !0x3FF,
        BR | WINDOWSTART => 0xFFFF,
        ACCHI | CPENABLE => 0xFF,
        SAR | ATOMCTL | EXCCAUSE => 0x3F,
        WINDOWBASE => 0xF,
        _ => return Err(format!("special register {register} is not modelled")),
    })
}

impl Core {
    pub(super) fn status(&self, field: u32) -> u32 {
        (self.special[PS] & field) >> field.trailing_zeros()
    }

    pub(super) fn set_status(&mut self, field: u32, value: u32) {
        self.special[PS] = self.special[PS] & !field | value << field.trailing_zeros();
    }

    pub(super) fn loop_count(&mut self) -> &mut u32 {
        &mut self.registers[GENERAL_REGISTERS]
    }

    pub(super) fn read_special(
        &mut self,
        register: usize,
        memory: &mut impl Memory,
    ) -> Result<u32, Stop> {
        Ok(match register {
            LCOUNT => *self.loop_count(),
            INTERRUPT => self.lines,
            CCOUNT => memory.cycles().wrapping_add(self.special[CCOUNT]),
            PRID => PRO_CPU,
            _ => self.special[register] & bits(register)?,
        })
    }

    pub(super) fn write_special(
        &mut self,
        register: usize,
        value: u32,
        memory: &mut impl Memory,
    ) -> Result<(), Stop> {
        match register {
            LCOUNT => *self.loop_count() = value,
            CCOUNT => self.special[CCOUNT] = value.wrapping_sub(memory.cycles()),
            // Only its peripheral can lower a level-triggered line.
            INTCLEAR => {}
            INTENABLE if value & TIMER_LINES != 0 => {
                return Err("the core's timers are not modelled".into());
            }
            _ => self.special[register] = value & bits(register)?,
        }
        Ok(())
    }
}
