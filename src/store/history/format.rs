//! The lines of a history file: its version, its steps and its saves. `docs/files.md` describes
//! them.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::iter::Peekable;
use std::str::Split;

use serde_json::Value;

use crate::board::Placement;
use crate::game::{
    Amendment, Annotation, Beginning, Finish, GameOrigin, NodeIndex, NumberedStep, Played,
    ResultChange, SecondMarks, Step, TagChange,
};
use crate::notation::{DRAW_OFFER, Fen, Nag, ParsedMove, read_placement, write_placement};
use crate::rules::{Move, Outcome, PackedPosition, Variant};
use crate::source::HISTORY_TITLE as TITLE;
use crate::store::disk::sync;
use crate::store::{FileErrorKind, HistoryError};

/// Room for the line with a byte-order mark and stray spaces.
const READ_LIMIT: usize = 64;

/// A file stays in its version until it has to hold a step that only a later one can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    One = 1,
    Two = 2,
    Three = 3,
    Four = 4,
}

/// The first line of a history.
#[derive(Clone, Copy, Debug)]
pub struct VersionLine {
    pub version: Version,
    /// Where the version's digit is in the file.
    digit: u64,
    /// Where the records start.
    pub end: u64,
}

impl VersionLine {
    /// The first line of a new file, and its text.
    pub fn new(version: Version) -> (VersionLine, String) {
        let line = format!("{TITLE}{}\n", version as u8);
        let version_line = VersionLine {
            version,
            digit: TITLE.len() as u64,
            end: line.len() as u64,
        };
        (version_line, line)
    }

    /// Reads the first line; `None` if a crash cut the file short within it.
    pub fn read(file: &File) -> Result<Option<VersionLine>, FileErrorKind> {
        let mut start = Vec::with_capacity(READ_LIMIT + 1);
        let read = file.take(READ_LIMIT as u64).read_to_end(&mut start);
        read.map_err(|error| FileErrorKind::Io("read", error))?;
        if TITLE.as_bytes().starts_with(&start) {
            return Ok(None);
        }
        let mut lines = start.split_inclusive(|&byte| byte == b'\n');
        let line = lines.next().unwrap_or_default();
        let text = String::from_utf8_lossy(line.trim_ascii_end());
        let number = text.trim_start_matches('\u{feff}').strip_prefix(TITLE);
        let version = match number.map(str::parse) {
            Some(Ok(1)) => Version::One,
            Some(Ok(2)) => Version::Two,
            Some(Ok(3)) => Version::Three,
            Some(Ok(4)) => Version::Four,
            Some(Ok(newer @ 5..)) => return Err(HistoryError::Newer(newer).into()),
            _ if is_conflict_marker(line) => {
                return Err(HistoryError::Conflict(1).into());
            }
            _ => return Err(HistoryError::Foreign.into()),
        };
        Ok(Some(VersionLine {
            version,
            digit: text.len() as u64 - 1,
            end: line.len() as u64,
        }))
    }

    /// Changes one byte of the file, which no crash can leave half done.
    pub fn rewrite(self, mut file: &File, version: Version) -> io::Result<()> {
        file.seek(SeekFrom::Start(self.digit))?;
        file.write_all(&[b'0' + version as u8])?;
        sync(file, File::sync_data)
    }
}

/// No line of a history starts as one of git's conflict markers does.
pub fn is_conflict_marker(line: &[u8]) -> bool {
    let run = &line[..line.len().min(7)];
    let is_run_of = |sign: &u8| run.iter().all(|byte| byte == sign);
    !run.is_empty() && b"<=>".iter().any(is_run_of)
}

pub const DONE_LINE: &str = "done\n";

/// A line whose checksum holds. Most are passed over, so their fields are read on demand.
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

const FINISH: &str = "ends";
const ONTO: &str = "onto";
const PLACING: &str = "placing";
const AT: &str = "at";
const ONE_MARK: &str = "one-mark";

/// The earliest version that can hold a step.
pub fn version_for(step: &Step) -> Version {
    let is_placing = |packed: &PackedPosition| packed.unpack().is_placing_after_edit();
    let is_about_copies = |it: &Annotation| matches!(it, Annotation::Copy(_) | Annotation::Onto(_));
    match step {
        Step::AddLine(movetext) if movetext.iter().any(is_about_copies) => Version::Four,
        Step::Amend(it) if it.second_marks == SecondMarks::Dropped => Version::Four,
        Step::At(_, step) => version_for(step).max(Version::Three),
        Step::Begin(it) if is_placing(&it.position) => Version::Three,
        Step::Edit(position) | Step::SetUp(position) if is_placing(position) => Version::Three,
        Step::Begin(it) if it.finish.is_none() && it.preface.is_empty() => Version::One,
        Step::Move(played, annotations) => {
            if played.onto.is_some() || annotations.contains(&Annotation::Continue) {
                Version::Three
            } else if played.mark.is_some() || !annotations.is_empty() {
                Version::Two
            } else {
                Version::One
            }
        }
        Step::Amend(it)
            if it.joins.is_some() || it.offers_draw || it.mark == Some(Amendment::NO_MARK) =>
        {
            Version::Three
        }
        Step::HandMove(_) | Step::Edit(_) | Step::SetUp(_) | Step::End(_) | Step::Restore(_) => {
            Version::One
        }
        Step::Begin(_)
        | Step::Amend(_)
        | Step::Goto(_)
        | Step::Revisit(_)
        | Step::Note(_)
        | Step::ClearNotes
        | Step::Tag(_)
        | Step::MakeMainLine
        | Step::DeleteLine => Version::Two,
        Step::Mark(_) | Step::AddLine(_) | Step::RaiseLine | Step::SetResult(_) => Version::Three,
    }
}

fn read_step(text: &str) -> Option<Step> {
    let Some((AT, located)) = text.split_once('\t') else {
        return read_plain_step(text);
    };
    let (node, step) = located.split_once('\t')?;
    let step = read_plain_step(step).filter(|step| {
        use Step::{AddLine, ClearNotes, Mark, Note, SetResult};
        matches!(
            step,
            AddLine(_) | ClearNotes | Mark(_) | Note(_) | SetResult(_)
        )
    });
    Some(Step::At(NodeIndex(node.parse().ok()?), Box::new(step?)))
}

fn read_plain_step(text: &str) -> Option<Step> {
    let mut fields = StepFields(text.split('\t').peekable());
    let step = match fields.next()? {
        "move" => {
            let played = Played {
                mv: read_move(fields.next()?)?,
                offers_draw: fields.0.next_if_eq(&DRAW_OFFER).is_some(),
                mark: fields.mark(),
                onto: fields.onto()?,
            };
            Step::Move(played, fields.annotations()?.into())
        }
        "hand-move" => Step::HandMove(read_move(fields.next()?)?),
        "edit" => Step::Edit(Box::new(fields.position()?)),
        "set-up" => Step::SetUp(Box::new(fields.position()?)),
        "resign" | "draw" | "result" => Step::End(fields.outcome(Outcome::DECLARED)?),
        "restore" => Step::Restore(fields.next()?.parse().ok()?),
        "revisit" => Step::Revisit(fields.node()?),
        "goto" => Step::Goto(fields.node()?),
        "note" => Step::Note(read_text(fields.next()?)?),
        "note-clear" => Step::ClearNotes,
        "tag" => {
            let name = read_text(fields.next()?)?;
            let value = serde_json::from_str(fields.next()?).ok()?;
            Step::Tag(Box::new(TagChange { name, value }))
        }
        "line-main" => Step::MakeMainLine,
        "line-delete" => Step::DeleteLine,
        "amend" => Step::Amend(Amendment {
            node: fields.node()?,
            mv: read_move(fields.next()?)?,
            mark: match fields.0.next_if_eq(&"$0") {
                Some(_) => Some(Amendment::NO_MARK),
                None => fields.mark(),
            },
            offers_draw: fields.0.next_if_eq(&DRAW_OFFER).is_some(),
            joins: fields.onto()?,
            second_marks: match fields.0.next_if_eq(&ONE_MARK) {
                Some(_) => SecondMarks::Dropped,
                None => SecondMarks::Kept,
            },
        }),
        "mark" => match fields.next() {
            Some(nag) => Step::Mark(Some(Nag::parse(nag)?)),
            None => Step::Mark(None),
        },
        "line-add" => Step::AddLine(fields.annotations()?.into()),
        "line-up" => Step::RaiseLine,
        "set-result" => Step::SetResult(Box::new(ResultChange {
            declared: fields.result(Outcome::DECLARED)?,
            termination: serde_json::from_str(fields.next()?).ok()?,
        })),
        action => {
            let origin = GameOrigin::ALL
                .into_iter()
                .find(|it| it.action() == action)?;
            fields.beginning(origin)?.into()
        }
    };
    fields.next().is_none().then_some(step)
}

struct StepFields<'a>(Peekable<Split<'a, char>>);

impl<'a> StepFields<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    fn node(&mut self) -> Option<NodeIndex> {
        self.next()?.parse().ok().map(NodeIndex)
    }

    fn mark(&mut self) -> Option<Nag> {
        Nag::typed(self.0.next_if(|field| field.starts_with(['!', '?']))?)
    }

    /// The node after `onto`, if the step has that field. The outer `None` is damage.
    fn onto(&mut self) -> Option<Option<NodeIndex>> {
        match self.0.next_if_eq(&ONTO) {
            Some(_) => self.node().map(Some),
            None => Some(None),
        }
    }

    /// An outcome, or `*` for none.
    fn result(&mut self, possible: impl IntoIterator<Item = Outcome>) -> Option<Option<Outcome>> {
        match self.0.next_if_eq(&"*") {
            Some(_) => Some(None),
            None => self.outcome(possible).map(Some),
        }
    }

    fn outcome(&mut self, possible: impl IntoIterator<Item = Outcome>) -> Option<Outcome> {
        let (result, reason) = (self.next()?, self.next()?);
        let is_meant = |outcome: &Outcome| outcome.result() == result && outcome.reason() == reason;
        possible.into_iter().find(is_meant)
    }

    fn position(&mut self) -> Option<PackedPosition> {
        let variant = Variant::named(self.next()?)?;
        let position = Fen::read(self.next()?, variant).ok()?.position;
        let position = match self.next()? {
            "open" => position.reopened(),
            "settled" => position,
            _ => return None,
        };
        let moves_left = self.next()?.parse().ok()?;
        let position = match self.0.next_if_eq(&PLACING) {
            Some(_) => position.still_placing(),
            None => position,
        };
        Some(position.with_moves_left(moves_left).pack())
    }

    fn beginning(&mut self, origin: GameOrigin) -> Option<Beginning> {
        let position = self.position()?;
        Some(Beginning {
            origin,
            position,
            tags: serde_json::from_str(self.next()?).ok()?,
            finish: match self.0.next_if_eq(&FINISH) {
                Some(_) => Some(self.finish(position.variant())?),
                None => None,
            },
            preface: self.annotations()?,
        })
    }

    fn finish(&mut self, variant: Variant) -> Option<Finish> {
        Some(Finish {
            plies: self.next()?.parse().ok()?,
            outcome: self.result(Outcome::all(variant))?,
        })
    }

    fn annotations(&mut self) -> Option<Vec<Annotation>> {
        self.0.by_ref().map(read_annotation).collect()
    }
}

fn read_annotation(field: &str) -> Option<Annotation> {
    Some(match field.as_bytes() {
        b"(" => Annotation::Open,
        b"(+" => Annotation::Continue,
        b")" => Annotation::Close,
        [b'$', ..] => Annotation::Nag(Nag(field[1..].parse().ok()?)),
        [b'+', ..] => Annotation::Copy(read_move(&field[1..])?),
        [b'#', ..] => Annotation::Onto(NodeIndex(field[1..].parse().ok()?)),
        [b'"', ..] => Annotation::Comment(read_text(field)?),
        _ => Annotation::Move(read_move(field)?),
    })
}

fn read_text(field: &str) -> Option<String> {
    serde_json::from_str(field).ok()
}

fn read_move(text: &str) -> Option<Move> {
    match ParsedMove::read(text) {
        Ok(ParsedMove::Exact(mv)) => Some(mv),
        _ => (text == Move::Pass.to_string()).then_some(Move::Pass),
    }
}

fn write_step(line: &mut Vec<u8>, step: &Step) -> io::Result<()> {
    let action = match step {
        Step::Revisit(_) => "revisit",
        Step::SetResult(_) => "set-result",
        Step::At(..) => AT,
        _ => step.action(),
    };
    line.extend(action.as_bytes());
    match step {
        Step::Begin(beginning) => write_beginning(line, beginning),
        Step::Move(played, annotations) => {
            line.push(b'\t');
            played.mv.write(line);
            if played.offers_draw {
                write_field(line, DRAW_OFFER)?;
            }
            write_mark(line, played.mark)?;
            write_onto(line, played.onto)?;
            write_annotations(line, annotations)
        }
        Step::HandMove(mv) => write_field(line, mv),
        Step::Edit(position) | Step::SetUp(position) => write_position(line, position),
        Step::End(outcome) => write_result(line, Some(*outcome)),
        Step::Restore(steps) => write_field(line, steps),
        Step::Revisit(node) | Step::Goto(node) => write_field(line, node.0),
        Step::Note(text) => write_field(line, Value::from(text.as_str())),
        Step::Tag(tag) => {
            let TagChange { name, value } = &**tag;
            write_field(line, Value::from(name.as_str()))?;
            write_field(line, Value::from(value.as_deref()))
        }
        Step::Amend(amendment) => {
            write_field(line, amendment.node.0)?;
            write_field(line, amendment.mv)?;
            write_mark(line, amendment.mark)?;
            if amendment.offers_draw {
                write_field(line, DRAW_OFFER)?;
            }
            write_onto(line, amendment.joins)?;
            match amendment.second_marks {
                SecondMarks::Dropped => write_field(line, ONE_MARK),
                SecondMarks::Kept => Ok(()),
            }
        }
        Step::Mark(Some(nag)) => write_field(line, nag),
        Step::AddLine(movetext) => write_annotations(line, movetext),
        Step::SetResult(change) => {
            write_result(line, change.declared)?;
            write_field(line, Value::from(change.termination.as_deref()))
        }
        Step::At(node, step) => {
            write!(line, "\t{}\t", node.0)?;
            write_step(line, step)
        }
        Step::Mark(None)
        | Step::RaiseLine
        | Step::ClearNotes
        | Step::MakeMainLine
        | Step::DeleteLine => Ok(()),
    }
}

fn write_field(line: &mut Vec<u8>, field: impl fmt::Display) -> io::Result<()> {
    write!(line, "\t{field}")
}

fn write_mark(line: &mut Vec<u8>, mark: Option<Nag>) -> io::Result<()> {
    match mark {
        Some(mark) if let Some(sign) = mark.sign() => write_field(line, sign),
        Some(mark) => write_field(line, mark),
        None => Ok(()),
    }
}

fn write_onto(line: &mut Vec<u8>, node: Option<NodeIndex>) -> io::Result<()> {
    node.map_or(Ok(()), |node| write!(line, "\t{ONTO}\t{}", node.0))
}

fn write_result(line: &mut Vec<u8>, outcome: Option<Outcome>) -> io::Result<()> {
    match outcome {
        Some(outcome) => write!(line, "\t{}\t{}", outcome.result(), outcome.reason()),
        None => write_field(line, "*"),
    }
}

fn write_position(line: &mut Vec<u8>, packed: &PackedPosition) -> io::Result<()> {
    let position = packed.unpack();
    write_field(line, position.variant())?;
    // An illegal en passant is kept, so that its refusal gives the true reason.
    write_field(line, position.fen_with(position.skipped_square()))?;
    write_field(
        line,
        if position.is_open() {
            "open"
        } else {
            "settled"
        },
    )?;
    write_field(line, position.moves_left())?;
    if position.is_placing_after_edit() {
        write_field(line, PLACING)?;
    }
    Ok(())
}

fn write_beginning(line: &mut Vec<u8>, beginning: &Beginning) -> io::Result<()> {
    write_position(line, &beginning.position)?;
    write_field(line, Value::from_iter(beginning.tags.clone()))?;
    if let Some(finish) = beginning.finish {
        write_field(line, FINISH)?;
        write_field(line, finish.plies)?;
        write_result(line, finish.outcome)?;
    }
    write_annotations(line, &beginning.preface)
}

fn write_annotations(line: &mut Vec<u8>, annotations: &[Annotation]) -> io::Result<()> {
    annotations
        .iter()
        .try_for_each(|annotation| match annotation {
            Annotation::Comment(text) => write_field(line, Value::from(text.as_str())),
            Annotation::Nag(nag) => write_field(line, nag),
            Annotation::Open => write_field(line, "("),
            Annotation::Continue => write_field(line, "(+"),
            Annotation::Move(mv) => write_field(line, mv),
            Annotation::Copy(mv) => write!(line, "\t+{mv}"),
            Annotation::Onto(node) => write!(line, "\t#{}", node.0),
            Annotation::Close => write_field(line, ")"),
        })
}
