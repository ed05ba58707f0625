//! Breadcade's arcade in a window or a web page.
