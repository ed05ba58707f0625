//! Strict models of breadboard parts, and Breadcade's virtual boards.
