//! What a coach draws on a board: arrows, circled squares and a caption.

use crate::board::Square;
use crate::text::without_commands;

/// What ChessBase writes in a comment where a diagram is to be printed.
pub const DIAGRAM_SIGN: &str = "[#]";

/// What a reader is shown of a comment: its words, and nothing that asks for a drawing.
pub fn prose(comment: &str) -> String {
    without_commands(&comment.replace(DIAGRAM_SIGN, " "))
}

/// What [`Game::svg_with`](crate::Game::svg_with) draws besides the position.
///
/// ```
/// use boardedit::{Arrow, Circle, Color, Game, Markup, Tint};
///
/// let mut markup = Markup::default();
/// markup.arrows.push(Arrow { from: "d8".parse()?, to: "h4".parse()?, tint: Tint::Red });
/// markup.circles.push(Circle { square: "e1".parse()?, tint: Tint::Yellow });
/// markup.caption = Some("Black mates".into());
/// let picture = Game::from_pgn("1. f3 e5 2. g4 *")?.svg_with(Color::Black, &markup);
/// assert!(picture.contains("Black mates"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Markup {
    /// The arrows, from back to front.
    pub arrows: Vec<Arrow>,
    /// The circles, which lie behind the arrows.
    pub circles: Vec<Circle>,
    /// Plain text to set under the board.
    pub caption: Option<String>,
}

/// An arrow between two squares. One from a square to itself is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    /// The square of the tail.
    pub from: Square,
    /// The square of the head.
    pub to: Square,
    /// The arrow's colour.
    pub tint: Tint,
}

/// A ring round a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Circle {
    /// The square inside the ring.
    pub square: Square,
    /// The ring's colour.
    pub tint: Tint,
}

/// The colour of an [`Arrow`] or a [`Circle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tint {
    /// `G` in `[%cal]` and `[%csl]`.
    Green,
    /// `R` in `[%cal]` and `[%csl]`.
    Red,
    /// `Y` in `[%cal]` and `[%csl]`.
    Yellow,
    /// `B` in `[%cal]` and `[%csl]`.
    Blue,
}

impl Markup {
    /// What these comments ask for.
    pub(crate) fn of(comments: &[&str]) -> Markup {
        let mut markup = Markup::default();
        for comment in comments {
            markup.add_commands(comment);
        }
        markup
    }

    /// Adds what a comment's `[%cal Ge2e4,Rd1h5]` and `[%csl Yd5]` ask for.
    pub(crate) fn add_commands(&mut self, comment: &str) {
        let operands = |command| {
            let lists = comment.split(command).skip(1);
            let lists = lists.filter_map(|rest| Some(rest.split_once(']')?.0));
            lists.flat_map(|list| list.split(',')).map(str::trim)
        };
        self.arrows
            .extend(operands("[%cal").filter_map(Arrow::read));
        self.circles
            .extend(operands("[%csl").filter_map(Circle::read));
    }
}

impl Arrow {
    /// Reads `e2e4` or `e2-e4`, perhaps after a colour's initial.
    pub(crate) fn read(text: &str) -> Option<Arrow> {
        let (tint, squares) = Tint::split(text);
        let (from, to) = squares.split_at_checked(2)?;
        let from = Square::from_name(from)?;
        let to = Square::from_name(to.strip_prefix('-').unwrap_or(to))?;
        (from != to).then_some(Arrow { from, to, tint })
    }
}

impl Circle {
    /// Reads `d5`, perhaps after a colour's initial.
    pub(crate) fn read(text: &str) -> Option<Circle> {
        let (tint, square) = Tint::split(text);
        let square = Square::from_name(square)?;
        Some(Circle { square, tint })
    }
}

impl Tint {
    pub(crate) const ALL: [Tint; 4] = [Tint::Green, Tint::Red, Tint::Yellow, Tint::Blue];

    pub(crate) fn initial(self) -> char {
        match self {
            Tint::Green => 'G',
            Tint::Red => 'R',
            Tint::Yellow => 'Y',
            Tint::Blue => 'B',
        }
    }

    /// The colour that `text` begins with, or else green, and the rest. The `B` of `B2` is a file.
    fn split(text: &str) -> (Tint, &str) {
        let begins_with_square = matches!(text.as_bytes(), [_, b'1'..=b'8', ..]);
        let mut tints = Tint::ALL.into_iter().filter(|_| !begins_with_square);
        let named = tints.find_map(|tint| Some((tint, text.strip_prefix(tint.initial())?)));
        named.unwrap_or((Tint::Green, text))
    }
}
