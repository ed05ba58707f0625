//! The chips that run Breadcade's real firmware images, wired to the simulator's models of the
//! parts. `docs/emulators.md` says what each one models.

pub mod esp;
pub mod stm32;
pub mod uno;
