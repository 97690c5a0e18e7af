//! A game's result, as it is written.

use crate::board::Color;
use crate::rules::{Outcome, Reason};

/// Reads `1-0`, `0-1` or `1/2-1/2` in any spelling: `0.5-0.5`, `½:½`, `1 - 0`, `+:-`, `+-`.
pub fn read_result(text: &str) -> Option<Outcome> {
    match half_points(text)? {
        (2, 0) => Some(Outcome::win(Color::White, Reason::Recorded)),
        (0, 2) => Some(Outcome::win(Color::Black, Reason::Recorded)),
        (1, 1) => Some(Outcome::draw(Reason::Recorded)),
        _ => None,
    }
}

/// Whether a word among moves ends the game: a result, also one such as `1/2-0` that PGN has no
/// form for, or the `*` of a game that has none. There `+-` is an evaluation, and `0-0` castles.
pub fn is_result(word: &str) -> bool {
    let is_other = matches!(word, "0-0" | "0–0" | "=" | "+-" | "+/-" | "-+" | "-/+");
    word == "*" || !is_other && half_points(word).is_some()
}

/// What White and Black score, in halves.
fn half_points(text: &str) -> Option<(u8, u8)> {
    let of_number = |side: &str| match side.trim() {
        "1" | "1.0" | "1,0" => Some(2),
        "1/2" | "½" | "0.5" | "0,5" | ".5" => Some(1),
        "0" | "0.0" | "0,0" => Some(0),
        _ => None,
    };
    // Signs stand for the points of a game that was not played.
    let of_sign = |side: &str| match side.trim() {
        "+" => Some(2),
        "=" => Some(1),
        "-" | "–" | "−" => Some(0),
        _ => None,
    };
    match text.trim() {
        "1/2" | "½" | "=" | "=-=" => Some((1, 1)),
        "+-" | "+/-" => Some((2, 0)),
        "-+" | "-/+" => Some((0, 2)),
        _ => match text.split_once(':') {
            Some((white, black)) => (of_number(white).zip(of_number(black)))
                .or_else(|| of_sign(white).zip(of_sign(black))),
            None => {
                let (white, black) = text.split_once(['-', '–', '—', '−', '‑'])?;
                of_number(white).zip(of_number(black))
            }
        },
    }
}
