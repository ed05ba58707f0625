//! Lists the images in `images`. A board's is missing there until it has passed in an emulator.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=images");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("images");
    let mut images: Vec<PathBuf> = (fs::read_dir(folder).into_iter().flatten())
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<_, _>>()?;
    images.retain(|path| path.extension().is_some_and(|extension| extension == "bin"));
    images.sort();

    let mut list = String::new();
    for image in images {
        let board = image.file_stem().unwrap_or_default();
        let facts = fs::read_to_string(image.with_extension("txt"))?;
        let fact = |key: &str| {
            let value = facts.lines().find_map(|line| line.strip_prefix(key));
            (value.map(str::trim)).ok_or(format!("the facts of {board:?} lack `{key}`"))
        };
        let (version, compiler) = (fact("version:")?, fact("compiler:")?);
        writeln!(
            list,
            "Carried {{ board: {board:?}, version: {version:?}, compiler: {compiler:?}, \
             bytes: include_bytes!({image:?}) }},"
        )?;
    }
    let out = Path::new(&env::var("OUT_DIR")?).join("carried.rs");
    Ok(fs::write(out, format!("&[\n{list}]"))?)
}
