//! Games as steps that can be undone: repetition, offers, outcomes, and PGN.

mod annotation;
mod changes;
mod endings;
mod record;
mod step;
mod timeline;

pub use annotation::Annotation;
pub use changes::{Intent, Plan, Rejected};
pub use record::{Game, Line, Misfit};
pub use step::{Beginning, Origin, Step, Tags};
pub use timeline::Timeline;
