//! Pictures. Nothing here takes input, and no image file is needed: all is drawn from shapes.

pub(crate) mod bench;
pub(crate) mod canvas;
pub(crate) mod dots;
pub(crate) mod field;
mod gem;
mod parts;
