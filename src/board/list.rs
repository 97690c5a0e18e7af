//! The piece set: a linked list in an arena.
//!
//! Links are `u8` indices, not pointers, so a whole list is copied like any
//! plain value and needs neither the heap nor `unsafe`.

use std::iter;

use super::{Color, Piece, Role, Square};

const CAPACITY: u8 = 64;

/// A handle on one node, good until that node is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(u8);

impl Link {
    pub const END: Link = Link(u8::MAX);
}

#[derive(Clone, Copy, Debug)]
struct ListNode {
    piece: Piece,
    square: Square,
    next: Link,
}

/// Where one side's two chains begin. Pawns are apart because most walks want only the other pieces.
#[derive(Clone, Copy, Debug)]
struct Heads {
    non_pawns: Link,
    pawns: Link,
}

/// Up to 64 pieces and where they stand. Two may share a square.
#[derive(Clone, Debug)]
pub struct PieceList {
    nodes: [ListNode; CAPACITY as usize],
    /// The chains of each side, by colour.
    heads: [Heads; 2],
    /// The chain of removed nodes, which are used again first.
    free: Link,
    /// Nodes from here on have never been used, so a new list has no free chain to thread.
    fresh: u8,
}

impl PieceList {
    pub const fn new() -> PieceList {
        let unused = ListNode {
            piece: Color::White.piece(Role::Pawn),
            square: Square::at(0, 0),
            next: Link(0),
        };
        PieceList {
            nodes: [unused; CAPACITY as usize],
            heads: [Heads {
                non_pawns: Link::END,
                pawns: Link::END,
            }; 2],
            free: Link::END,
            fresh: 0,
        }
    }

    /// Adds a piece, unless the list is full.
    pub fn push(&mut self, square: Square, piece: Piece) -> Option<Link> {
        let link = self.allocate()?;
        let next = std::mem::replace(head(&mut self.heads, piece), link);
        self.nodes[usize::from(link.0)] = ListNode {
            piece,
            square,
            next,
        };
        Some(link)
    }

    /// Takes a piece out of its chain. A stale link finds nothing.
    pub fn remove(&mut self, link: Link) -> Option<Piece> {
        let ListNode { piece, next, .. } = *self.node(link)?;
        let mut pointer = head(&mut self.heads, piece);
        while *pointer != link {
            let earlier = usize::from(pointer.0);
            pointer = &mut self.nodes.get_mut(earlier)?.next;
        }
        *pointer = next;
        self.nodes[usize::from(link.0)].next = std::mem::replace(&mut self.free, link);
        Some(piece)
    }

    pub fn relocate(&mut self, link: Link, square: Square) {
        if let Some(node) = self.nodes.get_mut(usize::from(link.0)) {
            node.square = square;
        }
    }

    pub fn piece(&self, link: Link) -> Option<Piece> {
        self.node(link).map(|node| node.piece)
    }

    /// Walks one side's pieces other than pawns, in no particular order.
    pub fn non_pawns(&self, color: Color) -> impl Iterator<Item = (Square, Piece)> {
        self.chain(self.heads[color as usize].non_pawns)
            .map(move |node| (node.square, color.piece(node.piece.role)))
    }

    pub fn pawns(&self, color: Color) -> impl Iterator<Item = Square> {
        self.chain(self.heads[color as usize].pawns)
            .map(|node| node.square)
    }

    pub fn side(&self, color: Color) -> impl Iterator<Item = (Square, Piece)> {
        self.non_pawns(color).chain(
            self.pawns(color)
                .map(move |square| (square, color.piece(Role::Pawn))),
        )
    }

    /// Walks every piece, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.side(Color::White).chain(self.side(Color::Black))
    }

    fn allocate(&mut self) -> Option<Link> {
        if let Some(&ListNode { next, .. }) = self.node(self.free) {
            return Some(std::mem::replace(&mut self.free, next));
        }
        (self.fresh < CAPACITY).then(|| {
            self.fresh += 1;
            Link(self.fresh - 1)
        })
    }

    /// `Link::END` lies outside the arena, so the bounds check is the end check.
    fn node(&self, link: Link) -> Option<&ListNode> {
        self.nodes.get(usize::from(link.0))
    }

    fn chain(&self, mut link: Link) -> impl Iterator<Item = &ListNode> {
        iter::from_fn(move || self.node(link).inspect(|node| link = node.next))
    }
}

fn head(heads: &mut [Heads; 2], piece: Piece) -> &mut Link {
    let heads = &mut heads[piece.color as usize];
    match piece.role {
        Role::Pawn => &mut heads.pawns,
        _ => &mut heads.non_pawns,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_like_a_vector_and_leaks_no_node() {
        let mut rng = fastrand::Rng::with_seed(1);
        let pieces: Vec<_> = Piece::all().collect();
        let (mut list, mut model) = (PieceList::new(), Vec::new());
        let mut times_full = 0;
        for _ in 0..20_000 {
            let square = Square::from_index(rng.usize(..64));
            let chosen = rng.usize(..model.len().max(1));
            match rng.u8(..5) {
                0 | 1 if !model.is_empty() => {
                    let (link, _, piece) = model.swap_remove(chosen);
                    assert_eq!(list.remove(link), Some(piece));
                    assert_eq!(list.remove(link), None);
                }
                2 if !model.is_empty() => {
                    model[chosen].1 = square;
                    list.relocate(model[chosen].0, square);
                }
                _ => {
                    let piece = pieces[rng.usize(..12)];
                    let link = list.push(square, piece);
                    assert_eq!(link.is_none(), model.len() == 64);
                    times_full += usize::from(link.is_none());
                    model.extend(link.map(|link| (link, square, piece)));
                }
            }
            let mut walked: Vec<_> = list
                .iter()
                .map(|(square, piece)| (square, piece.number()))
                .collect();
            let mut expected: Vec<_> = model
                .iter()
                .map(|&(_, square, piece)| (square, piece.number()))
                .collect();
            walked.sort();
            expected.sort();
            assert_eq!(walked, expected);
            assert_eq!(
                list.chain(list.free).count() + model.len(),
                usize::from(list.fresh)
            );
        }
        assert!(times_full > 0);
    }
}
