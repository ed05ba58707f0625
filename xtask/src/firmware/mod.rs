//! `cargo xtask firmware`: builds the images and holds them to their budgets.

mod elf;
mod image;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

pub use self::elf::Program;
pub use self::image::*;
use crate::figure::{self, Figure};
use crate::toolchain::Missing;

/// The command line of `cargo xtask firmware`.
#[derive(clap::Args)]
pub struct Options {
    /// The image to build [default: all]
    #[arg(value_parser = PossibleValuesParser::new(IMAGES.map(|image| image.name)))]
    name: Option<String>,
    /// Run rustfmt and Clippy over the source instead
    #[arg(long)]
    lint: bool,
}

/// Runs the command.
pub fn run(options: &Options) -> Result<()> {
    let name = options.name.as_deref();
    if options.lint {
        return for_each_image(name, Image::lint);
    }
    let figures = sizes(name)?;
    figure::print_table(&figures)?;
    figure::check(&figures)
}

/// Builds the image called `name`, or all of them, and gives the flash and RAM of each.
pub(crate) fn sizes(name: Option<&str>) -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for_each_image(name, |image| {
        let program = image.build()?;
        figures.extend(size(image, program.flash(), program.static_ram()));
        Ok(())
    })?;
    Ok(figures)
}

fn size(image: &Image, flash: usize, static_ram: usize) -> [Figure; 2] {
    let bytes =
        |what: &str, bytes| Figure::new(format!("{}: {what}", image.name), bytes as f64, "B");
    let Some(budget) = image.budget else {
        return [
            bytes("flash", flash),
            bytes("RAM without the stack", static_ram),
        ];
    };
    let ram = format!("RAM, with {} B for the stack", budget.stack);
    [
        bytes("flash", flash).at_most(budget.flash as f64),
        bytes(&ram, static_ram + budget.stack).at_most(budget.ram as f64),
    ]
}

/// Does `task` for the image called `name`, or for all. One image's failure does not hide another's.
fn for_each_image(name: Option<&str>, mut task: impl FnMut(&Image) -> Result<()>) -> Result<()> {
    if let Some(image) = IMAGES.iter().find(|image| Some(image.name) == name) {
        return task(image);
    }
    let mut failures = Vec::new();
    for image in &IMAGES {
        match task(image) {
            Ok(()) => {}
            Err(error) if error.is::<Missing>() && image.is_optional() => {
                writeln!(io::stderr(), "{} skipped: {error}", image.name)?;
            }
            Err(error) => failures.push(format!("{}: {error:#}", image.name)),
        }
    }
    ensure!(failures.is_empty(), failures.join("\n       "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_byte_over_either_budget_fails_and_the_stack_counts() {
        let Budget { flash, ram, stack } = MATCH3_STM32F0.budget.unwrap();
        let fits = |flash, ram| figure::check(&size(&MATCH3_STM32F0, flash, ram)).is_ok();
        assert!(fits(flash, ram - stack));
        assert!(!fits(flash + 1, ram - stack));
        assert!(!fits(flash, ram - stack + 1));
    }
}
