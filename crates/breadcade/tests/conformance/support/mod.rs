//! A plain client, written from `docs/protocol.md`, that checks every packet it is sent.

mod chip;
mod link;
mod moves;
mod player;
mod referee;

pub(crate) use chip::*;
pub(crate) use link::*;
pub(crate) use moves::*;
pub(crate) use player::*;
pub(crate) use referee::*;
