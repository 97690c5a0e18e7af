//! Every field: its name, its kind, its help and its value.

use std::fmt::Write;

use super::facts::{Answer, GameFacts, PositionFacts};
use super::value::Value;
use crate::board::{Bitboard, Color, Piece, Role, Square};
use crate::engine::Evaluation;
use crate::rules::{Move, Outcome};

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub(super) kind: Kind,
    help: &'static str,
    pub(super) getter: Getter,
}

/// How a field is compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// In any letter case; or as a number or a date, where it is one.
    Text,
    /// As `Text`, but `2024.03` is never a number.
    Date,
    /// A file's own FENs or moves, in which capitals matter.
    Notation,
    Number,
    Choice(Choice),
    Fen,
    Move,
    SanLine,
    UciLine,
    /// A square's number, which may be given as a piece.
    Piece,
    Pieces,
}

/// One of a few words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Side,
    Role,
    Reason,
}

/// How far a row has to have come for a field to have its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Tags,
    Game,
    /// A position alone.
    Position,
    /// A position, and the moves from it.
    Line,
    /// The comments on a move, which only the whole game has.
    Notes,
    Answer,
}

/// The commands whose answers have fields of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Study {
    Solve,
    Analyse,
    Hint,
}

#[derive(Clone, Copy)]
pub enum Getter {
    Game(Level, for<'a> fn(&'a GameFacts<'a>) -> Option<Value<'a>>),
    Position(
        Level,
        for<'a> fn(&'a PositionFacts<'a>) -> Option<Value<'a>>,
    ),
    Square(Square),
    Count(Piece),
    /// With the commands that give it; none stands for all.
    Answer(
        &'static [Study],
        for<'a> fn(&'a Answer) -> Option<Value<'a>>,
    ),
}

const ROLE_LETTERS: [&str; 6] = ["P", "N", "B", "R", "Q", "K"];

const fn field(name: &'static str, kind: Kind, help: &'static str, getter: Getter) -> Field {
    Field {
        name,
        kind,
        help,
        getter,
    }
}

#[rustfmt::skip]
const OF_A_GAME: [Field; 13] = [
    field("game", Kind::Number, "Its number in the file, from 1",
        Getter::Game(Level::Tags, |game| Some(Value::count(game.entry.number)))),
    field("event", Kind::Text, "Its tag Event",
        Getter::Game(Level::Tags, |game| game.entry.tag("event").map(Value::Text))),
    field("date", Kind::Date, "Its tag Date",
        Getter::Game(Level::Tags, |game| game.entry.tag("date").map(Value::Text))),
    field("white", Kind::Text, "Its tag White",
        Getter::Game(Level::Tags, |game| game.entry.tag("white").map(Value::Text))),
    field("black", Kind::Text, "Its tag Black",
        Getter::Game(Level::Tags, |game| game.entry.tag("black").map(Value::Text))),
    field("score", Kind::Number, "White's points: 1, 0.5 or 0",
        Getter::Game(Level::Game, score)),
    field("plies", Kind::Number, "How many half-moves its main line has",
        Getter::Game(Level::Game, |game| Some(Value::count(game.replay().ok()?.moves.len())))),
    field("fen", Kind::Fen, "Its last position",
        Getter::Game(Level::Game, |game| Some(Value::Fen(&game.replay().ok()?.end)))),
    field("start", Kind::Fen, "Its first position",
        Getter::Game(Level::Game, |game| Some(Value::Fen(&game.replay().ok()?.start)))),
    field("moves", Kind::SanLine, "Its main line without numbers: e4 e5 Nf3",
        Getter::Game(Level::Game, |game| game.san_from(0).map(text))),
    field("uci_moves", Kind::UciLine, "Its main line in UCI: e2e4 e7e5 g1f3",
        Getter::Game(Level::Game, uci_moves)),
    field("reason", Kind::Choice(Choice::Reason), "Why it ended: checkmate, stalemate, recorded and so on",
        Getter::Game(Level::Game, |game| Some(Value::Word(game.outcome()?.reason())))),
    field("problem", Kind::Text, "Why it cannot be read",
        Getter::Game(Level::Game, |game| Some(Value::Text(game.replay().err()?.problem().into())))),
];

#[rustfmt::skip]
const OF_A_POSITION: [Field; 20] = [
    field("ply", Kind::Number, "How many half-moves lead to it",
        Getter::Position(Level::Position, |at| Some(Value::count(at.ply)))),
    field("turn", Kind::Choice(Choice::Side), "The side to move: white or black",
        Getter::Position(Level::Position, |at| Some(Value::Word(at.position.side().name())))),
    field("fen", Kind::Fen, "The position",
        Getter::Position(Level::Position, |at| Some(Value::Fen(at.position)))),
    field("epd", Kind::Fen, "The FEN's first four fields, which make two positions the same",
        Getter::Position(Level::Position, |at| Some(Value::Epd(at.position)))),
    field("pieces", Kind::Pieces, "All but the pawns, White first: KRBvKR",
        Getter::Position(Level::Position, |at| Some(Value::Pieces(at.position.board())))),
    field("men", Kind::Number, "How many pieces and pawns there are",
        Getter::Position(Level::Position, |at| Some(Value::count(at.position.board().occupied().len())))),
    field("balance", Kind::Number, "White's material less Black's, at 1, 3, 3, 5 and 9",
        Getter::Position(Level::Position, balance)),
    field("check", Kind::Number, "1 if the side to move is in check, else 0",
        Getter::Position(Level::Position, |at| Some(Value::Integer(at.position.is_check().into())))),
    field("line", Kind::SanLine, "The main line from here on",
        Getter::Position(Level::Line, |at| at.game.san_from(at.ply).map(text))),
    field("san", Kind::Move, "The move played from here: Nf3",
        Getter::Position(Level::Line, |at| at.next.map(Value::San))),
    field("uci", Kind::Move, "That move in UCI: g1f3",
        Getter::Position(Level::Line, |at| at.next.map(Value::Uci))),
    field("moved", Kind::Choice(Choice::Role), "The piece that moves: P, N, B, R, Q or K",
        Getter::Position(Level::Line, moved)),
    field("captured", Kind::Choice(Choice::Role), "The piece that is captured",
        Getter::Position(Level::Line, |at| Some(letter(at.position.victim(at.next?.mv)?.role)))),
    field("promotion", Kind::Choice(Choice::Role), "The piece that a pawn becomes",
        Getter::Position(Level::Line, |at| at.next?.mv.promotion().map(letter))),
    field("comment", Kind::Text, "The words of that move's comment",
        Getter::Position(Level::Notes, |at| at.notes().comment.as_deref().map(text))),
    field("clock", Kind::Number, "That move's [%clk], in seconds",
        Getter::Position(Level::Notes, |at| at.notes().clock.as_deref().map(Value::Decimal))),
    field("elapsed", Kind::Number, "That move's [%emt], in seconds",
        Getter::Position(Level::Notes, |at| at.notes().elapsed.as_deref().map(Value::Decimal))),
    field("eval", Kind::Text, "That move's [%eval], so of the position after it: 0.31 or #-4",
        Getter::Position(Level::Notes, |at| at.notes().eval.as_deref().map(text))),
    field("centipawns", Kind::Number, "That [%eval] in hundredths of a pawn, from White's side",
        Getter::Position(Level::Notes, |at| centipawns(noted_evaluation(at)?))),
    field("mate", Kind::Number, "That [%eval] if it is a mate; negative if Black mates",
        Getter::Position(Level::Notes, |at| mate(noted_evaluation(at)?))),
];

#[rustfmt::skip]
const OF_AN_ANSWER: [Field; 7] = [
    field("answer", Kind::Text, "What the command prints",
        Getter::Answer(&[], |answer| Some(text(&answer.text)))),
    field("problem", Kind::Text, "Why the command failed",
        Getter::Answer(&[], |answer| answer.problem.as_deref().map(text))),
    field("keys", Kind::Number, "solve: how many first moves mate",
        Getter::Answer(&[Study::Solve], |answer| answer.findings.as_ref()?.keys.map(Value::count))),
    field("best", Kind::Move, "solve, analyse, hint: the quickest or best move",
        Getter::Answer(&[Study::Solve, Study::Analyse, Study::Hint], |answer| answer.findings.as_ref()?.best().map(Value::San))),
    field("mate", Kind::Number, "solve, analyse: in how many moves; negative if Black mates",
        Getter::Answer(&[Study::Solve, Study::Analyse], |answer| mate(answer.findings.as_ref()?.evaluation?))),
    field("centipawns", Kind::Number, "analyse: the evaluation, from White's side",
        Getter::Answer(&[Study::Analyse], |answer| centipawns(answer.findings.as_ref()?.evaluation?))),
    field("pv", Kind::SanLine, "analyse: the best line",
        Getter::Answer(&[Study::Analyse], |answer| Some(Value::Text(answer.findings.as_ref()?.line_in_san().into())))),
];

/// `eval` as `positions --notes` has always printed it, which in JSON is a number unless it is a mate.
pub const RELEASED_EVAL: Field = field(
    "eval",
    Kind::Text,
    "",
    Getter::Position(Level::Notes, |at| {
        at.notes().eval.as_deref().map(Value::Decimal)
    }),
);

impl Choice {
    pub fn words(self) -> Vec<&'static str> {
        match self {
            Choice::Side => Color::BOTH.map(Color::name).into(),
            Choice::Role => ROLE_LETTERS.into(),
            Choice::Reason => Outcome::reasons(),
        }
    }
}

impl Field {
    pub fn of_a_game(name: &str) -> Option<Field> {
        OF_A_GAME.into_iter().find(|field| field.name == name)
    }

    pub fn of_a_position(name: &str) -> Option<Field> {
        let square = || {
            let square = Square::from_name(name).filter(|it| it.to_string() == name)?;
            Some(field("a8 to h1", Kind::Piece, "", Getter::Square(square)))
        };
        let count = || {
            let is_named = |it: &Piece| name.chars().eq([it.color.letter(), it.role.letter()]);
            Some(field(
                "wP to bK",
                Kind::Number,
                "",
                Getter::Count(Piece::all().find(is_named)?),
            ))
        };
        let listed = OF_A_POSITION.into_iter().find(|field| field.name == name);
        listed.or_else(square).or_else(count)
    }

    pub fn of_an_answer(name: &str) -> Option<Field> {
        OF_AN_ANSWER.into_iter().find(|field| field.name == name)
    }

    /// The names of all but the squares and the counts.
    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        OF_A_GAME
            .iter()
            .chain(&OF_A_POSITION)
            .chain(&OF_AN_ANSWER)
            .map(|field| field.name)
    }

    /// The square or the count that `name` spells in another letter case.
    pub fn square_or_count_like(name: &str) -> Option<String> {
        let squares = in_file_order().map(|square| square.to_string());
        let counts =
            Piece::all().map(|it| String::from_iter([it.color.letter(), it.role.letter()]));
        squares
            .chain(counts)
            .find(|it| it.eq_ignore_ascii_case(name))
    }

    pub fn level(&self) -> Level {
        match self.getter {
            Getter::Game(level, _) | Getter::Position(level, _) => level,
            Getter::Square(_) | Getter::Count(_) => Level::Position,
            Getter::Answer(..) => Level::Answer,
        }
    }
}

/// From a8 to h1.
pub fn in_file_order() -> impl Iterator<Item = Square> {
    (0..8).rev().flat_map(Bitboard::rank)
}

/// Every field with its help, for people.
pub fn manual() -> String {
    const FAMILIES: [(&str, &str); 2] = [
        (
            "a8 to h1",
            "What stands on a square: e4 = wP, e4 = 0. `squares` selects all",
        ),
        ("wP to bK", "How many there are of that piece"),
    ];
    let listed = |fields: &'static [Field]| fields.iter().map(|it| (it.name, it.help));
    let sections: [(&str, Vec<_>); 3] = [
        ("a game, in every row", listed(&OF_A_GAME).collect()),
        (
            "a position, in `positions`, in `each`, and inside reaches()",
            FAMILIES.into_iter().chain(listed(&OF_A_POSITION)).collect(),
        ),
        ("an answer, in `each`", listed(&OF_AN_ANSWER).collect()),
    ];
    let mut text = String::new();
    for (title, fields) in sections {
        let _ = writeln!(text, "Fields of {title}:");
        for (name, help) in fields {
            let _ = writeln!(text, "  {name:<12}{help}");
        }
        text.push('\n');
    }
    text
}

fn text(text: &str) -> Value<'_> {
    Value::Text(text.into())
}

fn letter<'a>(role: Role) -> Value<'a> {
    Value::Word(ROLE_LETTERS[role as usize])
}

/// White's points, since a spreadsheet would make a date of `1-0`.
fn score<'a>(game: &GameFacts) -> Option<Value<'a>> {
    Some(match game.result()?.winner() {
        Some(Color::White) => Value::Integer(1),
        Some(Color::Black) => Value::Integer(0),
        None => Value::Decimal("0.5"),
    })
}

fn uci_moves<'a>(game: &GameFacts) -> Option<Value<'a>> {
    let moves: Vec<String> = game
        .replay()
        .ok()?
        .moves
        .iter()
        .map(Move::to_string)
        .collect();
    Some(Value::Text(moves.join(" ").into()))
}

fn balance<'a>(at: &PositionFacts) -> Option<Value<'a>> {
    let worth = |side| -> i64 {
        let count = |role| at.position.board().pieces(side, role).len() as i64;
        Role::ALL
            .into_iter()
            .map(|role| count(role) * i64::from(role.worth()))
            .sum()
    };
    Some(Value::Integer(worth(Color::White) - worth(Color::Black)))
}

fn moved<'a>(at: &PositionFacts) -> Option<Value<'a>> {
    Some(letter(match at.next?.mv {
        Move::Place { role, .. } => role,
        mv => at.position.piece_at(mv.origin()?)?.role,
    }))
}

fn noted_evaluation(at: &PositionFacts) -> Option<Evaluation> {
    let eval = at.notes().eval.as_deref()?;
    match eval.strip_prefix('#') {
        Some(moves) => moves.parse().ok().map(Evaluation::Mate),
        None => {
            let pawns = eval.parse().ok().filter(|it: &f64| it.is_finite())?;
            Some(Evaluation::Centipawns((100.0 * pawns).round() as i32))
        }
    }
}

fn centipawns<'a>(evaluation: Evaluation) -> Option<Value<'a>> {
    match evaluation {
        Evaluation::Centipawns(centipawns) => Some(Value::Integer(centipawns.into())),
        Evaluation::Mate(_) => None,
    }
}

fn mate<'a>(evaluation: Evaluation) -> Option<Value<'a>> {
    match evaluation {
        Evaluation::Mate(moves) => Some(Value::Integer(moves.into())),
        Evaluation::Centipawns(_) => None,
    }
}
