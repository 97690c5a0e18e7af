//! Other chess tools: PGN, pictures and engines.

#[cfg(unix)]
mod analysis;
mod annotations;
mod classroom;
mod diagrams;
#[cfg(unix)]
mod engines;
mod export;
mod import;
mod lenient;
mod misreads;
#[cfg(unix)]
pub mod mock;
mod replays;
mod returned;
mod showing;
mod svg;
mod workbooks;
