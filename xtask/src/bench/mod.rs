//! `cargo xtask bench`: measures every figure that has a target.

mod decoder;
mod desk;

use anyhow::Result;

use crate::{figure, firmware};

/// The command line of `cargo xtask bench`.
#[derive(clap::Args)]
pub struct Options {
    /// Print the figures as a JSON array
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(options: &Options) -> Result<()> {
    let mut figures = Vec::new();
    figures.extend(firmware::sizes(None)?);
    figures.extend(crate::uno::measure::figures()?);
    figures.extend(crate::stm32::measure::figures()?);
    figures.push(decoder::contact_to_verdict()?);
    figures.extend(desk::figures()?);
    if options.json {
        figure::print_json(&figures)?;
    } else {
        figure::print_table(&figures)?;
    }
    figure::check(&figures)
}
