//! A note typed at the prompt: between its flags, the line is its text as it stands.

use clap::{Arg, Args, Command};

use super::grammar::{Flags, NoteOptions};
use super::parse::split_quoted;
use super::values;

/// The ways to read a `note` as words, with all its text as the last: first with any flags that
/// end the line, and then with those as text. None for any other line, or for one whose first
/// flags leave a quote open.
pub fn note_readings(line: &str) -> Vec<Vec<String>> {
    let Some((words, rest)) = split_note(line) else {
        return Vec::new();
    };
    let reading = |text: &str, last_flags: Vec<String>| {
        let mut words = [words.clone(), last_flags].concat();
        if !text.is_empty() {
            words.extend(["--".into(), unquoted(text).unwrap_or_else(|| text.into())]);
        }
        words
    };
    if let ("--", escaped) = split_word(rest) {
        return vec![reading(escaped, Vec::new())];
    }
    let flagged = split_last_flags(rest).map(|(text, flags)| reading(text, flags));
    flagged
        .into_iter()
        .chain([reading(rest, Vec::new())])
        .collect()
}

/// The word `note` with the flags round it, and the rest of the line.
fn split_note(line: &str) -> Option<(Vec<String>, &str)> {
    let mut words = Vec::new();
    let (command, rest) = split_word(take_flags(line, &mut words)?);
    if command != "note" {
        return None;
    }
    words.push(command.into());
    let rest = take_flags(rest, &mut words)?;
    Some((words, rest))
}

/// The text before the flags that end it, and those flags.
fn split_last_flags(text: &str) -> Option<(&str, Vec<String>)> {
    let mut rest = text;
    while !rest.is_empty() {
        // An apostrophe inside a word opens no quote.
        rest = match rest.starts_with(['"', '\'']) {
            true => split_word(rest).1,
            false => rest.split_once(char::is_whitespace)?.1.trim_start(),
        };
        let before = text[..text.len() - rest.len()].trim_end();
        let mut flags = Vec::new();
        rest = take_flags(rest, &mut flags)?;
        if rest.is_empty() && !flags.is_empty() {
            return Some((before, flags));
        }
    }
    None
}

/// The first word with its quotes, and what follows the space after it.
pub fn split_word(text: &str) -> (&str, &str) {
    let mut open_quote = None;
    let end = text.find(|character: char| {
        match open_quote {
            Some(quote) if quote == character => open_quote = None,
            None if matches!(character, '"' | '\'') => open_quote = Some(character),
            _ => {}
        }
        open_quote.is_none() && character.is_whitespace()
    });
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// Adds the flags that `text` begins with to `words`, and returns what follows them.
fn take_flags<'a>(mut text: &'a str, words: &mut Vec<String>) -> Option<&'a str> {
    loop {
        let (word, mut rest) = split_word(text);
        if !is_flag(word) {
            return Some(text);
        }
        words.extend(split_quoted(word)?);
        if takes_value(word) {
            let value;
            (value, rest) = split_word(rest);
            words.extend(split_quoted(value)?);
        }
        text = rest;
    }
}

/// A mistyped flag counts too, so that the grammar refuses it.
fn is_flag(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    matches!(word, "-q" | "-h") || values::text(name).is_err()
}

fn takes_value(flag: &str) -> bool {
    let grammar = Flags::augment_args(NoteOptions::augment_args(Command::new("")));
    let is_meant = |it: &&Arg| {
        it.get_long()
            .is_some_and(|long| flag == format!("--{long}"))
    };
    let option = grammar.get_arguments().find(is_meant);
    option.is_some_and(|option| option.get_action().takes_values())
}

/// The text inside the quotes, if all of it is one quoted word.
fn unquoted(text: &str) -> Option<String> {
    let quote = text.chars().next().filter(|it| matches!(it, '"' | '\''))?;
    let [word] = split_quoted(text)?.try_into().ok()?;
    // What a shell takes for a comment is text here, and would be missing from the word.
    let has_comment = split_quoted(&format!("{text} .")).is_some_and(|words| words.len() == 1);
    (text.ends_with(quote) && !has_comment).then_some(word)
}
