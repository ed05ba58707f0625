//! Finds where the workspace's sources ask for a text.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The folders whose code takes its words from the catalogue.
const USERS: [&str; 4] = [
    "crates/arcade/src",
    "crates/terminal/src",
    "crates/window/src",
    "web/page",
];

/// One place that asks for a text.
#[derive(Debug, PartialEq)]
pub(super) struct Use {
    pub(super) id: String,
    pub(super) arguments: BTreeSet<String>,
}

/// Each file under these folders of the workspace, with its code. Tests and comments are left out.
pub(super) fn sources(folders: &[&str]) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut waiting = Vec::from_iter(folders.iter().map(|folder| root.join(folder)));
    let mut sources = Vec::new();
    while let Some(path) = waiting.pop() {
        if path.is_file() {
            let text = fs::read_to_string(&path).unwrap_or_default();
            let code = text.lines().filter(|line| !line.trim().starts_with("//"));
            sources.push((path, Vec::from_iter(code).join("\n")));
        } else if !path.ends_with("tests") {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        }
    }
    sources
}

pub(super) fn all() -> Vec<(PathBuf, Use)> {
    let in_file = |(path, code): (PathBuf, String)| {
        uses_in(&code)
            .into_iter()
            .map(move |found| (path.clone(), found))
    };
    sources(&USERS).into_iter().flat_map(in_file).collect()
}

/// Reads Rust's `text!(locale, "id", name = …)`, JavaScript's `text("id", { name })` and HTML's
/// `data-text="id"`.
fn uses_in(code: &str) -> Vec<Use> {
    let after = |mark| code.split(mark).skip(1);
    let rust = after("text!(").filter_map(|call| {
        let parts = items(call);
        to_use(parts.get(1)?, &parts[2..])
    });
    let is_whole_word =
        |at: usize| !code[..at].ends_with(|sign: char| sign == '_' || sign.is_alphabetic());
    let calls = code
        .match_indices("text(")
        .filter(|&(at, _)| is_whole_word(at));
    let scripts = calls.filter_map(|(at, mark)| {
        let parts = items(&code[at + mark.len()..]);
        let object = parts.get(1).and_then(|object| object.strip_prefix('{'));
        to_use(parts.first()?, &object.map(items).unwrap_or_default())
    });
    let markup = after("data-text=").filter_map(|rest| to_use(rest, &[]));
    rust.chain(scripts).chain(markup).collect()
}

fn to_use(literal: &str, arguments: &[&str]) -> Option<Use> {
    let name = |argument: &&str| Some(argument.split([' ', ':']).next()?.to_owned());
    Some(Use {
        id: literal.strip_prefix('"')?.split('"').next()?.to_owned(),
        arguments: arguments.iter().filter_map(name).collect(),
    })
}

/// What stands between the commas, up to the bracket that closes the list.
fn items(list: &str) -> Vec<&str> {
    let (mut items, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, sign) in list.char_indices() {
        match sign {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            ',' | ')' | '}' if depth == 0 => {
                items.push(list[start..at].trim());
                start = at + 1;
                if sign != ',' {
                    break;
                }
            }
            _ => {}
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

#[test]
fn a_use_is_found_in_rust_in_a_script_and_in_markup() {
    let code = r#"text!(f(a, b), "one", x = g(1, "),"), y = 2,)
        text("two", { x, y: f(1, 2) }); painter.text(place, "no"); hover_text("no"); <a data-text="three">"#;
    let found = uses_in(code).into_iter();
    let found = Vec::from_iter(found.map(|found| format!("{} {:?}", found.id, found.arguments)));
    assert_eq!(
        found,
        [r#"one {"x", "y"}"#, r#"two {"x", "y"}"#, "three {}"]
    );
}
