//! Reading the arguments that name squares, pieces, sides, styles and variants.

use std::num::NonZeroUsize;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::board::{Color, Piece, Role, Square};
use crate::render::Style;
use crate::rules::Variant;

pub fn square(text: &str) -> Result<Square, &'static str> {
    Square::from_name(text)
        .ok_or("a square is a file from a to h and a rank from 1 to 8, such as e4")
}

pub fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

pub fn piece(text: &str) -> Result<Piece, &'static str> {
    let lettered = || {
        let &[color, role] = text.as_bytes() else {
            return None;
        };
        let color = Color::BOTH
            .into_iter()
            .find(|side| side.letter() == char::from(color.to_ascii_lowercase()))?;
        Some(color.piece(Role::from_letter(role.into())?))
    };
    let piece = text
        .parse()
        .ok()
        .and_then(Piece::from_number)
        .or_else(lettered);
    piece.ok_or("a piece is w or b and one of P N B R Q K, such as wQ, or 1 to 6 (negative for Black); `remove` empties a square")
}

pub fn side() -> impl TypedValueParser<Value = Color> {
    one_of(Color::BOTH.map(|side| (PossibleValue::new(side.name()), side)))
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

/// Keeps the names in the grammar, where help and completions find them, and clap out of the lower layers.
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
