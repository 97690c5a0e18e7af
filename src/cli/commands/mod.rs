//! What each command does, and what it prints.

mod export;
mod look;
mod moves;
mod report;
mod start;
mod status;
mod steps;

pub use look::Look;
pub use report::scene;

const MEND: &str = "mend it with `put`, `remove` or `turn`";
