//! The options that an engine offers, of those we use.

use std::collections::HashMap;

pub const SKILL: &str = "Skill Level";
pub const CHESS960: &str = "UCI_Chess960";
pub const VARIANT: &str = "UCI_Variant";
pub const LINES: &str = "MultiPV";

/// For each option, the words that describe it: `spin default 1 min 1 max 500`.
#[derive(Default)]
pub struct Options(HashMap<&'static str, Vec<String>>);

impl Options {
    /// Takes note of a line, if it announces one of our options.
    pub fn hear(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = words.as_slice() else {
            return;
        };
        let mut rest = rest.iter().copied();
        let name: Vec<&str> = rest.by_ref().take_while(|&word| word != "type").collect();
        let name = name.join(" ");
        let ours = [SKILL, CHESS960, VARIANT, LINES]
            .into_iter()
            .find(|option| option.eq_ignore_ascii_case(&name));
        if let Some(option) = ours {
            self.0.insert(option, rest.map(str::to_lowercase).collect());
        }
    }

    pub fn has(&self, option: &str) -> bool {
        self.0.contains_key(option)
    }

    /// Whether `choice` is among the option's values.
    pub fn lists(&self, option: &str, choice: &str) -> bool {
        self.words_after(option, "var").any(|word| word == choice)
    }

    /// A numeric option's `default`, `min` or `max`.
    pub fn number(&self, option: &str, key: &str) -> Option<usize> {
        self.words_after(option, key).next()?.parse().ok()
    }

    fn words_after(&self, option: &str, key: &str) -> impl Iterator<Item = &str> {
        let words = self.0.get(option).map_or(&[][..], Vec::as_slice);
        words
            .windows(2)
            .filter(move |pair| pair[0] == key)
            .map(|pair| pair[1].as_str())
    }
}
