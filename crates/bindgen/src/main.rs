//! `wasm-bindgen --target web --remove-name-section`, without the servers and test runners that
//! installing that program compiles. The generator must be the very version that the page was
//! compiled with, and sharing `Cargo.lock` sees to that.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, module, folder] = &arguments[..] else {
        bail!("give the WebAssembly file, the module's name and the folder to write to");
    };
    Bindgen::new()
        .web(true)?
        .input_path(wasm)
        .out_name(&module.to_string_lossy())
        .remove_name_section(true)
        .omit_default_module_path(false)
        .typescript(true)
        .generate(folder)
}
