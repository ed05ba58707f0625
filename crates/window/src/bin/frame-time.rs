//! Prints how long the window works on a frame, as a JSON array of milliseconds: the median frame of
//! Blitz's largest blast, its worst, and a frame of the slowest screen.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut blast = breadcade_window::time_largest_blast();
    blast.sort();
    let screen = breadcade_window::time_slowest_screen();
    let times = [blast[blast.len() / 2], blast[blast.len() - 1], screen];
    let milliseconds = times.map(|time| time.as_secs_f64() * 1000.0);
    writeln!(io::stdout(), "{milliseconds:.3?}")
}
