//! The command that `each` runs, in whose words `{Name}` stands for a cell or a field.
//!
//! A cell stays a value. Which words are the command and its options is settled before any cell is
//! seen, and they are put in an order that leaves no doubt: `command --option=value -- value`.

use std::borrow::Cow;

use clap::{Arg, Command, ValueHint};

use crate::cli::error::{CliError, Result};
use crate::cli::help;
use crate::cli::parse::{Action, Instruction, LineParser, MoveList};
use crate::fields::{Facts, Fault, Operand, Schema, Study};
use crate::notation::Letters;
use crate::rules::Position;
use crate::text::{is_obeyed, quote};

/// Stands for the game's number, whatever the columns are called.
const NUMBER: &str = "game";

pub struct Template {
    words: Vec<Pattern>,
    form: TemplateForm,
}

enum TemplateForm {
    /// A command with no cells in it, which is read once.
    Fixed(Instruction),
    Moves(Letters),
    Command,
}

#[derive(Default)]
struct Pattern {
    parts: Vec<Fragment>,
    is_path: bool,
}

enum Fragment {
    Text(String),
    /// A name, and what it stands for once it is bound.
    Cell(String, Option<Operand>),
}

impl Template {
    pub fn read(typed: &[String], letters: Letters) -> Result<Template> {
        let words: Vec<Pattern> = typed.iter().map(|word| Pattern::read(word)).collect();
        let literal: Vec<String> = words.iter().map_while(Pattern::literal).collect();
        let mut parser = LineParser::new(letters);
        if literal.len() == words.len() {
            let form = TemplateForm::Fixed(parser.parse_words(&literal)?);
            return Ok(Template { words, form });
        }
        let mut grammar = help::of_line();
        grammar.build();
        let Some(command) = literal
            .first()
            .and_then(|name| grammar.find_subcommand(name))
        else {
            // A mistyped command is no move either.
            if let Some(first) = literal
                .first()
                .filter(|it| !it.starts_with(char::is_numeric))
            {
                parser.parse_words(std::slice::from_ref(first))?;
            }
            return Ok(Template {
                words,
                form: TemplateForm::Moves(letters),
            });
        };
        Ok(Template {
            words: arrange(typed, command)?,
            form: TemplateForm::Command,
        })
    }

    pub fn bind(&mut self, schema: &mut Schema) -> Result<(), Fault> {
        for part in self.words.iter_mut().flat_map(|word| &mut word.parts) {
            match part {
                Fragment::Cell(name, operand) if name == NUMBER => *operand = schema.field(NUMBER),
                Fragment::Cell(name, operand) => *operand = Some(schema.bind_argument(name)?),
                Fragment::Text(_) => {}
            }
        }
        Ok(())
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        let parts = self.words.iter().flat_map(|word| &word.parts);
        parts.filter_map(|part| match part {
            Fragment::Cell(_, operand) => operand.as_ref(),
            Fragment::Text(_) => None,
        })
    }

    pub fn writes_files(&self) -> bool {
        self.command().as_deref() == Some("export")
    }

    pub fn study(&self) -> Option<Study> {
        match self.command()?.as_str() {
            "solve" => Some(Study::Solve),
            "analyse" | "analyze" => Some(Study::Analyse),
            "hint" => Some(Study::Hint),
            _ => None,
        }
    }

    fn command(&self) -> Option<String> {
        self.words.first()?.literal()
    }

    pub fn fill(&self, facts: Facts, parser: &mut LineParser) -> Result<Instruction> {
        let words = || {
            self.words
                .iter()
                .map(|word| word.fill(facts))
                .collect::<Vec<_>>()
        };
        match &self.form {
            TemplateForm::Fixed(instruction) => Ok(instruction.clone()),
            &TemplateForm::Moves(letters) => {
                let moves = MoveList::read_cell(&words(), letters)?;
                Ok(Instruction::plain(Action::Moves(moves)))
            }
            // A bad cell is no reason to print the command's usage.
            TemplateForm::Command => parser.parse_words(&words()).map_err(|error| {
                let cause = error.message.split("\n\n").next().unwrap_or_default();
                CliError::new(error.kind, cause)
            }),
        }
    }
}

/// The command, then its options each in one word, then `--` and its values.
fn arrange(typed: &[String], command: &Command) -> Result<Vec<Pattern>> {
    let is_path = |argument: &Arg| argument.get_value_hint() == ValueHint::AnyPath;
    let (mut options, mut values) = (vec![Pattern::read(command.get_name())], Vec::new());
    let mut typed = typed.iter().skip(1);
    while let Some(text) = typed.next() {
        let Some(named) = text.strip_prefix("--") else {
            values.push(Pattern::read(text));
            continue;
        };
        if named.is_empty() {
            values.extend(typed.by_ref().map(|text| Pattern::read(text)));
            break;
        }
        let name = named.split('=').next();
        let option = command.get_arguments().find(|it| it.get_long() == name);
        let unknown = || format!("`{}` has no option {}", command.get_name(), quote(text));
        let option = option.ok_or_else(|| CliError::usage(unknown()))?;
        let is_split = option.get_action().takes_values() && !named.contains('=');
        let word = match is_split.then(|| typed.next()).flatten() {
            Some(value) => Pattern::read(&format!("{text}={value}")),
            None => Pattern::read(text),
        };
        if is_path(option) && word.literal().is_none() {
            return Err(CliError::usage(
                "a cell cannot choose the program that is run",
            ));
        }
        options.push(word);
    }
    for value in &mut values {
        value.is_path = command.get_positionals().any(is_path);
    }
    options.push(Pattern::read("--"));
    options.append(&mut values);
    Ok(options)
}

impl Pattern {
    /// `{{` and `}}` are braces, and so is one that has no partner.
    fn read(mut text: &str) -> Pattern {
        let mut word = Pattern::default();
        while let Some(brace) = text.find(['{', '}']) {
            let (before, rest) = text.split_at(brace);
            let (brace, after) = rest.split_at(1);
            let name = after.split_once('}').filter(|_| brace == "{");
            word.parts.push(Fragment::Text(before.into()));
            let (part, rest) = match (after.strip_prefix(brace), name) {
                (None, Some((name, rest))) => (Fragment::Cell(name.into(), None), rest),
                (doubled, _) => (Fragment::Text(brace.into()), doubled.unwrap_or(after)),
            };
            word.parts.push(part);
            text = rest;
        }
        word.parts.push(Fragment::Text(text.into()));
        word
    }

    /// The word's text, if it has no cell in it.
    fn literal(&self) -> Option<String> {
        let texts = self.parts.iter().map(|part| match part {
            Fragment::Text(text) => Some(text.as_str()),
            Fragment::Cell(..) => None,
        });
        texts.collect()
    }

    fn fill(&self, facts: Facts) -> String {
        let join = |guard: fn(&str) -> Cow<str>| -> String {
            let texts = self.parts.iter().map(|part| match part {
                Fragment::Text(text) => text.clone(),
                Fragment::Cell(_, None) => String::new(),
                Fragment::Cell(_, Some(operand)) => guard(&operand.value(facts).text()).into(),
            });
            texts.collect()
        };
        let word = join(|cell| cell.into());
        // A FEN may stand in place of a board's file, but has no extension to be exported by.
        let is_fen = || !word.contains('.') && Position::from_fen(&word).is_ok();
        if self.is_path && !is_fen() {
            join(as_file_name)
        } else {
            word
        }
    }
}

/// With `_` for whatever could lead to another folder, disguise the name, or is no part of a name
/// on some system.
fn as_file_name(cell: &str) -> Cow<'_, str> {
    if cell.chars().all(|c| matches!(c, '.' | '-')) {
        return "_".into();
    }
    cell.replace(|c: char| is_obeyed(c) || r#"/\:*?"<>|"#.contains(c), "_")
        .into()
}
