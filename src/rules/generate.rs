//! Listing the legal moves, by walking the piece list. Nothing here allocates but `legal_moves`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::geometry::{self, Ride};
use super::variant::Capture;
use super::{Move, Position};
use crate::board::{Color, Piece, Role, Square, Squares};

/// Legal moves that differ only in their target, so that they can be counted without being listed.
#[derive(Clone, Copy)]
struct Batch {
    kind: Kind,
    targets: Squares,
}

#[derive(Clone, Copy)]
enum Kind {
    Piece { from: Square, promotion: Option<Role>, drop: Option<Square> },
    Place(Role),
}

impl Batch {
    fn plain(from: Square, targets: Squares) -> Batch {
        Batch { kind: Kind::Piece { from, promotion: None, drop: None }, targets }
    }

    fn moves(self) -> impl Iterator<Item = Move> {
        self.targets.map(move |to| match self.kind {
            Kind::Piece { from, promotion, drop } => Move::Piece { from, to, promotion, drop },
            Kind::Place(role) => Move::Place { role, to },
        })
    }
}

impl Position {
    /// The legal moves, in no particular order. White's, while the turn is open.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.each_batch(|batch| moves.extend(batch.moves()));
        moves
    }

    /// Counts the ways to play `depth` moves from here.
    ///
    /// ```
    /// assert_eq!(boardedit::Variant::STANDARD.start().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        let mut paths = 0;
        match depth {
            0 => return 1,
            1 => self.each_batch(|batch| paths += batch.targets.len() as u64),
            _ => self.each_batch(|batch| batch.moves().for_each(|mv| paths += self.after(mv).perft(depth - 1))),
        }
        paths
    }

    /// Whether any move holds off mate or stalemate. A king's step into a hole does not.
    pub(super) fn can_move(&self) -> bool {
        let kings = self.board.role(Role::King);
        let found = self.generate(|Batch { kind, targets }| {
            let by_king = matches!(kind, Kind::Piece { from, .. } if kings.contains(from));
            let counted = if by_king { targets - self.variant().holes() } else { targets };
            if counted.is_empty() { Continue(()) } else { Break(()) }
        });
        found.is_break()
    }

    pub(super) fn can_capture_en_passant(&self, to: Square) -> bool {
        let pawn = self.side().piece(Role::Pawn);
        let mut ready = geometry::pawn_attacks(!pawn.color, to) & self.board.pieces(pawn.color, pawn.role);
        ready.any(|from| self.scrutinize(from, pawn, Squares::of(to), &mut |_| Break(())).is_break())
    }

    #[inline(always)]
    fn each_batch(&self, mut visit: impl FnMut(Batch)) {
        let only_holes_left = || !self.variant().holes().is_empty() && !self.can_move();
        if self.variant_loser().is_none() && !only_holes_left() {
            let _ = self.generate(|batch| {
                visit(batch);
                Continue(())
            });
        }
    }

    #[inline(always)]
    fn generate(&self, mut visit: impl FnMut(Batch) -> ControlFlow<()>) -> ControlFlow<()> {
        let side = self.side();
        if self.state.placing {
            let targets = Squares::rank(side.rank(0)) - self.obstacles();
            let mut roles = Role::ALL.into_iter().filter(|&role| self.in_hand(side).any(|piece| piece.role == role));
            return roles.try_for_each(|role| visit(Batch { kind: Kind::Place(role), targets }));
        }
        // The one shortcut: an ordinary move of an unpinned piece cannot expose its king.
        let about_to_promote = self.board.role(Role::Pawn) & Squares::rank(side.rank(6));
        let delicate_pieces = self.guarding_king(side) | about_to_promote;
        let ordinary_captures = self.variant().rules().capture == Capture::Replace;
        let delicate_targets = Squares::from(self.state.en_passant)
            | if ordinary_captures { Squares::NONE } else { self.board.color(!side) };

        for (from, piece) in self.board.list().side(side) {
            let targets = self.reach(from, piece);
            let delicate = if delicate_pieces.contains(from) { targets } else { targets & delicate_targets };
            visit(Batch::plain(from, targets - delicate))?;
            if !delicate.is_empty() {
                self.scrutinize(from, piece, delicate, &mut visit)?;
            }
        }
        for (king, rook) in self.castlings() {
            if self.hindrance(king, rook).is_none() {
                visit(Batch::plain(king, Squares::of(self.castling_target(king, rook))))?;
            }
        }
        Continue(())
    }

    /// Tries moves one by one, with each promotion and drop that they allow.
    #[inline(never)]
    fn scrutinize(
        &self,
        from: Square,
        piece: Piece,
        targets: Squares,
        visit: &mut impl FnMut(Batch) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for to in targets {
            let mut effect = self.effect(piece, from, to);
            let mut drops = self.drop_squares(&effect);
            loop {
                effect.drop = drops.next();
                if self.king_attackers(&effect).is_empty() {
                    let kind = |promotion| Kind::Piece { from, promotion, drop: effect.drop };
                    let mut offer = |promotion| visit(Batch { kind: kind(promotion), targets: Squares::of(to) });
                    if effect.promotes() {
                        self.variant().rules().promotions.iter().try_for_each(|&role| offer(Some(role)))?;
                    } else {
                        offer(None)?;
                    }
                }
                if drops.is_empty() {
                    break;
                }
            }
        }
        Continue(())
    }

    /// The pieces whose moves could leave the king attacked: itself and the pinned ones, or all when in check.
    #[inline(always)]
    fn guarding_king(&self, side: Color) -> Squares {
        let Some(king) = self.royal_king(side) else { return Squares::NONE };
        if !self.leapers(king, !side).is_empty() {
            return Squares::ALL;
        }
        let mut guards = Squares::of(king);
        for ride in Ride::BOTH {
            for rider in ride.rays(king) & self.riders(ride, !side) {
                let shield = geometry::between(king, rider) & self.obstacles();
                if shield.is_empty() {
                    return Squares::ALL;
                } else if !shield.has_several() {
                    guards |= shield;
                }
            }
        }
        guards
    }
}
