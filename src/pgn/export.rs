//! Writing a game in PGN export format.

use super::movetext::{Movetext, MovetextStyle};
use crate::game::{Game, ROSTER, ScoreItem, Segment, Strip, TERMINATION, Tags};
use crate::rules::{Outcome, Reason, Variant};

impl Game {
    /// The game as PGN, with its tags, notes and side lines. PGN cannot hold an edit or a move
    /// out of turn, so it starts after the last of those.
    ///
    /// ```
    /// let mut file = boardedit::BoardFile::open("samples/start.csv")?;
    /// file.play_moves("1. e4 c5!?")?;
    /// assert!(file.game().pgn().ends_with("\n1. e4 c5 $5 *\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pgn(&self) -> String {
        export(self.segment())
    }

    /// As [`Game::pgn`], with the main line alone.
    pub fn bare_pgn(&self) -> String {
        self.stripped(Strip::BARE).pgn()
    }

    /// The score as people write it, with signs for NAGs and the present marked.
    pub fn score(&self) -> String {
        let mut movetext = Movetext::new(MovetextStyle::People);
        self.segment()
            .items()
            .iter()
            .for_each(|item| movetext.add(item));
        if let Some(outcome) = self.segment().outcome() {
            movetext.word(outcome.result());
        }
        movetext.finish()
    }

    /// The main line with its numbers, on one line.
    ///
    /// ```
    /// let game = boardedit::Game::from_pgn("e2e4 {best} (d4) e7e5 *")?;
    /// assert_eq!(game.main_line_san(), "1. e4 e5");
    /// # Ok::<(), boardedit::PgnError>(())
    /// ```
    pub fn main_line_san(&self) -> String {
        let mut movetext = Movetext::new(MovetextStyle::Cell);
        for mv in self.segment().mainline() {
            movetext.add(&ScoreItem::Move(mv));
        }
        movetext.into_line()
    }
}

fn export(segment: Segment) -> String {
    let outcome = segment.outcome();
    let result = outcome.map_or("*", Outcome::result);

    let mut pgn = String::new();
    let mut tags = tags(segment);
    for (name, unknown) in ROSTER {
        pgn += &tag_pair(name, tags.remove(name).as_deref().unwrap_or(unknown));
    }
    pgn += &tag_pair("Result", result);
    pgn.extend(tags.iter().map(|(name, value)| tag_pair(name, value)));

    let mut movetext = Movetext::new(MovetextStyle::Programs);
    segment.items().iter().for_each(|item| movetext.add(item));
    // A result does not say why the game ended. An import reads this back.
    if let Some(outcome) = outcome.filter(|_| segment.explains_result())
        && needs_reason(outcome, tags.get(TERMINATION))
    {
        movetext.comment(&outcome.to_string());
    }
    movetext.word(result);
    format!("{pgn}\n{}\n", movetext.finish())
}

/// Whether there is a reason to give that the `Termination` tag does not speak against.
fn needs_reason(outcome: Outcome, termination: Option<&String>) -> bool {
    let agrees = |tag: &String| {
        let tag = tag.to_lowercase();
        tag == "normal" || outcome.reason().split('-').all(|word| tag.contains(word))
    };
    outcome.reason != Reason::Recorded && termination.is_none_or(agrees)
}

fn tags(segment: Segment) -> Tags {
    let mut tags = segment.tags();
    let start = segment.start();
    let variant = start.variant();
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

fn tag_pair(name: &str, value: &str) -> String {
    let value = value.replace(char::is_control, " ");
    let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{escaped}\"]\n")
}
