//! Naming a position of a game: `start`, `12...`, `back`.

use std::str::FromStr;

use super::tree::{GameTree, NodeIndex};
use super::{GameErrorKind, NodeId};
use crate::board::Color;
use crate::notation::{MoveNumber, Prefix};

/// A position in a game, seen from the present.
///
/// The present line is the path to the present, and then onward by first choices.
///
/// ```
/// use boardedit::{Color, MoveNumber, Place};
///
/// assert_eq!("12...".parse(), Ok(Place::After(MoveNumber { number: 12, side: Color::Black })));
/// assert_eq!("back".parse(), Ok(Place::Back));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// Before the first move.
    Start,
    /// The end of the present line.
    End,
    /// The end of the main line.
    Main,
    /// One move back.
    Back,
    /// One move on.
    Forward,
    /// So many moves back.
    BackBy(usize),
    /// So many moves on.
    ForwardBy(usize),
    /// After this move of the present line.
    After(MoveNumber),
    /// This node, in whichever line.
    Node(NodeId),
}

/// Text that names no [`Place`].
///
/// ```
/// assert_eq!("e4".parse::<boardedit::Place>(), Err(boardedit::NotAPlace));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use start, end, main, back, forward, 12 (after White's move) or 12... (after Black's)")]
pub struct NotAPlace;

impl FromStr for Place {
    type Err = NotAPlace;

    fn from_str(text: &str) -> Result<Place, NotAPlace> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "start" => Place::Start,
            "end" => Place::End,
            "main" => Place::Main,
            "back" => Place::Back,
            "forward" => Place::Forward,
            _ => Place::After(read_number(text).ok_or(NotAPlace)?),
        })
    }
}

fn read_number(text: &str) -> Option<MoveNumber> {
    match Prefix::split(text) {
        Some((prefix, "")) => Some(MoveNumber {
            number: prefix.number?,
            side: prefix.side,
        }),
        _ => Some(MoveNumber {
            number: text.parse().ok()?,
            side: Color::White,
        }),
    }
}

impl Place {
    pub(super) fn find(
        self,
        tree: &GameTree,
        present: NodeIndex,
    ) -> Result<NodeIndex, GameErrorKind> {
        let found = match self {
            Place::Start => Some(tree.root(present)),
            Place::End if !tree.is_on_mainline(present) => tree.onward(present).last(),
            Place::End | Place::Main => Some(tree.mainline_end(present)),
            Place::Back => tree.parent(present),
            Place::Forward => tree.children(present).next(),
            Place::BackBy(moves) => tree.backward(present).nth(moves),
            Place::ForwardBy(moves) => tree.onward(present).nth(moves),
            Place::After(number) => find_numbered(tree, present, number),
            Place::Node(id) => {
                let found = tree.find(id, tree.root(present));
                return found.ok_or(GameErrorKind::NoSuchNode);
            }
        };
        found.ok_or_else(|| {
            let end = tree.onward(present).last().unwrap_or(present);
            let mut numbers = tree.backward(end).filter_map(|index| tree.number_of(index));
            let last = numbers.next();
            let first = numbers.last().or(last);
            GameErrorKind::NoSuchPlace {
                place: self,
                range: first.zip(last),
            }
        })
    }
}

/// The move of the present line that has this number, or the last in a turn of several. The search
/// goes outward from the present, so a near move is found quickly in a long game.
fn find_numbered(tree: &GameTree, present: NodeIndex, wanted: MoveNumber) -> Option<NodeIndex> {
    let order = |number: MoveNumber| (number.number, number.side == Color::Black);
    let is_later = |&index: &NodeIndex| tree.number_of(index).map(order) > Some(order(wanted));
    let nearest = if is_later(&present) {
        tree.backward(present).find(|index| !is_later(index))
    } else {
        tree.onward(present)
            .take_while(|index| !is_later(index))
            .last()
    };
    nearest.filter(|&index| tree.number_of(index) == Some(wanted))
}
