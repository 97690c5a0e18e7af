//! Opening the text that a command reads: a script, a PGN file, queries.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// How a message names it.
pub fn name(path: &Path) -> String {
    if is_standard(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// The file, or standard input for `-`, without its byte-order mark and turned into UTF-8 if that says UTF-16.
pub fn open(path: &Path) -> Result<impl BufRead + use<>> {
    let source = open_bytes(path)?;
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    Ok(BufReader::with_capacity(64 << 10, decoded))
}

pub fn open_bytes(path: &Path) -> Result<Box<dyn Read>> {
    let source: Box<dyn Read> = if is_standard(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(|| format!("{}: cannot read", path.display()))?)
    };
    Ok(source)
}
