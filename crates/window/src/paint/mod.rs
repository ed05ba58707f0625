//! Pictures. Nothing here takes input, and no image file is needed: all is drawn from shapes.

pub(crate) mod bench;
pub(crate) mod canvas;
pub(crate) mod dots;
mod effects;
pub(crate) mod field;
pub(crate) mod gem;
pub(crate) mod icons;
mod letters;
mod light;
mod parts;
pub(crate) mod time_bar;
