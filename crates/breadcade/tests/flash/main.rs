//! `breadcade flash`, `backup` and `restore`, through the real program.
//!
//! The ignored tests need the emulators and the witnesses of `docs/flashing.md`.
//! `BREADCADE_PROGRAM` names another `breadcade` to try, such as an installed one.

#[cfg(target_os = "linux")]
mod boards;
#[cfg(target_os = "linux")]
mod cuts;
#[cfg(target_os = "linux")]
mod failures;
mod files;
#[cfg(target_os = "linux")]
mod owned;
mod program;
#[cfg(target_os = "linux")]
#[path = "../../../../xtask/src/bench/flash/rig/mod.rs"]
mod rig;
#[cfg(target_os = "linux")]
mod saves;
#[cfg(target_os = "linux")]
#[path = "../support/xtask.rs"]
mod xtask;
