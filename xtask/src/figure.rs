//! A measured figure, its target, and the two ways to print them.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;

/// One measurement.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    name: String,
    value: f64,
    unit: &'static str,
    #[serde(flatten)]
    target: Option<Target>,
    ok: bool,
    #[serde(flatten)]
    floor: Option<Floor>,
}

/// The least that the parts allow, however fast the code, and how many times that the figure is.
#[derive(Clone, Copy, Debug, Serialize)]
struct Floor {
    physical_limit: f64,
    ratio: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

impl Figure {
    /// A figure with no target.
    pub fn new(name: impl Into<String>, value: f64, unit: &'static str) -> Self {
        Self {
            name: name.into(),
            value,
            unit,
            target: None,
            ok: true,
            floor: None,
        }
    }

    /// A time, in milliseconds.
    pub fn millis(name: impl Into<String>, time: Duration) -> Self {
        Self::new(name, time.as_secs_f64() * 1e3, "ms")
    }

    /// Sets a time in milliseconds beside its physical limit. To beat that is to have measured wrongly.
    pub fn beside(self, limit: Duration) -> Result<Self> {
        let physical_limit = limit.as_secs_f64() * 1e3;
        let ratio = self.value / physical_limit;
        ensure!(
            ratio >= 1.0,
            "{}: {} ms is under the physical limit of {physical_limit} ms",
            self.name,
            self.value
        );
        let floor = Some(Floor {
            physical_limit,
            ratio,
        });
        Ok(Self { floor, ..self })
    }

    /// Gives it an upper limit.
    pub fn at_most(self, limit: f64) -> Self {
        Self {
            target: Some(Target::AtMost(limit)),
            ok: self.value <= limit,
            ..self
        }
    }

    /// Gives it a lower limit.
    pub fn at_least(self, limit: f64) -> Self {
        Self {
            target: Some(Target::AtLeast(limit)),
            ok: self.value >= limit,
            ..self
        }
    }
}

/// Fails, naming them, if any of `figures` miss their targets.
pub fn check(figures: &[Figure]) -> Result<()> {
    let missed = figures.iter().filter(|figure| !figure.ok);
    let missed: Vec<_> = missed
        .map(|figure| {
            format!(
                "{} ({} {})",
                figure.name,
                rounded(figure.value),
                figure.unit
            )
        })
        .collect();
    ensure!(missed.is_empty(), "past the limit: {}", missed.join("; "));
    Ok(())
}

pub(crate) fn print_table(figures: &[Figure]) -> io::Result<()> {
    let width = figures.iter().map(|figure| figure.name.len()).max();
    let width = width.unwrap_or(0);
    for figure in figures {
        let Figure { name, unit, .. } = figure;
        let target = match figure.target {
            Some(Target::AtMost(limit)) => format!("at most {limit}"),
            Some(Target::AtLeast(limit)) => format!("at least {limit}"),
            None => String::new(),
        };
        let value = rounded(figure.value);
        let verdict = if figure.ok { "" } else { "  MISSED" };
        let floor = figure.floor.map_or(String::new(), |floor| {
            let limit = rounded(floor.physical_limit);
            format!("{:.2} × the physical limit of {limit}", floor.ratio)
        });
        let row = format!("{name:width$} {value:>9} {unit:7} {target:14} {floor}{verdict}");
        writeln!(io::stdout(), "{}", row.trim_end())?;
    }
    Ok(())
}

pub(crate) fn print_json(figures: &[Figure]) -> Result<()> {
    let json = serde_json::to_string_pretty(figures)?;
    Ok(writeln!(io::stdout(), "{json}")?)
}

fn rounded(value: f64) -> f64 {
    let scale = if value < 1000.0 { 1000.0 } else { 1.0 };
    (value * scale).round() / scale
}
