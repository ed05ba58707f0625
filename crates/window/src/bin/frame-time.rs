//! Prints how long the window works on a frame of Blitz's largest blast: the median frame and the
//! worst, in milliseconds.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut times = breadcade_window::time_largest_blast();
    times.sort();
    let ms = |index: usize| times[index].as_secs_f64() * 1000.0;
    let (median, worst) = (ms(times.len() / 2), ms(times.len() - 1));
    writeln!(io::stdout(), "{median:.3} {worst:.3}")
}
