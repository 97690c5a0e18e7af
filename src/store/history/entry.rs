//! The lines of a history file. `docs/files.md` describes the format.

use std::io::{self, Write};

use super::fields::{read_step, write_step};
use crate::board::Placement;
use crate::game::Numbered;
use crate::notation::{read_placement, write_placement};

pub const MARK: &str = "done\n";

/// A line whose checksum holds. Most are passed over, so their fields are read on demand.
pub enum Entry<'a> {
    Step {
        number: usize,
        fields: &'a str,
    },
    Save {
        fields: &'a str,
    },
    /// The board file was replaced as the save before says.
    Mark,
}

/// The line that closes a record.
#[derive(Clone, Copy)]
pub struct Save {
    pub present: usize,
    /// What the board file showed before, if it held a board.
    pub before: Option<Placement>,
    pub after: Placement,
}

impl Entry<'_> {
    /// `None` for a line that is damaged.
    pub fn read(line: &[u8]) -> Option<Entry<'_>> {
        let line = str::from_utf8(line.trim_ascii_end()).ok()?;
        if line == MARK.trim_end() {
            return Some(Entry::Mark);
        }
        let (content, checksum) = line.split_at_checked(line.len().checked_sub(8)?)?;
        let content = content.strip_suffix('\t')?;
        if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(content.as_bytes())) {
            return None;
        }
        Some(match content.split_once('\t')? {
            ("save", fields) => Entry::Save { fields },
            (number, fields) => Entry::Step {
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

pub fn read_numbered(number: usize, fields: &str) -> Option<Numbered> {
    let step = read_step(fields)?;
    Some(Numbered { number, step })
}

pub fn write_numbered(text: &mut Vec<u8>, numbered: &Numbered) -> io::Result<()> {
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
    // By hand: `{:08x}` costs more than the sum.
    let digit = |place: u32| b"0123456789abcdef"[(checksum >> (4 * place)) as usize % 16];
    text.push(b'\t');
    text.extend((0..8).rev().map(digit));
    text.push(b'\n');
    Ok(())
}
