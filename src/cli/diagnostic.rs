//! Notes and warnings as they are printed, and what makes one a repeat of another.

use std::fmt::Display;
use std::mem::{Discriminant, discriminant};

use super::hints::{self, Standing};
use crate::game::Notice;
use crate::warning::Warning;

/// A line on standard error that is no failure.
#[derive(Clone)]
pub struct Diagnostic {
    pub severity: Severity,
    text: String,
    pub topic: Topic,
}

#[derive(Clone, Copy)]
pub enum Severity {
    Note,
    Warning,
}

/// What two diagnostics share if one repeats the other, whatever moves or names they quote.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Topic {
    Warning(Discriminant<Warning>),
    /// A warning that is given once for all rows.
    Column(Discriminant<Warning>),
    Notice(Discriminant<Notice>),
    /// The program's own words, which repeat only as a whole.
    Text(String),
}

impl Diagnostic {
    pub fn note(text: impl Display) -> Diagnostic {
        Diagnostic::of_text(Severity::Note, text.to_string())
    }

    pub fn warning(text: impl Display) -> Diagnostic {
        Diagnostic::of_text(Severity::Warning, text.to_string())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn after(mut self, opening: &str) -> Diagnostic {
        self.text.insert_str(0, opening);
        self
    }

    fn of_text(severity: Severity, text: String) -> Diagnostic {
        let topic = Topic::Text(text.clone());
        Diagnostic {
            severity,
            text,
            topic,
        }
    }

    pub fn of_notice(notice: &Notice, standing: Standing) -> Diagnostic {
        Diagnostic {
            severity: match notice {
                Notice::Warning(Warning::HiddenColumn(_)) => Severity::Note,
                Notice::Warning(_)
                | Notice::CapturesChanged(_)
                | Notice::WrongNumber { .. }
                | Notice::OpenInLibreOffice => Severity::Warning,
                _ => Severity::Note,
            },
            text: match hints::for_notice(notice, standing) {
                Some(hint) => format!("{notice}; {hint}"),
                None => notice.to_string(),
            },
            topic: match notice {
                Notice::Warning(warning) if warning.is_about_a_column() => {
                    Topic::Column(discriminant(warning))
                }
                Notice::Warning(warning) => Topic::Warning(discriminant(warning)),
                _ => Topic::Notice(discriminant(notice)),
            },
        }
    }
}

impl From<&Notice> for Diagnostic {
    fn from(notice: &Notice) -> Diagnostic {
        Diagnostic::of_notice(notice, Standing::default())
    }
}
