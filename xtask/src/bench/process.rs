//! A child process, and what Linux counts of it.

use std::fs;
use std::io::{BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Signal, kill_process};

/// A child that ends when it is dropped.
pub(super) struct Process(pub(super) Child);

impl Process {
    pub(super) fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdout(Stdio::piped()).spawn();
        let program = command.get_program().display();
        child
            .map(Self)
            .with_context(|| format!("cannot run {program}"))
    }

    pub(super) fn output(&mut self) -> Result<BufReader<impl Read + use<>>> {
        Ok(BufReader::new(self.0.stdout.take().context("no output")?))
    }

    pub(super) fn signal(&self, signal: Signal) -> Result<()> {
        Ok(kill_process(Pid::from_child(&self.0), signal)?)
    }

    /// The percentage of one core that it takes over the coming `time`.
    pub(super) fn load(&mut self, time: Duration) -> Result<f64> {
        let (start, before) = (Instant::now(), self.processor_time()?);
        thread::sleep(time);
        let used = self.processor_time()?.saturating_sub(before);
        ensure!(self.0.try_wait()?.is_none(), "the program has ended");
        Ok(100.0 * used.div_duration_f64(start.elapsed()))
    }

    fn processor_time(&self) -> Result<Duration> {
        let mut nanoseconds = 0;
        for task in fs::read_dir(format!("/proc/{}/task", self.0.id()))? {
            let counts = fs::read_to_string(task?.path().join("schedstat"))?;
            let running = counts.split(' ').next().unwrap_or_default();
            nanoseconds += running.parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanoseconds))
    }

    /// Its resident memory.
    pub(super) fn megabytes(&self) -> Result<f64> {
        super::desk::megabytes(&self.0, "VmRSS:").context("its memory is not known")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
