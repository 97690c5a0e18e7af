//! The least that a program can do to rewrite a file durably: the yardstick for one move.

use std::fs::{self, File};
use std::io::{self, Write};

fn main() -> io::Result<()> {
    let bytes = fs::read("board.csv")?;
    let mut temporary = File::create("board.tmp")?;
    temporary.write_all(&bytes)?;
    temporary.sync_all()?;
    fs::rename("board.tmp", "board.csv")?;
    File::open(".")?.sync_all()
}
