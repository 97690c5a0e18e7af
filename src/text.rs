//! What every layer does with text: quoting it in messages, escaping it, and tidying comments.

use std::fmt::Display;

pub const BYTE_ORDER_MARK: char = '\u{feff}';
const QUOTED_CHARS: usize = 60;

/// A user's text in quotes, cut short if long, with nothing in it that a terminal would obey.
pub fn quote(text: &str) -> String {
    let kept: String = text.chars().take(QUOTED_CHARS).collect();
    let more = if kept.len() < text.len() { "..." } else { "" };
    format!("{kept:?}{more}")
}

/// As [`quote`], for bytes of unknown encoding.
pub fn quote_bytes(bytes: &[u8]) -> String {
    quote(&String::from_utf8_lossy(bytes))
}

/// Whether a terminal or a file manager would obey the character: a control, or a bidirectional
/// control, which reorders the text round it.
pub fn is_obeyed(character: char) -> bool {
    let is_bidirectional = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    character.is_control() || is_bidirectional
}

/// `text` with each character that [`is_obeyed`] replaced by what `spell` gives, unless it is
/// `kept`.
pub fn escape<T: Display>(text: &str, kept: &[char], spell: impl Fn(char) -> T) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_obeyed(character) && !kept.contains(&character) {
            escaped += &spell(character).to_string();
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// UTF-8 without the byte-order mark that it may begin with.
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Items as a sentence lists them: `a, b and c`.
pub fn listing(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {conjunction} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// A count with its noun: `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A comment as it can stand in PGN, which has no way to escape the brace that ends one.
pub fn fit_for_braces(text: &str) -> String {
    let text = one_line(text);
    if text.contains('}') {
        text.replace('{', "(").replace('}', ")")
    } else {
        text
    }
}

/// A user's text with one space for each run of white space, or of control characters.
pub fn one_line(text: &str) -> String {
    let pieces = text.split(|c: char| c.is_ascii_whitespace() || c.is_control());
    let words: Vec<&str> = pieces.filter(|word| !word.is_empty()).collect();
    words.join(" ").trim().into()
}

/// As [`one_line`], and without the two other characters that XML cannot hold.
pub fn one_xml_line(text: &str) -> String {
    one_line(&text.replace(['\u{fffe}', '\u{ffff}'], " "))
}

/// A comment as it is shown to people: on one line, and without commands such as `[%cal Ge2e4]`.
pub fn without_commands(mut comment: &str) -> String {
    let mut words = String::new();
    while let Some((before, _, after)) = split_at_command(comment) {
        words += before;
        words.push(' ');
        comment = after;
    }
    one_line(&(words + comment))
}

/// The commands of a comment, without its words.
pub fn commands_in(mut comment: &str) -> String {
    let mut commands = Vec::new();
    while let Some((_, command, after)) = split_at_command(comment) {
        commands.push(command);
        comment = after;
    }
    commands.join(" ")
}

/// What stands before a comment's first command, the command, and what follows it.
fn split_at_command(comment: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = comment.split_at(comment.find("[%")?);
    let (command, after) = rest.split_at(rest.find(']')? + 1);
    Some((before, command, after))
}
