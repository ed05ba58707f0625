//! Writes firmware to Breadcade's boards through their bootloaders.
