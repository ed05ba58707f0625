//! A Match-3 engine that runs on a microcontroller and speaks over a serial line.
