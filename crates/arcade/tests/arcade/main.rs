//! The arcade, played through its own interface on a virtual clock.

mod controls;
mod devices;
mod keeping;
mod match3;
mod motion;
mod player;
mod ports;
mod random_play;
mod sharing;
mod typing;
