//! A game's page to print, and what a handout shares with it. Each is one file that fetches nothing.

use std::mem;

use quick_xml::escape::partial_escape;

use super::{Markup, View, svg};
use crate::board::Color;
use crate::game::{Game, GameNode, Numbering, ROSTER, ScoreItem};
use crate::notation::{DIAGRAM_SIGN, Nag, prose};
use crate::rules::Variant;
use crate::text::one_line;

/// The NAGs that get a move a diagram: `?`, `??`, and the one that asks for nothing else.
const DIAGRAM_NAGS: [u16; 3] = [2, 4, Nag::DIAGRAM.0];
/// Deeper side lines are indented no further, so that there is room for their moves.
const DEEPEST_INDENT: usize = 6;
pub(super) const END: &str = "</body>\n</html>\n";

/// The game since its last edit, with its notes, side lines and diagrams.
pub fn game_page(game: &Game, bottom: Color) -> String {
    let segment = game.segment();
    let (root, end) = (game.root(), segment.end());
    let outcome = segment.outcome();
    let result = outcome.map(|outcome| format!("{}, {outcome}", outcome.result()));

    let mut score = Score::new(end, bottom);
    let is_usual_start = root.position().fen() == Variant::STANDARD.start().fen();
    if !is_usual_start || asks_for_diagram(root) {
        score.want_diagram(root);
    }
    segment.items().iter().for_each(|item| score.add(item));
    score.end_paragraph();
    score.draw_wanted();

    let position = end.position();
    let view = View {
        turn: position.turn().filter(|_| outcome.is_none()),
        ..View::after(end.last_move(), &position, bottom)
    };
    let caption = [Some(place(end)), result.clone()].into_iter().flatten();
    let last = figure(&view, end, &caption.collect::<Vec<_>>().join(": "));

    let title = game.players().unwrap_or_else(|| "A game of chess".into());
    let facts = [Some(occasion(game)), result].into_iter().flatten();
    let facts: String = facts.map(|it| format!("<p>{}</p>", text(&it))).collect();
    format!(
        "{}<header><h1>{}</h1>{facts}</header>\n<main>\n{}{last}</main>\n{END}",
        head(&title, "game"),
        text(&title),
        score.html
    )
}

pub(super) fn head(title: &str, class: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{}</title>
<style>
{}</style>
</head>
<body class="{class}">
{}"#,
        text(title),
        include_str!("page.css"),
        svg::definitions()
    )
}

/// A user's text, for between tags.
pub(super) fn text(words: &str) -> String {
    partial_escape(one_line(words)).into()
}

/// `Casual game · Paris · 1858`, as far as the tags tell.
fn occasion(game: &Game) -> String {
    let tags = game.tags();
    let known = ROSTER.into_iter().filter_map(|(name, unknown)| {
        let value = tags.get(name).filter(|value| *value != unknown)?;
        match name {
            "Event" | "Site" => Some(value.clone()),
            "Date" => Some(value.trim_end_matches(".??").into()),
            "Round" if value != "-" => Some(format!("round {value}")),
            _ => None,
        }
    });
    let variant = game.position().variant();
    let rules = (variant != Variant::STANDARD).then(|| variant.name().into());
    let facts: Vec<String> = known.chain(rules).filter(|it| !it.is_empty()).collect();
    facts.join(" · ")
}

fn asks_for_diagram(node: GameNode) -> bool {
    let comments = node.comments();
    let has_sign = comments.iter().any(|it| it.contains(DIAGRAM_SIGN));
    let has_nag = node.nags().iter().any(|nag| DIAGRAM_NAGS.contains(nag));
    has_sign || has_nag || Markup::of(&comments) != Markup::default()
}

/// A NAG's sign, if it has one. Few fonts have `⩲` and `⩱`.
pub(super) fn printed_sign(nag: Nag) -> Option<&'static str> {
    nag.sign().map(|sign| match sign {
        "⩲" => "+=",
        "⩱" => "=+",
        _ => sign,
    })
}

/// `After 2. g4??`.
fn place(node: GameNode) -> String {
    if node.parent().is_none() {
        return "The first position".into();
    }
    format!("After {}", node.marked_name())
}

fn figure(view: &View, node: GameNode, caption: &str) -> String {
    format!(
        "<figure>{}<figcaption>{}</figcaption></figure>\n",
        svg::inline(view, &Markup::of(&node.comments())),
        text(caption)
    )
}

/// Movetext as a book sets it: the main line in bold, and each side line a paragraph.
struct Score<'a> {
    html: String,
    paragraph: String,
    depth: usize,
    numbering: Numbering,
    /// The position to draw once all has been said about it.
    wanted: Option<GameNode<'a>>,
    /// The main line's last node, whose diagram closes the page and so is left out of the score.
    end: GameNode<'a>,
    bottom: Color,
}

impl<'a> Score<'a> {
    fn new(end: GameNode<'a>, bottom: Color) -> Score<'a> {
        Score {
            html: String::new(),
            paragraph: String::new(),
            depth: 0,
            numbering: Numbering::default(),
            wanted: None,
            end,
            bottom,
        }
    }

    fn add(&mut self, item: &ScoreItem<'a>) {
        match item {
            ScoreItem::Move(node) => self.add_move(*node),
            ScoreItem::Mark(mark) => {
                self.paragraph += &self.as_move(mark.sign().unwrap_or_default())
            }
            ScoreItem::Nag(nag) => {
                if let Some(sign) = printed_sign(*nag) {
                    self.word(&self.as_move(sign));
                }
            }
            ScoreItem::Comment(comment) => {
                let words = text(&prose(comment));
                if !words.is_empty() {
                    self.word(&words);
                    self.numbering.interrupt();
                }
            }
            ScoreItem::Open => {
                self.end_paragraph();
                self.draw_wanted();
                self.depth += 1;
                self.paragraph.push('(');
            }
            ScoreItem::Close => {
                self.close_bracket();
                self.depth -= 1;
            }
            ScoreItem::Present => {}
        }
    }

    fn add_move(&mut self, node: GameNode<'a>) {
        // Before a side line's first move, the sign asks for the position that the line leaves.
        let mut starting = node.starting_comments().into_iter();
        if starting.any(|it| it.contains(DIAGRAM_SIGN)) {
            self.wanted = node.parent();
        }
        if self.wanted.is_some() {
            self.end_paragraph();
            self.draw_wanted();
        }
        let written = self.numbering.spell(node);
        self.word(&self.as_move(&written));
        if asks_for_diagram(node) {
            self.want_diagram(node);
        }
    }

    fn as_move(&self, written: &str) -> String {
        let tag = if self.depth == 0 { "b" } else { "span" };
        format!("<{tag} class=\"move\">{written}</{tag}>")
    }

    fn word(&mut self, html: &str) {
        if !matches!(self.paragraph.as_str(), "" | "(") {
            self.paragraph.push(' ');
        }
        self.paragraph += html;
    }

    /// Where two side lines end together, both brackets go on the inner one's paragraph, after
    /// which nothing has been drawn yet.
    fn close_bracket(&mut self) {
        if self.paragraph.is_empty() {
            let paragraph_end = self.html.len() - "</p>\n".len();
            self.html.insert(paragraph_end, ')');
        } else {
            self.paragraph.push(')');
            self.end_paragraph();
        }
    }

    fn end_paragraph(&mut self) {
        self.numbering.interrupt();
        // An opening bracket waits for its first word.
        if self.paragraph == "(" {
            return;
        }
        let words = mem::take(&mut self.paragraph);
        match self.depth.min(DEEPEST_INDENT) {
            _ if words.is_empty() => {}
            0 => self.html += &format!("<p>{words}</p>\n"),
            depth => {
                self.html +=
                    &format!("<p class=\"variation\" style=\"--depth:{depth}\">{words}</p>\n");
            }
        }
    }

    fn want_diagram(&mut self, node: GameNode<'a>) {
        self.wanted = Some(node).filter(|&node| node != self.end);
    }

    fn draw_wanted(&mut self) {
        let Some(node) = self.wanted.take() else {
            return;
        };
        let position = node.position();
        let view = View::after(node.last_move(), &position, self.bottom);
        let mut caption = place(node);
        if !node.is_on_main_line() {
            caption += " (side line)";
        }
        self.html += &figure(&view, node, &caption);
    }
}
