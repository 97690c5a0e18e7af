//! Writing a game in PGN export format.

use crate::board::Color;
use crate::game::{Game, Line, Tags};
use crate::rules::{Outcome, Reason, Variant};

const LINE_WIDTH: usize = 79;

/// The Seven Tag Roster, less the result, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The game's `line` as PGN.
pub fn export(game: &Game, line: &Line) -> String {
    let outcome = game.outcome();
    let result = outcome.map_or("*", Outcome::result);
    let mut tags = tags(game, line);
    let roster = ROSTER
        .map(|(name, unknown)| (name.to_owned(), tags.remove(name).unwrap_or(unknown.into())));

    let mut pgn = String::new();
    for (name, value) in roster
        .into_iter()
        .chain([("Result".into(), result.into())])
        .chain(tags)
    {
        pgn += &format!(
            "[{name} \"{}\"]\n",
            value.replace('\\', "\\\\").replace('"', "\\\"")
        );
    }
    let explanation = outcome
        .filter(|outcome| outcome.reason != Reason::Recorded)
        .map(|outcome| format!("{{{outcome}}}"));
    let mut width = LINE_WIDTH;
    for token in moves(line).chain(explanation).chain([result.into()]) {
        let fits = width + 1 + token.len() <= LINE_WIDTH;
        width = token.len() + if fits { width + 1 } else { 0 };
        pgn.push(if fits { ' ' } else { '\n' });
        pgn += &token;
    }
    pgn + "\n\n"
}

fn tags(game: &Game, line: &Line) -> Tags {
    // Imported tags describe the game from its first position, and no other.
    let mut tags = if line.whole {
        game.tags().clone()
    } else {
        Tags::new()
    };
    if game.outcome().is_none() {
        tags.remove("Termination");
    }
    if let Some(count) = tags.get_mut("PlyCount") {
        *count = line.moves.len().to_string();
    }
    let (start, variant) = (&line.start, line.start.variant());
    let mut set = |name: &str, value: String| tags.insert(name.into(), value);
    if variant != Variant::STANDARD {
        let (initial, rest) = variant.name().split_at(1);
        set("Variant", initial.to_uppercase() + rest);
    }
    if variant.numbered_starts().is_some() || start.fen() != variant.start().fen() {
        set("SetUp", "1".into());
        set("FEN", start.fen());
    }
    if start.moves_left() != start.turn_length() {
        set("MovesLeft", start.moves_left().to_string());
    }
    tags
}

/// Each move, with its number where it has one, so that no line ends between the two.
fn moves(line: &Line) -> impl Iterator<Item = String> {
    let mut position = line.start.clone();
    let mut last_mover = None;
    line.moves.iter().map(move |&mv| {
        let (number, san, mover) = (position.fullmoves(), position.san(mv), position.side());
        position = position.after(mv);
        match (last_mover.replace(mover), mover) {
            (None | Some(Color::Black), Color::White) => format!("{number}. {san}"),
            (None, Color::Black) => format!("{number}... {san}"),
            _ => san,
        }
    })
}
