//! Decoder and Mastermind on their virtual boards, seen only through pins and the console.

mod consoles;
mod decoder;
mod decoder_faults;
mod decoder_prop;
mod mastermind;
mod parts;
mod player;
mod scripts;
mod stored_settings;
