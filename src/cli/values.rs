//! Reading the arguments that name squares, pieces, sides, styles and variants.

use std::num::NonZeroUsize;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap_complete::Shell;

use crate::board::{Color, Piece, Square};
use crate::game::Strip;
use crate::render::{Arrow, Circle, Style};
use crate::rules::Variant;
use crate::source::TagTest;

pub fn square(text: &str) -> Result<Square, &'static str> {
    Square::from_name(text)
        .ok_or("a square is a file from a to h and a rank from 1 to 8, such as e4")
}

pub fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

pub fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    let jobs = count(text).ok().filter(|jobs| jobs.get() <= 1024);
    jobs.ok_or("use a whole number from 1 to 1024")
}

pub fn piece(text: &str) -> Result<Piece, &'static str> {
    let piece = Piece::from_name(text);
    piece.ok_or("a piece is w or b and one of P N B R Q K, such as wQ, or 1 to 6 (negative for Black); `remove` empties a square")
}

pub fn arrow(text: &str) -> Result<Arrow, &'static str> {
    Arrow::read(text)
        .ok_or("an arrow is two different squares, such as e2e4, or Re2e4 for a red one")
}

pub fn mark(text: &str) -> Result<Circle, &'static str> {
    Circle::read(text).ok_or("a mark is a square, such as c6, or Rc6 for a red one")
}

pub fn tag_test(text: &str) -> Result<TagTest, &'static str> {
    TagTest::read(text)
        .ok_or("give a tag or column and some text, as in Themes=mateIn2; --where compares numbers")
}

/// Free text may start with a hyphen, but a mistyped flag is not taken for it.
pub fn text(text: &str) -> Result<String, &'static str> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || c == '-')
    };
    match text.strip_prefix("--") {
        Some(name) if is_name(name) => Err("there is no such flag; write -- before such text"),
        _ => Ok(text.into()),
    }
}

pub fn strip() -> impl TypedValueParser<Value = Strip> {
    let parts = [
        ("notes", Strip::NOTES),
        ("marks", Strip::MARKS),
        ("lines", Strip::LINES),
        ("commands", Strip::COMMANDS),
        ("rest", Strip::REST),
    ];
    one_of(parts.map(|(name, part)| (PossibleValue::new(name), part)))
}

#[derive(Clone, Copy)]
pub enum LineChange {
    Add,
    Main,
    Up,
    Delete,
}

pub fn line_change() -> impl TypedValueParser<Value = LineChange> {
    let main = PossibleValue::new("main").help("Make the line through the present the main line");
    let delete = PossibleValue::new("delete").help("Delete the last move and all that follows it");
    let add = PossibleValue::new("add").help("Add moves from the present without playing them");
    let up = PossibleValue::new("up").help("Put this side line before the line that precedes it");
    one_of([
        (add, LineChange::Add),
        (main, LineChange::Main),
        (up, LineChange::Up),
        (delete, LineChange::Delete),
    ])
}

pub fn side() -> impl TypedValueParser<Value = Color> {
    one_of(Color::BOTH.map(|side| (PossibleValue::new(side.name()), side)))
}

/// Elvish and PowerShell are hidden, since their scripts complete nothing after FILE.
pub fn shell() -> impl TypedValueParser<Value = Shell> {
    one_of([
        (PossibleValue::new("bash"), Shell::Bash),
        (PossibleValue::new("zsh"), Shell::Zsh),
        (PossibleValue::new("fish"), Shell::Fish),
        (PossibleValue::new("elvish").hide(true), Shell::Elvish),
        (
            PossibleValue::new("powershell").hide(true),
            Shell::PowerShell,
        ),
    ])
}

pub fn style() -> impl TypedValueParser<Value = Style> {
    let styles = [
        ("grid", Style::Grid),
        ("letters", Style::Letters),
        ("unicode", Style::Unicode),
    ];
    one_of(styles.map(|(name, style)| (PossibleValue::new(name), style)))
}

pub fn variant() -> impl TypedValueParser<Value = Variant> {
    one_of(Variant::all().map(|variant| {
        (
            PossibleValue::new(variant.name()).help(variant.summary()),
            variant,
        )
    }))
}

/// A parser of named values. The names stay in the grammar, where help and completions find them,
/// and the lower layers need no clap.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (PossibleValue, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone())).try_map(move |text| {
        choices
            .iter()
            .find(|(name, _)| name.matches(&text, true))
            .map(|&(_, value)| value)
            .ok_or("not a possible value")
    })
}
