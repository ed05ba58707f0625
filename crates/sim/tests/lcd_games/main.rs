//! Decoder and Mastermind on their virtual boards, seen only through pins and the console.

mod consoles;
mod decoder;
mod decoder_faults;
mod decoder_prop;
mod mastermind;
mod mastermind_prop;
mod migration;
mod parts;
mod player;
mod prop_consoles;
mod scripts;
mod stored_settings;
