//! The lines of a history file, version 1. `docs/files.md` describes the format.

use std::fmt::{self, Write};

use crate::board::Placement;
use crate::game::{Origin, Step};
use crate::notation::{Fen, Written, read_placement, write_placement};
use crate::rules::{Move, Outcome, Position, Snapshot, Variant};

pub const MARK: &str = "done\n";

pub enum Entry {
    /// This step has this number, and any earlier line with that number or a higher one is void.
    Step(usize, Step),
    Save(Save),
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

impl Entry {
    /// `None` for a line that is damaged.
    pub fn read(line: &[u8]) -> Option<Entry> {
        let line = str::from_utf8(line).ok()?.trim_end();
        if line == MARK.trim_end() {
            return Some(Entry::Mark);
        }
        let (content, checksum) = line.rsplit_once('\t')?;
        if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(content.as_bytes())) {
            return None;
        }
        match *content.split('\t').collect::<Vec<_>>() {
            ["save", present, before, after] => {
                let placement = |text| Some(read_placement(text).ok()?.placement());
                let before = if before == "-" {
                    None
                } else {
                    Some(placement(before)?)
                };
                Some(Entry::Save(Save {
                    present: present.parse().ok()?,
                    before,
                    after: placement(after)?,
                }))
            }
            [number, action, ref details @ ..] => Some(Entry::Step(
                number.parse().ok()?,
                read_step(action, details)?,
            )),
            _ => None,
        }
    }
}

fn read_step(action: &str, details: &[&str]) -> Option<Step> {
    Some(match (action, details) {
        ("move", [mv]) => Step::Move {
            mv: read_move(mv)?,
            offers_draw: false,
        },
        ("move", [mv, "draw?"]) => Step::Move {
            mv: read_move(mv)?,
            offers_draw: true,
        },
        ("hand-move", [mv]) => Step::HandMove(read_move(mv)?),
        ("edit", position) => Step::Edit(Box::new(read_position(position)?.snapshot())),
        ("set-up", position) => Step::SetUp(Box::new(read_position(position)?.snapshot())),
        ("restore", [steps]) => Step::Restore(steps.parse().ok()?),
        ("resign" | "draw" | "result", &[result, reason]) => Step::End(
            Outcome::DECLARED
                .into_iter()
                .find(|outcome| (outcome.result(), outcome.reason()) == (result, reason))?,
        ),
        (_, [position @ .., tags]) => {
            let origin = Origin::ALL
                .into_iter()
                .find(|origin| origin.action() == action)?;
            Step::begin(
                origin,
                &read_position(position)?,
                serde_json::from_str(tags).ok()?,
            )
        }
        _ => return None,
    })
}

fn read_move(text: &str) -> Option<Move> {
    match Written::read(text) {
        Ok(Written::Exact(mv)) => Some(mv),
        _ => (text == Move::Pass.to_string()).then_some(Move::Pass),
    }
}

fn read_position(fields: &[&str]) -> Option<Position> {
    let &[variant, fen, turn @ ("open" | "settled"), moves_left] = fields else {
        return None;
    };
    let position = Fen::read(fen, Variant::named(variant)?).ok()?.position;
    Some(
        if turn == "open" {
            position.reopened()
        } else {
            position
        }
        .with_moves_left(moves_left.parse().ok()?),
    )
}

pub fn write_step(text: &mut String, number: usize, step: &Step) -> fmt::Result {
    write_line(text, |line| {
        write!(line, "{number}\t{}\t", step.action())?;
        match step {
            Step::Begin(beginning) => {
                write_position(line, beginning.position)?;
                write!(
                    line,
                    "\t{}",
                    serde_json::to_string(&beginning.tags).map_err(|_| fmt::Error)?
                )
            }
            Step::Move {
                mv,
                offers_draw: true,
            } => write!(line, "{mv}\tdraw?"),
            Step::Move { mv, .. } | Step::HandMove(mv) => write!(line, "{mv}"),
            Step::Edit(position) | Step::SetUp(position) => write_position(line, **position),
            Step::Restore(steps) => write!(line, "{steps}"),
            Step::End(outcome) => write!(line, "{}\t{}", outcome.result(), outcome.reason()),
        }
    })
}

pub fn write_save(
    text: &mut String,
    Save {
        present,
        before,
        after,
    }: Save,
) -> fmt::Result {
    let placement = |placement: Placement| write_placement(&placement.into());
    write_line(text, |line| {
        write!(
            line,
            "save\t{present}\t{}\t{}",
            before.map_or("-".into(), placement),
            placement(after)
        )
    })
}

fn write_position(line: &mut String, snapshot: Snapshot) -> fmt::Result {
    let position = snapshot.position();
    let turn = if !position.is_open() {
        "settled"
    } else {
        "open"
    };
    // An illegal en passant is kept, so that its refusal gives the true reason.
    let fen = position.fen_with(position.skipped_square());
    write!(
        line,
        "{}\t{fen}\t{turn}\t{}",
        position.variant(),
        position.moves_left()
    )
}

fn write_line(text: &mut String, content: impl FnOnce(&mut String) -> fmt::Result) -> fmt::Result {
    let start = text.len();
    content(text)?;
    let checksum = crc32fast::hash(&text.as_bytes()[start..]);
    writeln!(text, "\t{checksum:08x}")
}
