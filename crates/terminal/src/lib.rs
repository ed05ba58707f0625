//! Breadcade's arcade in a terminal.
