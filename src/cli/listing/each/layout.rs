//! How `each` prints a row with its answer.

use std::collections::BTreeMap;
use std::iter;

use crate::cli::error::Result;
use crate::cli::listing::Listing;
use crate::cli::listing::cells::{RowFormat, write_member};
use crate::cli::listing::output::Output;
use crate::cli::listing::rows::{RowWriter, TAG_PREFIX};
use crate::fields::{Facts, Operand, Selected};
use crate::game::Notice;
use crate::names::{case_clash, distinct};
use crate::source::EntryText;
use crate::warning::Warning;

/// The first stands before the table's columns, and the others after them.
const USUAL_FIELDS: [&str; 3] = ["game", "answer", "problem"];

#[derive(Clone)]
pub enum AnswerLayout {
    Fields(Box<RowWriter>),
    /// The command's own JSON object, with the tags of `--tags`, or else with all.
    Object(Vec<KeyedTag>),
}

#[derive(Clone)]
pub struct KeyedTag {
    key: String,
    name: String,
}

impl AnswerLayout {
    pub fn of(listing: &mut Listing) -> Result<AnswerLayout> {
        let selected = match listing.selected(&[])? {
            Some(selected) => selected,
            None if listing.format == RowFormat::Json => return Ok(usual_object(listing)),
            None => usual_row(listing),
        };
        let rows = RowWriter::new(selected, listing.format);
        Ok(AnswerLayout::Fields(rows.into()))
    }

    pub fn header(&self) -> Vec<u8> {
        self.rows().map_or(Vec::new(), RowWriter::header)
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.rows().into_iter().flat_map(RowWriter::operands)
    }

    pub fn prints_problem(&self) -> bool {
        self.rows().is_none_or(RowWriter::prints_problem)
    }

    /// `printed` is what the command has printed.
    pub fn write_row(&mut self, facts: Facts, printed: &str, output: &mut Output) {
        match self {
            AnswerLayout::Fields(rows) => rows.write_row(facts, &mut output.text),
            AnswerLayout::Object(tags) => write_object(facts.game.entry, tags, printed, output),
        }
    }

    fn rows(&self) -> Option<&RowWriter> {
        match self {
            AnswerLayout::Fields(rows) => Some(rows),
            AnswerLayout::Object(_) => None,
        }
    }
}

fn usual_row(listing: &mut Listing) -> Vec<Selected> {
    let own = own_columns(listing, &USUAL_FIELDS);
    let fields = listing.fields(USUAL_FIELDS).into_iter();
    let mut selected: Vec<Selected> = fields.map(Selected::named).collect();
    selected.splice(1..1, own);
    selected
}

fn usual_object(listing: &mut Listing) -> AnswerLayout {
    // The tags are an object of their own, so no field takes one of their names.
    let own = own_columns(listing, &[]);
    let keyed = |(column, name): (Selected, &String)| KeyedTag {
        key: column.heading,
        name: name.clone(),
    };
    AnswerLayout::Object(iter::zip(own, &listing.options.tags).map(keyed).collect())
}

/// The columns of `--tags`, or else the table's, under headings that differ from each other and
/// from those that are `taken`.
fn own_columns(listing: &mut Listing, taken: &[&str]) -> Vec<Selected> {
    let (tags, schema) = (&listing.options.tags, &mut listing.chosen.schema);
    let operands: Vec<Operand> = match &listing.chosen.columns {
        Some(columns) if tags.is_empty() => {
            let names = columns.names().iter().enumerate();
            names
                .map(|(column, name)| Operand::of_column(name, column))
                .collect()
        }
        _ => tags.iter().map(|name| schema.declare(name)).collect(),
    };
    let names: Vec<&str> = operands.iter().map(|operand| &*operand.name).collect();
    let headings = distinct(&names, taken, TAG_PREFIX);
    let all = headings.iter().map(String::as_str);
    if let Some([one, other]) = case_clash(all.chain(taken.iter().copied())) {
        let warning = Warning::ColumnsAlike(one.into(), other.into());
        listing.console.announce(&Notice::Warning(warning));
    }
    let column = |(heading, operand)| Selected { heading, operand };
    iter::zip(headings, operands).map(column).collect()
}

/// The object that the command has printed, with the game's number and tags before its members.
fn write_object(entry: &EntryText, wanted: &[KeyedTag], printed: &str, output: &mut Output) {
    let tags: BTreeMap<_, _> = if wanted.is_empty() {
        let all = entry.tags();
        all.map(|(name, value)| (name, Some(value))).collect()
    } else {
        let member = |tag: &KeyedTag| (tag.key.clone().into(), entry.tag(&tag.name));
        wanted.iter().map(member).collect()
    };
    let members = printed
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'));
    let members = members.unwrap_or_default();
    output.put(&format!("{{\"game\":{}", entry.number));
    // The answer of `tag` has a member of that name already.
    if !members.starts_with(r#""tags":"#) {
        write_member("tags", &tags, &mut output.text);
    }
    if !members.is_empty() {
        output.put(",");
        output.put(members);
    }
    output.put("}\n");
}
