//! A name that has been bound to a field, a tag or a column.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::catalog::{Field, Getter, Kind, Level};
use super::comparison::{Comparison, Operator};
use super::facts::{Facts, GameFacts};
use super::value::Value;
use crate::board::Piece;
use crate::source::EntryText;
use crate::warning::Warning;

#[derive(Clone)]
pub struct Operand {
    pub name: String,
    pub(super) kind: Kind,
    origin: Origin,
    /// Shared by all jobs, and told of at the end.
    seen: Arc<Seen>,
}

#[derive(Clone)]
enum Origin {
    Field(Field),
    /// A field, in a table that has a column of its name.
    Hiding(Field),
    /// A tag or column, by the operand's name.
    Own,
    Column(usize),
}

/// What the rows have shown of an operand.
#[derive(Default)]
struct Seen {
    is_there: AtomicBool,
    differs_from_column: AtomicBool,
    /// The first game with a value that does not fit its test, and the warning of that.
    misfit: Mutex<Option<(usize, Warning)>>,
}

impl Operand {
    pub fn of_field(name: &str, field: Field) -> Operand {
        Operand::new(name, field.kind, Origin::Field(field))
    }

    pub fn of_column(name: &str, column: usize) -> Operand {
        Operand::new(name, Kind::Text, Origin::Column(column))
    }

    pub(super) fn hiding(name: &str, field: Field) -> Operand {
        Operand::new(name, field.kind, Origin::Hiding(field))
    }

    pub(super) fn own(name: &str, kind: Kind) -> Operand {
        Operand::new(name, kind, Origin::Own)
    }

    fn new(name: &str, kind: Kind, origin: Origin) -> Operand {
        let seen = Seen {
            is_there: (!matches!(origin, Origin::Own)).into(),
            ..Seen::default()
        };
        Operand {
            name: name.into(),
            kind,
            origin,
            seen: seen.into(),
        }
    }

    pub fn level(&self) -> Level {
        self.field().map_or(Level::Tags, |field| field.level())
    }

    /// Whether it is the field that says what is wrong with a row.
    pub fn is_problem(&self) -> bool {
        self.field().is_some_and(|field| field.name == "problem")
    }

    /// Whether it is a field that only repeats the tag of its name, as `white` does.
    pub(super) fn is_field_of_a_tag(&self) -> bool {
        self.field()
            .is_some_and(|field| field.level() == Level::Tags && field.name != "game")
    }

    /// Whether it stands for the file's own tag or column.
    pub fn is_own(&self) -> bool {
        self.field().is_none()
    }

    // Inlining this and the writing of values saves a tenth of the time of `positions`.
    #[inline(always)]
    pub fn value<'a>(&self, facts: Facts<'a>) -> Value<'a> {
        match &self.origin {
            Origin::Field(field) => value_of(field, facts).into(),
            _ => self.value_by_name(facts),
        }
    }

    fn value_by_name<'a>(&self, facts: Facts<'a>) -> Value<'a> {
        let entry = facts.game.entry;
        match &self.origin {
            Origin::Field(field) => value_of(field, facts).into(),
            Origin::Hiding(field) => {
                let value = value_of(field, facts).into();
                self.compare_with_column(&value, facts.game);
                value
            }
            Origin::Own => entry.tag(&self.name).map(Value::Text).into(),
            &Origin::Column(column) => {
                let cell = entry
                    .row
                    .map(|row| row.cell(column))
                    .filter(|it| !it.is_empty());
                cell.map(|it| Value::Text(it.into())).into()
            }
        }
    }

    /// Spares the warning that no game has such a tag.
    pub fn mark_as_there(&self) {
        self.seen.is_there.store(true, Ordering::Relaxed);
    }

    /// Whether it is a tag that no game has had so far.
    pub(super) fn is_absent(&self) -> bool {
        !self.seen.is_there.load(Ordering::Relaxed)
    }

    pub(super) fn look_for_tag(&self, entry: &EntryText) {
        if self.is_absent() && entry.tag(&self.name).is_some() {
            self.mark_as_there();
        }
    }

    /// Lets the rows tell of both as of one, as they do of `Elo` and `elo`.
    pub(super) fn share_warnings_of(&mut self, other: &Operand) {
        self.seen = Arc::clone(&other.seen);
    }

    /// Keeps the warning of the earliest game. The condition itself counts as game 0.
    pub(super) fn warn(&self, game: usize, warning: impl FnOnce() -> Warning) {
        if let Ok(mut first) = self.seen.misfit.lock()
            && first.as_ref().is_none_or(|(earlier, _)| game < *earlier)
        {
            *first = Some((game, warning()));
        }
    }

    pub(super) fn warn_of_no_number(&self, game: usize, value: &Value) {
        self.warn(game, || Warning::NoNumber {
            name: self.name.clone(),
            game,
            text: value.text().into(),
        });
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = Warning> {
        let name = || self.name.clone();
        let hides = self.seen.differs_from_column.load(Ordering::Relaxed);
        let misfit = self.seen.misfit.lock().ok().and_then(|it| it.clone());
        [
            self.is_absent().then(|| Warning::NoSuchTag(name())),
            hides.then(|| Warning::HiddenColumn(name())),
            misfit.map(|(_, warning)| warning),
        ]
        .into_iter()
        .flatten()
    }

    fn field(&self) -> Option<&Field> {
        match &self.origin {
            Origin::Field(field) | Origin::Hiding(field) => Some(field),
            Origin::Own | Origin::Column(_) => None,
        }
    }

    /// A bad game's fields are empty, which says nothing of what the column holds.
    fn compare_with_column(&self, value: &Value, game: &GameFacts) {
        let differs = &self.seen.differs_from_column;
        let is_same = || {
            let cell = game.entry.tag(&self.name).unwrap_or_default();
            let comparison =
                Comparison::read(self.kind, Operator::Equal, &cell, &game.entry.letters());
            comparison.is_ok_and(|it| matches!(it.holds(value), Ok(true))) || value.text() == cell
        };
        let is_unknown = || matches!(value, Value::Missing) && game.replay().is_err();
        if !differs.load(Ordering::Relaxed) && !is_same() && !is_unknown() {
            differs.store(true, Ordering::Relaxed);
        }
    }
}

#[inline(always)]
fn value_of<'a>(field: &Field, facts: Facts<'a>) -> Option<Value<'a>> {
    let board = || facts.position.map(|at| at.position.board());
    match field.getter {
        Getter::Game(_, get) => get(facts.game),
        Getter::Position(_, get) => get(facts.position?),
        Getter::Square(square) => Some(Value::Integer(
            board()?.piece_at(square).map_or(0, Piece::number).into(),
        )),
        Getter::Count(piece) => Some(Value::count(board()?.pieces(piece.color, piece.role).len())),
        Getter::Answer(_, get) => get(facts.answer?),
    }
}
