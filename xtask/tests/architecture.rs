//! The graph in `docs/architecture.md` agrees with the manifests.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

type Arrows = BTreeSet<(String, String)>;

fn drawn() -> Arrows {
    let page = fs::read_to_string(xtask::root().join("docs/architecture.md")).unwrap();
    let graph = page.split("```").find(|part| part.starts_with("mermaid"));
    let mut arrows = Arrows::new();
    for (from, to) in graph
        .unwrap()
        .lines()
        .filter_map(|line| line.split_once("-->"))
    {
        for from in from.split('&') {
            arrows.extend(
                to.split('&')
                    .map(|to| (from.trim().into(), to.trim().into())),
            );
        }
    }
    arrows
}

/// Which of our packages depends on which, tests aside.
fn declared_in(folder: &Path) -> Arrows {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "metadata",
        "--no-deps",
        "--format-version=1",
        "--manifest-path",
    ]);
    let output = cargo.arg(folder.join("Cargo.toml")).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |of: &serde_json::Value| of["name"].as_str().unwrap().replace("breadcade-", "");
    let mut arrows = Arrows::new();
    for package in metadata["packages"].as_array().unwrap() {
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let ours = dependencies.filter(|on| on["path"].is_string() && on["kind"].is_null());
        arrows.extend(ours.map(|on| (name(package), name(on))));
    }
    arrows
}

fn declared() -> Arrows {
    let firmware = fs::read_dir(xtask::root().join("firmware")).unwrap();
    let folders = firmware.map(|entry| entry.unwrap().path());
    let folders = folders
        .filter(|path| path.is_dir())
        .chain([xtask::root().into()]);
    folders.flat_map(|folder| declared_in(&folder)).collect()
}

fn leads(arrows: &Arrows, from: &str, to: &str) -> bool {
    let mut onward = arrows.iter().filter(|(start, _)| start == from);
    onward.any(|(_, next)| next == to || leads(arrows, next, to))
}

#[test]
fn each_arrow_is_a_dependency_and_each_dependency_follows_arrows() {
    let (drawn, declared) = (drawn(), declared());
    let untrue: Vec<_> = drawn.difference(&declared).collect();
    assert!(untrue.is_empty(), "drawn, and in no manifest: {untrue:?}");
    let undrawn = declared
        .iter()
        .filter(|(from, to)| !leads(&drawn, from, to));
    let undrawn: Vec<_> = undrawn.collect();
    assert!(undrawn.is_empty(), "not in the graph: {undrawn:?}");
}
