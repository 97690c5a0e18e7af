//! Writing a game in PGN export format.

use std::mem;

use super::Imported;
use super::header::STANDARD_START;
use super::movetext::{Movetext, MovetextStyle};
use crate::game::{Annotation, Game, ROSTER, ScoreItem, Segment, Strip, TERMINATION, TagSet, Tags};
use crate::rules::{Outcome, Position, Reason, Variant};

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
        for item in self.segment().items() {
            movetext.add(&item);
        }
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

impl Imported {
    /// The game as [`Game::pgn`] writes it, less the parts in `strip`. Of `self`, only the warnings
    /// are of use afterwards.
    pub fn take_pgn(&mut self, strip: Strip) -> String {
        let after_moves = self.moves.iter().flat_map(|mv| &mv.annotations);
        let mut annotations = after_moves.chain(&self.preface);
        let is_comment = |annotation: &Annotation| matches!(annotation, Annotation::Comment(_));
        if strip == Strip::BARE || strip.is_empty() && annotations.all(is_comment) {
            return self.take_main_line(strip);
        }
        let mut game = Game::blank();
        let _ = game.take_all(self.take_steps());
        game.stripped(strip).pgn()
    }

    /// Writes a game that has no side lines or marks. Building its tree would take three quarters
    /// of the time.
    fn take_main_line(&mut self, strip: Strip) -> String {
        let finish = self.take_conclusion().finish;
        let mut movetext = Movetext::new(MovetextStyle::Programs);
        let add_comments = |annotations: &[Annotation], movetext: &mut Movetext| {
            for annotation in annotations.iter().filter(|_| strip.is_empty()) {
                if let Annotation::Comment(text) = annotation {
                    movetext.comment(text);
                }
            }
        };
        add_comments(&self.preface, &mut movetext);
        let mut position = self.start.clone();
        for annotated in &self.moves {
            movetext.add_played(&mut position, annotated.mv);
            add_comments(&annotated.annotations, &mut movetext);
        }
        let tags = mem::take(&mut self.tags);
        let tags = TagSet::new(tags, Some(finish)).into_true_of(finish, position.board());
        if strip.is_empty() {
            explain(finish.outcome, &tags, &mut movetext);
        }
        assemble(tags, &self.start, movetext, finish.outcome)
    }
}

fn export(segment: Segment) -> String {
    let (tags, outcome) = (segment.tags(), segment.outcome());
    let mut movetext = Movetext::new(MovetextStyle::Programs);
    segment.items().iter().for_each(|item| movetext.add(item));
    if segment.explains_result() {
        explain(outcome, &tags, &mut movetext);
    }
    assemble(tags, &segment.start(), movetext, outcome)
}

/// Adds a comment on why the game ended, which a result does not say. An import reads it back.
fn explain(outcome: Option<Outcome>, tags: &Tags, movetext: &mut Movetext) {
    if let Some(outcome) = outcome.filter(|&it| needs_reason(it, tags.get(TERMINATION))) {
        movetext.comment(&outcome.to_string());
    }
}

fn assemble(
    mut tags: Tags,
    start: &Position,
    mut movetext: Movetext,
    outcome: Option<Outcome>,
) -> String {
    let result = outcome.map_or("*", Outcome::result);
    add_start(start, &mut tags);
    let mut pgn = String::new();
    for (name, unknown) in ROSTER {
        let value = tags.remove(name);
        write_tag(name, value.as_deref().unwrap_or(unknown), &mut pgn);
    }
    write_tag("Result", result, &mut pgn);
    for (name, value) in &tags {
        write_tag(name, value, &mut pgn);
    }
    movetext.word(result);
    pgn + "\n" + &movetext.finish() + "\n"
}

/// Whether there is a reason to give that the `Termination` tag does not speak against.
fn needs_reason(outcome: Outcome, termination: Option<&String>) -> bool {
    let agrees = |tag: &String| {
        let tag = tag.to_lowercase();
        tag == "normal" || outcome.reason().split('-').all(|word| tag.contains(word))
    };
    outcome.reason != Reason::Recorded && termination.is_none_or(agrees)
}

fn add_start(start: &Position, tags: &mut Tags) {
    let variant = start.variant();
    let mut set = |name: &str, value: String| tags.insert(name.into(), value);
    if variant != Variant::STANDARD {
        let (initial, rest) = variant.name().split_at(1);
        set("Variant", initial.to_uppercase() + rest);
    }
    let is_usual = *start == *STANDARD_START || start.fen() == variant.start().fen();
    if variant.numbered_starts().is_some() || !is_usual {
        set("SetUp", "1".into());
        set("FEN", start.fen());
    }
    if start.moves_left() != start.turn_length() {
        set("MovesLeft", start.moves_left().to_string());
    }
}

fn write_tag(name: &str, value: &str, pgn: &mut String) {
    pgn.extend(["[", name, " \""]);
    for character in value.chars() {
        pgn.extend(matches!(character, '\\' | '"').then_some('\\'));
        pgn.push(if character.is_control() {
            ' '
        } else {
            character
        });
    }
    pgn.push_str("\"]\n");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::games::import;

    #[test]
    fn a_main_line_is_written_as_its_tree_is() {
        let mut rng = fastrand::Rng::with_seed(28);
        let variants: Vec<Variant> = Variant::all().collect();
        for _ in 0..150 {
            let mut game = Game::new(&rng.choice(&variants).unwrap().start());
            let longest = rng.choice([0, 5, 60, 400]).unwrap();
            for _ in 0..longest {
                if rng.u8(..) < 30 {
                    game.note(
                        rng.choice(["calm", "[%clk 0:01:00] a longer note"])
                            .unwrap(),
                    )
                    .unwrap();
                }
                if let Some(mv) = rng.choice(game.position().legal_moves()) {
                    game.play(mv).unwrap();
                }
            }
            let _ = match rng.u8(..4) {
                0 => game.resign(game.position().side()),
                1 => game.set_result("1/2-1/2", Some("adjudication")),
                2 => game.set_tag("PlyCount", "1"),
                _ => Ok(()),
            };
            let pgn = game.pgn();
            let read = || import(pgn.as_bytes()).unwrap();
            for strip in [Strip::default(), Strip::BARE] {
                assert_eq!(
                    read().take_main_line(strip),
                    read().into_game().stripped(strip).pgn()
                );
            }
        }
    }
}
