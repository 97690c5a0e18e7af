//! A row of a listing has named fields, which can be tested, printed and compared.
//!
//! `catalog` defines every field, and `facts` works out what a field needs, once it is asked.
//! A [`Schema`] binds a name to a field or to a column of the file, as an [`Operand`]. `syntax`
//! reads a condition, `comparison` judges one test of it, and a [`Filter`] the whole.

mod catalog;
mod comparison;
mod condition;
mod error;
mod facts;
mod filter;
mod operand;
mod projection;
mod scalar;
mod schema;
mod syntax;
mod value;
mod watch;

pub use catalog::{Field, Level, RELEASED_EVAL, Study, in_file_order, manual};
pub use comparison::Mismatch;
pub use condition::{Condition, MatchError};
pub use error::{ConditionError, Fault};
pub use facts::{Answer, Facts, Findings, GameFacts};
pub use filter::Filter;
pub use operand::Operand;
pub use projection::{Fingerprint, Fingerprinter, Selected};
pub use schema::{Rows, Schema};
pub use value::Value;
pub use watch::Watch;
