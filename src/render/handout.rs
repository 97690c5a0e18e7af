//! A handout of puzzles to print, with its key.

use super::html::{END, head, text};
use super::{Markup, View, svg};
use crate::rules::Position;

/// What comes before a handout's figures.
pub fn handout_head() -> String {
    head("Puzzles", "handout")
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

/// A puzzle's entry in the answer key; nothing if it has no moves.
pub fn handout_answer(number: u64, moves: &str) -> String {
    if moves.is_empty() {
        return String::new();
    }
    format!("<p><b>No. {number}</b> {}</p>\n", text(moves))
}

/// What comes after the figures. `key` is all the answers, one after the other.
pub fn handout_end(key: &str) -> String {
    if key.is_empty() {
        return END.into();
    }
    format!("<section class=\"key\"><h1>Answers</h1>\n<div>\n{key}</div></section>\n{END}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handout_turns_each_board_and_keeps_the_answers_for_the_end() {
        let position = Position::from_fen("r3k3/8/8/8/8/8/5PPP/6K1 b - -").unwrap();
        let figure = handout_figure(7, &position, "<b>two</b> & more");
        assert!(figure.contains("No. 7</b> Black to move"));
        assert!(figure.contains(r##"<use href="#bR" x="740" y="740"/>"##));
        assert!(figure.contains("&lt;b&gt;two&lt;/b&gt; &amp; more"));
        assert!(handout_head().contains(r#"id="bR""#));
        assert!(handout_end(&handout_answer(7, "1... Ra1#")).contains("No. 7</b> 1... Ra1#"));
        assert!(!handout_end(&handout_answer(7, "")).contains("Answers"));
    }
}
