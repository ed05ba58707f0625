//! Decoder, a timing game and escape-room prop for a 16x2 LCD.
