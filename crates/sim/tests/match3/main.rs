//! The Match-3 store on the flash model, and the server on a virtual clock.

mod clock;
mod damage;
mod format;
mod layout;
mod model;
mod noise;
mod power_cuts;
mod punctual;
mod sharing;
mod timing;
mod wear;
