//! Runs the scripts in this folder. The tests of `breadcade sim` and of the emulated Uno share it.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs each script of `game` through a program, with the options on its `# options:` line.
pub(crate) fn run_all(game: &str, program: &str, arguments: &[&str]) {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let folder = folders
        .map(|folder| folder.join("scenarios"))
        .find(|folder| folder.is_dir());
    let mut count = 0;
    for file in fs::read_dir(folder.unwrap().join(game)).unwrap() {
        let path = file.unwrap().path();
        let script = fs::read_to_string(&path).unwrap();
        let options = script
            .lines()
            .filter_map(|line| line.strip_prefix("# options:"));
        let mut command = Command::new(program);
        command
            .args(arguments)
            .arg(&path)
            .args(options.flat_map(str::split_whitespace));
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}: {message}", path.display());
        count += 1;
    }
    assert!(count >= 2, "{game} needs a win and a loss");
}
