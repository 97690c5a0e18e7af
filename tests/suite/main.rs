//! The product as its users meet it: the real binary in a scratch folder, and the public library.

mod desk;

mod collections;
mod drawing;
mod editing;
mod endings;
mod examples;
mod exchange;
mod files;
mod flags;
#[cfg(unix)]
mod help;
mod lesson;
mod looking;
mod moves;
mod oracle;
mod pipes;
mod play;
mod position;
mod predicates;
mod promises;
mod query;
mod questions;
mod record;
mod routes;
mod scripts;
mod spellings;
mod stripping;
mod study;
#[cfg(target_os = "linux")]
mod system;
#[cfg(unix)]
mod terminal;
mod turns;
mod undo;
mod variants;
