//! What a coach draws on a board: arrows, circled squares and a caption.

use crate::board::Square;

#[derive(Default)]
pub struct Markup {
    pub arrows: Vec<Arrow>,
    pub circles: Vec<Circle>,
    pub caption: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    pub from: Square,
    pub to: Square,
    pub tint: Tint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub square: Square,
    pub tint: Tint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tint {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Markup {
    /// Adds what a comment's `[%cal Ge2e4,Rd1h5]` and `[%csl Yd5]` ask for.
    pub fn add_commands(&mut self, comment: &str) {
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
    /// `e2e4` or `e2-e4`, perhaps after a colour's initial.
    pub fn read(text: &str) -> Option<Arrow> {
        let (tint, squares) = Tint::split(text);
        let (from, to) = squares.split_at_checked(2)?;
        let from = Square::from_name(from)?;
        let to = Square::from_name(to.strip_prefix('-').unwrap_or(to))?;
        (from != to).then_some(Arrow { from, to, tint })
    }
}

impl Circle {
    /// `d5`, perhaps after a colour's initial.
    pub fn read(text: &str) -> Option<Circle> {
        let (tint, square) = Tint::split(text);
        let square = Square::from_name(square)?;
        Some(Circle { square, tint })
    }
}

impl Tint {
    /// The `B` of `B2` and the `G` of `G7` are files.
    fn split(text: &str) -> (Tint, &str) {
        let tint = match text.as_bytes() {
            [_, b'1'..=b'8', ..] => None,
            [b'G', ..] => Some(Tint::Green),
            [b'R', ..] => Some(Tint::Red),
            [b'Y', ..] => Some(Tint::Yellow),
            [b'B', ..] => Some(Tint::Blue),
            _ => None,
        };
        tint.map_or((Tint::Green, text), |tint| (tint, &text[1..]))
    }
}
