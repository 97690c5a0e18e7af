//! Other chess tools: PGN, pictures and engines.

#[cfg(unix)]
mod analysis;
#[cfg(unix)]
mod engines;
mod export;
mod import;
#[cfg(unix)]
mod mock;
mod svg;
