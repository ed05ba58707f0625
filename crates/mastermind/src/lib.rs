//! Mastermind for five buttons, an LCD and four RGB LEDs.
