//! Other chess tools: PGN, pictures and engines.

#[cfg(unix)]
mod engines;
mod export;
mod import;
mod svg;
