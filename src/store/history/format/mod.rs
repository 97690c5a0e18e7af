//! The lines of a history file, each under a checksum. `docs/files.md` describes them.

mod steps;
mod version;

use std::io::{self, Write};

use steps::{read_step, write_step};
pub use version::{Version, VersionLine, version_for};

use crate::board::Placement;
use crate::game::NumberedStep;
use crate::notation::{read_placement, write_placement};

/// Whether a line starts with one of git's conflict markers, as no line of a history does.
pub fn is_conflict_marker(line: &[u8]) -> bool {
    let run = &line[..line.len().min(7)];
    let is_run_of = |sign: &u8| run.iter().all(|byte| byte == sign);
    !run.is_empty() && b"<=>".iter().any(is_run_of)
}

pub const DONE_LINE: &str = "done\n";

/// A line whose checksum holds. Most lines are passed over, so their fields are read on demand.
pub enum HistoryLine<'a> {
    Step {
        number: usize,
        fields: &'a str,
    },
    Save {
        fields: &'a str,
    },
    /// The board file was replaced as the save before says.
    Done,
}

/// The line that closes a record.
#[derive(Clone, Copy)]
pub struct Save {
    pub present: usize,
    /// What the board file showed before, if it held a board.
    pub before: Option<Placement>,
    pub after: Placement,
}

impl HistoryLine<'_> {
    /// Checks a line and sorts it by kind; `None` if the line is damaged.
    pub fn read(line: &[u8]) -> Option<HistoryLine<'_>> {
        let line = str::from_utf8(line.trim_ascii_end()).ok()?;
        if line == DONE_LINE.trim_end() {
            return Some(HistoryLine::Done);
        }
        let (content, checksum) = line.split_at_checked(line.len().checked_sub(8)?)?;
        let content = content.strip_suffix('\t')?;
        if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(content.as_bytes())) {
            return None;
        }
        Some(match content.split_once('\t')? {
            ("save", fields) => HistoryLine::Save { fields },
            (number, fields) => HistoryLine::Step {
                number: number.parse().ok()?,
                fields,
            },
        })
    }
}

impl Save {
    pub fn read(fields: &str) -> Option<Save> {
        let [present, before, after] = *fields.split('\t').collect::<Vec<_>>() else {
            return None;
        };
        let placement = |text| Some(read_placement(text).ok()?.placement());
        Some(Save {
            present: present.parse().ok()?,
            before: match before {
                "-" => None,
                _ => Some(placement(before)?),
            },
            after: placement(after)?,
        })
    }

    pub fn write(self, text: &mut Vec<u8>) -> io::Result<()> {
        let placement = |placement: Placement| write_placement(&placement.into());
        let before = self.before.map_or("-".into(), placement);
        let after = placement(self.after);
        write_line(text, |line| {
            write!(line, "save\t{}\t{before}\t{after}", self.present)
        })
    }
}

pub fn read_numbered(number: usize, fields: &str) -> Option<NumberedStep> {
    let step = read_step(fields)?;
    Some(NumberedStep { number, step })
}

pub fn write_numbered(text: &mut Vec<u8>, numbered: &NumberedStep) -> io::Result<()> {
    write_line(text, |line| {
        line.extend(itoa::Buffer::new().format(numbered.number).as_bytes());
        line.push(b'\t');
        write_step(line, &numbered.step)
    })
}

fn write_line(
    text: &mut Vec<u8>,
    content: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> io::Result<()> {
    let start = text.len();
    content(text)?;
    let checksum = crc32fast::hash(&text[start..]);
    // `write!`, here and for a step's number, took a sixth of the time of a long script.
    let digit = |place: u32| b"0123456789abcdef"[(checksum >> (4 * place)) as usize % 16];
    text.push(b'\t');
    text.extend((0..8).rev().map(digit));
    text.push(b'\n');
    Ok(())
}
