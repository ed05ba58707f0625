//! A client for Match-3 boards, over a serial port or any byte stream.
