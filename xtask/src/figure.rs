//! A measured figure, its target, and the two ways to print them.

use std::io::{self, Write};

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
        }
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
        let row = format!("{name:width$} {value:>9} {unit:7} {target}{verdict}");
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
