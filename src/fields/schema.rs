//! What names mean in the rows of one listing of one file.

use std::collections::HashMap;
use std::sync::Arc;

use super::catalog::{Field, Getter, Kind, Level, Study};
use super::error::{ConditionError, Fault};
use super::operand::Operand;
use super::syntax::Name;
use super::watch::{Star, Watch};
use crate::game::ROSTER;
use crate::notation::Letters;
use crate::source::EntryText;
use crate::table::{Columns, LISTED_NAMES};

/// The tags of PGN and EPD in which capitals matter.
const NOTATION_TAGS: [&str; 3] = ["fen", "bm", "am"];

/// What a row of a listing stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    Games,
    Positions,
    /// The answers of a command, which may be one that studies the position.
    Answers(Option<Study>),
}

pub struct Schema {
    pub rows: Rows,
    pub(super) letters: Letters,
    /// `None` for PGN.
    pub(super) columns: Option<Arc<Columns>>,
    /// The PGN tags of the first game.
    pub(super) first_tags: Vec<String>,
    /// Names that the user says the file has.
    declared: Vec<String>,
    /// Names that were given where no field could stand.
    only_tags: Vec<String>,
    /// Whether `*` has been selected.
    pub(super) has_star: bool,
    bound: Vec<Operand>,
    /// Where in `bound` each is.
    places: HashMap<Meaning, usize>,
    /// No file is known yet, so any name may be its own.
    may_have_any: bool,
}

/// What a name has been bound to.
#[derive(PartialEq, Eq, Hash)]
enum Meaning {
    Field(String, Level),
    Column(usize),
    /// In lowercase.
    Tag(String),
}

impl Schema {
    /// `columns` are those of a table, and `first` is the first game.
    pub fn new(
        rows: Rows,
        columns: Option<Arc<Columns>>,
        first: Option<&EntryText>,
        letters: Letters,
    ) -> Schema {
        let first_tags = first.into_iter().flat_map(EntryText::pgn_tags);
        Schema {
            rows,
            letters,
            columns,
            first_tags: first_tags.map(|(name, _)| name.into()).collect(),
            declared: Vec::new(),
            only_tags: Vec::new(),
            has_star: false,
            bound: Vec::new(),
            places: HashMap::new(),
            may_have_any: false,
        }
    }

    /// The games of a file that is yet to be seen.
    pub(super) fn of_any_file() -> Schema {
        Schema {
            may_have_any: true,
            ..Schema::new(Rows::Games, None, None, Letters::default())
        }
    }

    /// The file's own tag or column, whether or not it seems to have one.
    pub fn declare(&mut self, name: &str) -> Operand {
        self.declared.push(name.into());
        self.tag(name)
    }

    /// The file's own tag or column, asked for where no field could stand.
    pub(super) fn tag(&mut self, name: &str) -> Operand {
        self.only_tags.push(name.into());
        self.own(name)
    }

    /// A field by its name, as a listing prints it by default.
    pub fn field(&self, name: &str) -> Option<Operand> {
        Some(Operand::of_field(name, field_in(self.rows, name)?))
    }

    /// What `{name}` stands for among the words of a command, which has no answer yet. A tag that
    /// the first game lacks has to be declared.
    pub fn bind_argument(&mut self, name: &str) -> Result<Operand, Fault> {
        match field_in(Rows::Positions, name) {
            _ if self.has_own(name) => Ok(self.own(name)),
            Some(field) => Ok(Operand::of_field(name, field)),
            None => Err(self.unknown(name)),
        }
    }

    /// The tags and columns of the file that have been named.
    pub fn own_names(&self) -> Vec<&str> {
        let own = self.bound.iter().filter(|it| it.is_own());
        own.map(|it| it.name.as_str()).collect()
    }

    pub fn into_watch(self) -> Watch {
        let star = self.has_star.then_some(match self.columns {
            Some(_) => Star::Columns,
            None => Star::Tags(self.first_tags),
        });
        Watch::new(self.bound, self.only_tags, star)
    }

    pub(super) fn bind(&mut self, name: &Name, rows: Rows) -> Result<Operand, ConditionError> {
        let text = name.text.as_str();
        let fault = match field_in(rows, text) {
            _ if name.is_braced && self.has_own(text) => return Ok(self.own(text)),
            Some(field) => return Ok(self.bind_field(text, field)),
            None if Field::of_a_position(text).is_some() => Fault::OfAPosition(text.into()),
            None if self.has_own(text) => return Ok(self.own(text)),
            None if Field::of_an_answer(text).is_some() => Fault::OfAnAnswer(text.into()),
            // A later game may have a tag that the first lacks.
            None if self.columns.is_none() || !self.first_tags.is_empty() => {
                return Ok(self.own(text));
            }
            None => self.unknown(text),
        };
        Err(fault.at(name.offset))
    }

    pub fn has_own(&self, name: &str) -> bool {
        let is_same = |known: &str| known.eq_ignore_ascii_case(name);
        let is_given = match &self.columns {
            Some(columns) => columns.index_of(name).is_some(),
            None => is_same("Result") || ROSTER.iter().any(|(known, _)| is_same(known)),
        };
        is_given
            || self.may_have_any
            || self
                .first_tags
                .iter()
                .chain(&self.declared)
                .any(|it| is_same(it))
    }

    pub(super) fn own(&mut self, name: &str) -> Operand {
        let column = self.column(name);
        let holds_games = self
            .columns
            .as_ref()
            .zip(column)
            .is_some_and(|(all, it)| all.holds_notation(it));
        let kind = if holds_games || NOTATION_TAGS.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            Kind::Notation
        } else if name.to_lowercase().ends_with("date") {
            Kind::Date
        } else {
            Kind::Text
        };
        let meaning =
            column.map_or_else(|| Meaning::Tag(name.to_ascii_lowercase()), Meaning::Column);
        let operand = self.shared(meaning, Operand::own(name, kind));
        if column.is_some() {
            operand.mark_as_there();
        }
        operand
    }

    fn bind_field(&mut self, name: &str, field: Field) -> Operand {
        let is_same_line = |column| {
            matches!(field.kind, Kind::SanLine | Kind::UciLine)
                && self.columns.as_ref().is_some_and(|it| it.is_read(column))
        };
        let operand = match self.column(name) {
            Some(column) if !is_same_line(column) => Operand::hiding(name, field),
            _ => Operand::of_field(name, field),
        };
        self.shared(Meaning::Field(name.into(), field.level()), operand)
    }

    /// All uses of one thing are warned of once, however they spell it.
    fn shared(&mut self, meaning: Meaning, mut operand: Operand) -> Operand {
        let place = *self.places.entry(meaning).or_insert(self.bound.len());
        match self.bound.get(place) {
            Some(first) => operand.share_warnings_of(first),
            None => self.bound.push(operand.clone()),
        }
        operand
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.columns.as_ref()?.index_of(name)
    }

    fn unknown(&self, name: &str) -> Fault {
        let columns = self.columns.iter().flat_map(|it| it.names());
        let own = columns.chain(&self.first_tags).filter(|it| !it.is_empty());
        Fault::Unknown {
            name: name.into(),
            own: own.take(LISTED_NAMES).cloned().collect(),
        }
    }
}

/// Of two fields with one name, an answer's wins over a position's, and that over a game's.
fn field_in(rows: Rows, name: &str) -> Option<Field> {
    let is_given = |field: &Field| match (rows, field.getter) {
        (Rows::Answers(study), Getter::Answer(givers, _)) => {
            givers.is_empty() || study.is_some_and(|it| givers.contains(&it))
        }
        _ => false,
    };
    let of_a_position = || Field::of_a_position(name).filter(|_| rows != Rows::Games);
    Field::of_an_answer(name)
        .filter(is_given)
        .or_else(of_a_position)
        .or_else(|| Field::of_a_game(name))
}
