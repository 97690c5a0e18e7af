//! A step as the fields of its line, between tabs.

use std::fmt;
use std::io::{self, Write};
use std::iter::Peekable;
use std::str::Split;

use serde_json::Value;

use crate::game::{
    Amendment, Annotation, Beginning, Finish, GameOrigin, NodeIndex, Played, ResultChange,
    SecondMarks, Step, TagChange,
};
use crate::notation::{DRAW_OFFER, Fen, Nag, ParsedMove};
use crate::rules::{Move, Outcome, PackedPosition, Variant};

const FINISH: &str = "ends";
const ONTO: &str = "onto";
const PLACING: &str = "placing";
const AT: &str = "at";
const ONE_MARK: &str = "one-mark";

pub fn read_step(text: &str) -> Option<Step> {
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

pub fn write_step(line: &mut Vec<u8>, step: &Step) -> io::Result<()> {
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
