//! A handout of puzzles to print, with its key.

use super::html::{END, head, printed_sign, text};
use super::{Markup, View, svg};
use crate::game::{Game, Numbering, ScoreItem};
use crate::notation::prose;
use crate::rules::Position;

/// What comes before a handout's figures. Beside a title is a line for the pupil's name.
pub fn handout_head(title: Option<&str>) -> String {
    let Some(title) = title else {
        return head("Puzzles", "handout");
    };
    format!(
        "{}<header><h1>{}</h1><p class=\"name\">Name</p></header>\n",
        head(title, "handout titled"),
        text(title)
    )
}

/// A puzzle, turned to its side to move.
pub fn handout_figure(number: u64, position: &Position, caption: &str) -> String {
    let side = position.side();
    let view = View {
        turn: Some(side),
        ..View::after(None, position, side)
    };
    let task = match position.ending() {
        Some(outcome) => outcome.to_string(),
        None => format!("{side} to move"),
    };
    format!(
        "<figure class=\"puzzle\"><h2><b>No. {number}</b> {task}</h2>\n{}\n<figcaption>{}</figcaption></figure>\n",
        svg::inline(&view, &Markup::default()),
        text(caption)
    )
}

/// A puzzle's entry in the key: all that `game` has after `ply` half-moves, or nothing.
pub fn handout_answer(number: u64, game: &Game, ply: usize) -> String {
    let items = game.segment().items();
    let mut answer = AnswerParagraph::default();
    after_ply(&items, ply).iter().for_each(|it| answer.add(it));
    key_entry(number, &answer.html)
}

/// The entry of a puzzle that has no line of play, but only moves of which any is right.
pub fn handout_choices(number: u64, moves: &[String]) -> String {
    key_entry(number, &text(&moves.join(" or ")))
}

/// What comes after the figures. `key` is all the answers, one after the other.
pub fn handout_end(key: &str) -> String {
    if key.is_empty() {
        return END.into();
    }
    format!("<section class=\"key\"><h1>Answers</h1>\n<div>\n{key}</div></section>\n{END}")
}

fn key_entry(number: u64, html: &str) -> String {
    if html.is_empty() {
        return String::new();
    }
    format!("<p><b>No. {number}</b> {html}</p>\n")
}

/// A score without its first `ply` half-moves, and without their notes and side lines.
fn after_ply<'a, 'g>(items: &'a [ScoreItem<'g>], ply: usize) -> &'a [ScoreItem<'g>] {
    if ply == 0 {
        return items;
    }
    let mut depth = 0_usize;
    let mut main_moves = (0..items.len()).filter(|&index| {
        match items[index] {
            ScoreItem::Open => depth += 1,
            ScoreItem::Close => depth -= 1,
            _ => {}
        }
        depth == 0 && matches!(items[index], ScoreItem::Move(_))
    });
    main_moves.nth(ply).map_or(&[], |index| &items[index..])
}

/// Movetext as one paragraph, with its comments in italics.
#[derive(Default)]
struct AnswerParagraph {
    html: String,
    numbering: Numbering,
}

impl AnswerParagraph {
    fn add(&mut self, item: &ScoreItem) {
        match *item {
            ScoreItem::Move(node) => {
                let written = self.numbering.spell(node);
                self.word(&written);
            }
            ScoreItem::Mark(mark) => self.html.extend(mark.sign()),
            ScoreItem::Nag(nag) => {
                if let Some(sign) = printed_sign(nag) {
                    self.word(sign);
                }
            }
            ScoreItem::Comment(comment) => {
                let words = text(&prose(comment));
                if !words.is_empty() {
                    self.word(&format!("<em>{words}</em>"));
                    self.numbering.interrupt();
                }
            }
            ScoreItem::Open => {
                self.word("(");
                self.numbering.interrupt();
            }
            ScoreItem::Close => {
                self.html.push(')');
                self.numbering.interrupt();
            }
            ScoreItem::Present => {}
        }
    }

    fn word(&mut self, html: &str) {
        if !self.html.is_empty() && !self.html.ends_with('(') {
            self.html.push(' ');
        }
        self.html += html;
    }
}
