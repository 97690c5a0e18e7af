//! Why a condition, or a list of fields, cannot be used.

use std::fmt;

use super::comparison::Mismatch;
use crate::error::ErrorKind;
use crate::text::{listing, quote};

/// Why text is no [`Condition`](super::Condition), or does not fit a table.
///
/// ```
/// let error = "Elo > 2000 Elo < 2200".parse::<boardedit::Condition>().unwrap_err();
/// assert_eq!(error.offset(), 11);
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct ConditionError {
    pub(crate) offset: usize,
    pub(crate) fault: Box<Fault>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("the condition is longer than the limit of 64 KiB")]
    TooLong,
    #[error("the brackets go deeper than the limit of 100")]
    TooDeep,
    #[error("a field, a tag or a column should stand here")]
    NoName,
    #[error("a value should stand here")]
    NoValue,
    #[error("this {0} is never closed")]
    Unclosed(char),
    #[error("this ) closes nothing")]
    Unopened,
    #[error(
        "`and` or `or` should stand here; a value with spaces needs quotes, and a name with spaces needs braces"
    )]
    NoConnective,
    #[error("{} is no comparison; there are =, !=, <, <=, >, >=, ~ and !~", quote(.0))]
    Operator(String),
    #[error(
        "{} cannot be compared with {}: it {mismatch}",
        quote(name),
        quote(value)
    )]
    Value {
        name: String,
        value: String,
        mismatch: Mismatch,
    },
    #[error("no field, column or tag is called {}; the file has {}", quote(name), listing(own.iter().map(|it| quote(it)), "and"))]
    Unknown { name: String, own: Vec<String> },
    #[error("{} is a field of a position, and these rows are games", quote(.0))]
    OfAPosition(String),
    #[error("{} is a field of an answer that these rows do not have", quote(.0))]
    OfAnAnswer(String),
    #[error("the name {} stands twice", quote(.0))]
    Twice(String),
    #[error("{} stands for several columns, so it takes no new name", quote(.0))]
    SeveralRenamed(String),
}

impl ConditionError {
    /// Where in the text the fault is, in bytes.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The kind of error, to match on.
    pub fn kind(&self) -> ErrorKind {
        ErrorKind::Usage
    }
}

impl Fault {
    pub fn at(self, offset: usize) -> ConditionError {
        ConditionError {
            offset,
            fault: self.into(),
        }
    }
}

impl fmt::Display for ConditionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.fault.fmt(f)
    }
}
