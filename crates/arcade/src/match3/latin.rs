//! Spells any text in the printable ASCII that a board can store.

use any_ascii::any_ascii_char;

/// The Latin spelling of each character of `text`, which may be empty.
pub(super) fn spell(text: &[char]) -> impl Iterator<Item = String> {
    (0..text.len()).map(|at| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        match ukrainian(before, text[at], after) {
            Some(latin) => in_case_of(before, text[at], after, latin),
            None => any_ascii_char(text[at]).replace(char::is_control, ""),
        }
    })
}

/// Where Ukraine's standard of 2010 (Cabinet resolution 55) differs from the general table, which
/// follows Russian.
fn ukrainian(before: &[char], letter: char, after: &[char]) -> Option<&'static str> {
    let previous = before.last().copied().map(lower_case);
    let begins_word = !(before.iter().rev())
        .find(|&&other| !is_apostrophe(other) && !is_accent(other))
        .is_some_and(|other| other.is_alphabetic());
    let either = |first, within| if begins_word { first } else { within };
    Some(match (lower_case(letter), after.first()) {
        // Some systems write these two as a letter and a combining mark.
        ('й', _) | ('и', Some('\u{306}')) => either("y", "i"),
        ('ї', _) | ('і', Some('\u{308}')) => either("yi", "i"),
        ('є', _) => either("ye", "ie"),
        ('ю', _) => either("yu", "iu"),
        ('я', _) => either("ya", "ia"),
        // Or it would read as ж.
        ('г', _) if previous == Some('з') => "gh",
        ('г', _) => "h",
        ('и', _) => "y",
        ('ж', _) => "zh",
        ('х', _) => "kh",
        ('ц', _) => "ts",
        ('ч', _) => "ch",
        ('ш', _) => "sh",
        ('щ', _) => "shch",
        ('ь', _) => "",
        (mark, _) if is_apostrophe(mark) && previous.is_some_and(is_cyrillic) => "",
        _ => return None,
    })
}

/// `Юлія` begins with `Yu`, and `ЮЛІЯ` with `YU`.
fn in_case_of(before: &[char], letter: char, after: &[char], latin: &str) -> String {
    let next = after.first().filter(|next| next.is_alphabetic());
    let among_capitals = (next.or(before.last())).is_some_and(|other| other.is_uppercase());
    let capitals = match letter.is_uppercase() {
        true if among_capitals => latin.len(),
        true => latin.len().min(1),
        false => 0,
    };
    latin[..capitals].to_uppercase() + &latin[capitals..]
}

fn lower_case(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

fn is_apostrophe(mark: char) -> bool {
    matches!(mark, '\'' | '’' | 'ʼ')
}

fn is_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36F}')
}

fn is_cyrillic(letter: char) -> bool {
    matches!(letter, '\u{400}'..='\u{4FF}')
}
