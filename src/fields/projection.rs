//! Lists of fields: the columns to print, and those that make two rows the same.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::catalog::{Field, in_file_order};
use super::error::{ConditionError, Fault};
use super::facts::Facts;
use super::operand::Operand;
use super::schema::{Rows, Schema};
use super::syntax::Name;
use super::value::Value;
use crate::names::distinct;

/// A column to print.
#[derive(Clone)]
pub struct Selected {
    pub heading: String,
    pub operand: Operand,
}

/// Stands for some values of a row. Among ten billion rows, two that differ share one less than
/// once in 10^18 runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint([u64; 2]);

#[derive(Clone)]
pub struct Fingerprinter {
    operands: Vec<Operand>,
    /// Seeded anew for each run, so that no file can be made to collide.
    hashers: [RandomState; 2],
    text: Vec<u8>,
}

impl Schema {
    /// Reads `FIELD,new=FIELD,{Name},squares,*`.
    pub fn select(&mut self, list: &str) -> Result<Vec<Selected>, ConditionError> {
        let (mut all, mut headings) = (Vec::new(), HashSet::new());
        for (offset, item) in items(list)? {
            for selected in self.select_item(item, offset)? {
                if !headings.insert(selected.heading.clone()) && !selected.heading.is_empty() {
                    return Err(Fault::Twice(selected.heading).at(offset));
                }
                all.push(selected);
            }
        }
        Ok(all)
    }

    /// A table's own columns, or the tags of the first game of PGN.
    fn own_columns(&mut self) -> Vec<Selected> {
        self.has_star = true;
        let Some(columns) = &self.columns else {
            let mut tags = self.first_tags.clone();
            let mut seen = HashSet::new();
            tags.retain(|name| seen.insert(name.to_lowercase()));
            return tags
                .iter()
                .map(|name| Selected::named(self.own(name)))
                .collect();
        };
        let headings = distinct(columns.names(), &[], "")
            .into_iter()
            .zip(columns.names());
        let select = |(column, (heading, name)): (usize, (String, &String))| Selected {
            operand: Operand::of_column(name, column),
            heading: if name.is_empty() {
                String::new()
            } else {
                heading
            },
        };
        headings.enumerate().map(select).collect()
    }

    fn select_item(&mut self, item: &str, offset: usize) -> Result<Vec<Selected>, ConditionError> {
        let renamed = item
            .split_once('=')
            .filter(|(heading, _)| !heading.contains('{'));
        let (heading, wanted) = renamed.map_or((None, item), |(heading, wanted)| {
            (Some(heading.trim()), wanted.trim_start())
        });
        let braced = wanted.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        let mut name = Name {
            text: braced.unwrap_or(wanted).into(),
            is_braced: braced.is_some(),
            offset: offset + item.len() - wanted.len(),
        };
        match wanted {
            _ if name.text.is_empty() || heading == Some("") => Err(Fault::NoName.at(name.offset)),
            "*" | "squares" if heading.is_some() => {
                Err(Fault::SeveralRenamed(wanted.into()).at(name.offset))
            }
            "*" => Ok(self.own_columns()),
            "squares" if self.rows == Rows::Games && !self.has_own(wanted) => {
                Err(Fault::OfAPosition(name.text).at(name.offset))
            }
            "squares" if self.rows != Rows::Games => Ok(in_file_order()
                .filter_map(|it| self.field(&it.to_string()))
                .map(Selected::named)
                .collect()),
            _ => {
                // A list of a game's fields has no `reaches`, so a column hides nothing there.
                name.is_braced |= self.rows == Rows::Games && Field::of_a_game(wanted).is_none();
                let operand = self.bind(&name, self.rows)?;
                let heading = heading.map_or(name.text, String::from);
                Ok(vec![Selected { heading, operand }])
            }
        }
    }
}

impl Selected {
    pub fn named(operand: Operand) -> Selected {
        Selected {
            heading: operand.name.clone(),
            operand,
        }
    }
}

impl Fingerprinter {
    pub fn new(fields: Vec<Selected>) -> Fingerprinter {
        Fingerprinter {
            operands: fields.into_iter().map(|it| it.operand).collect(),
            hashers: Default::default(),
            text: Vec::new(),
        }
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands
    }

    pub fn of(&mut self, facts: Facts) -> Fingerprint {
        self.text.clear();
        for operand in &self.operands {
            match operand.value(facts) {
                Value::Text(text) => self.text.extend_from_slice(text.trim().as_bytes()),
                value => value.write(&mut self.text),
            }
            // No text has this byte.
            self.text.push(0xff);
        }
        Fingerprint(self.hashers.each_ref().map(|it| it.hash_one(&self.text)))
    }
}

/// What stands between the commas outside braces, each with where it begins.
fn items(list: &str) -> Result<Vec<(usize, &str)>, ConditionError> {
    let (mut items, mut start, mut brace) = (Vec::new(), 0, None);
    for (at, character) in list.char_indices().chain([(list.len(), ',')]) {
        match character {
            '{' => brace = brace.or(Some(at)),
            '}' => brace = None,
            ',' if brace.is_none() => {
                let item = list[start..at].trim_start();
                items.push((at - item.len(), item.trim_end()));
                start = at + 1;
            }
            _ => {}
        }
    }
    brace.map_or(Ok(items), |at| Err(Fault::Unclosed('{').at(at)))
}
