//! Reading the program's own arguments, which name FILE and the job.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Args, Parser, Subcommand};

use super::console::Console;
use super::error::{Exit, Result};
use super::grammar::{Arguments, EachOptions, Flags, Job};
use super::parse::MoveList;
use super::{help, slips};
use crate::notation::Letters;

/// Arguments that ask for help, or are wrong.
pub struct ArgumentsError {
    error: clap::Error,
    words: Vec<OsString>,
}

pub fn read(mut words: Vec<OsString>) -> Result<Arguments, ArgumentsError> {
    if let Some(arguments) = file_and_moves(&words) {
        return Ok(arguments);
    }
    if let [_, first, second, ..] = &mut words[..]
        && is_file_named_like_a_command(first, second)
    {
        *first = Path::new(".").join(&first).into();
    }
    let parsed = match Arguments::try_parse_from(&words) {
        Ok(Arguments {
            job: Some(Job::Each(each)),
            ..
        }) => {
            words.truncate(words.len() - each.words.len());
            words.extend(own_options_first(each.words, words.last()));
            Arguments::try_parse_from(&words)
        }
        parsed => parsed,
    };
    parsed.map_err(|error| ArgumentsError { error, words })
}

/// The options of `each` may stand among the words of its command, where clap leaves them.
fn own_options_first(words: Vec<String>, before: Option<&OsString>) -> Vec<OsString> {
    let mut words = words.into_iter().map(OsString::from);
    if before.is_some_and(|word| word == "--") {
        return words.collect();
    }
    let grammar = Flags::augment_args(EachOptions::augment_args(clap::Command::new("")));
    let (mut own, mut command) = (Vec::new(), vec!["--".into()]);
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        let long = text.strip_prefix("--").and_then(|it| it.split('=').next());
        let is_meant = |it: &&clap::Arg| long.is_some() && it.get_long() == long;
        if let Some(option) = grammar.get_arguments().find(is_meant) {
            let is_split = option.get_action().takes_values() && !text.contains('=');
            own.push(word);
            own.extend(words.by_ref().take(usize::from(is_split)));
        } else if matches!(&*text, "-q" | "-h" | "--help") {
            own.push(word);
        } else if text == "--" {
            command.extend([word].into_iter().chain(words.by_ref()));
        } else {
            command.push(word);
        }
    }
    own.into_iter().chain(command).collect()
}

/// The arguments, if they are just a FILE and moves, which need no grammar. FILE is known by its
/// extension, since no command or flag has one.
fn file_and_moves(words: &[OsString]) -> Option<Arguments> {
    let [_, file, rest @ ..] = words else {
        return None;
    };
    Path::new(file).extension()?;
    let text = |word: &OsString| word.to_str().map(String::from);
    let moves: Vec<String> = rest.iter().map(text).collect::<Option<_>>()?;
    // A word of its own, `--` ends the options and is no null move.
    MoveList::alone(&moves.join(" "), Letters::default())
        .filter(|_| !moves.iter().any(|word| word == "--"))?;
    (!file.as_encoded_bytes().starts_with(b"-")).then(|| Arguments {
        file: Some(file.into()),
        moves,
        job: None,
        flags: Flags::default(),
    })
}

/// A board called `games` or `moves` stays usable, whatever commands are added.
fn is_file_named_like_a_command(first: &OsString, second: &OsString) -> bool {
    let needs_file =
        |word: &str| Job::has_subcommand(word) && !matches!(word, "query" | "completions" | "man");
    first.to_str().is_some_and(needs_file)
        && (Path::new(first).is_file() || second == "new" || second == "import")
}

impl ArgumentsError {
    /// Prints the help that was asked for, or says what is wrong.
    pub fn explain(self, console: &Console) -> Result<Exit> {
        // FILE may stand before `help`.
        let after = |skipped| help::of_fields(self.words.get(skipped..)?);
        if let Some(page) = after(1).or_else(|| after(2)) {
            return console.document(&page);
        }
        let exit = match self.error.kind() {
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
                Exit::of(crate::error::ErrorKind::Usage)
            }
            _ if !self.error.use_stderr() => Exit::DONE,
            _ => return Err(slips::in_arguments(&self.error, &self.words)),
        };
        let laid_out = help::of_arguments().try_get_matches_from(self.words);
        let _ = laid_out.err().unwrap_or(self.error).print();
        Ok(exit)
    }
}
