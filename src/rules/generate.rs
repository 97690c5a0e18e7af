//! Listing the legal moves, by walking the piece list. Nothing here allocates but `legal_moves`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::geometry::{self, Ride};
use super::variant::Capture;
use super::{Move, Position, Variant};
use crate::board::{Color, Piece, Role, Square, Squares};

/// Legal moves that differ only in their target, so that they can be counted without being listed.
#[derive(Clone, Copy)]
struct Batch {
    kind: Kind,
    targets: Squares,
}

#[derive(Clone, Copy)]
enum Kind {
    Piece {
        from: Square,
        promotion: Option<Role>,
        drop: Option<Square>,
    },
    /// Of several pawns, each of which moves this far along the index.
    Pawns {
        shift: i8,
    },
    Place(Role),
}

impl Batch {
    fn plain(from: Square, targets: Squares) -> Batch {
        Batch {
            kind: Kind::Piece {
                from,
                promotion: None,
                drop: None,
            },
            targets,
        }
    }

    fn moves(self) -> impl Iterator<Item = Move> {
        self.targets.map(move |to| match self.kind {
            Kind::Piece {
                from,
                promotion,
                drop,
            } => Move::Piece {
                from,
                to,
                promotion,
                drop,
            },
            Kind::Pawns { shift } => Move::plain(
                Square::from_index(to.index().wrapping_add_signed((-shift).into())),
                to,
            ),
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
            1 => return self.count_moves(),
            _ => self.each_batch(|batch| paths += self.paths_after(batch, depth - 1)),
        }
        paths
    }

    #[inline(never)]
    fn paths_after(&self, batch: Batch, depth: u8) -> u64 {
        let mut paths = 0;
        for mv in batch.moves() {
            // Not `after`, whose result would be copied a second time.
            let mut next = self.clone();
            next.make(mv);
            paths += if depth == 1 {
                next.count_moves()
            } else {
                next.perft(depth)
            };
        }
        paths
    }

    /// Both arms do the same. In the first the compiler knows the rulebook, and drops what standard chess lacks.
    #[inline(never)]
    fn count_moves(&self) -> u64 {
        #[inline(always)]
        fn count(position: &Position) -> u64 {
            let mut moves = 0;
            position.each_batch(|batch| moves += batch.targets.len() as u64);
            moves
        }
        #[inline(never)]
        fn count_by_any_rules(position: &Position) -> u64 {
            count(position)
        }
        if self.variant() == Variant::STANDARD {
            count(self)
        } else {
            count_by_any_rules(self)
        }
    }

    /// Whether any move holds off mate or stalemate. A king's step into a hole does not.
    pub(super) fn can_move(&self) -> bool {
        let kings = self.board.role(Role::King);
        let found = self.generate(|Batch { kind, targets }| {
            let by_king = matches!(kind, Kind::Piece { from, .. } if kings.contains(from));
            let counted = if by_king {
                targets - self.variant().holes()
            } else {
                targets
            };
            if counted.is_empty() {
                Continue(())
            } else {
                Break(())
            }
        });
        found.is_break()
    }

    pub(super) fn can_capture_en_passant(&self, to: Square) -> bool {
        let pawn = self.side().piece(Role::Pawn);
        let mut ready =
            geometry::pawn_attacks(!pawn.color, to) & self.board.pieces(pawn.color, pawn.role);
        ready.any(|from| {
            self.scrutinize(from, pawn, Squares::of(to), &mut |_| Break(()))
                .is_break()
        })
    }

    /// The generator is inlined into each of its users, so that counting does not pay for listing.
    #[inline(always)]
    fn each_batch(&self, mut visit: impl FnMut(Batch)) {
        let only_holes_left = || !self.variant().holes().is_empty() && !self.can_move();
        if self.state.loser.is_none() && !only_holes_left() {
            let _ = self.generate(
                #[inline(always)]
                |batch| {
                    visit(batch);
                    Continue(())
                },
            );
        }
    }

    #[inline(always)]
    fn generate(&self, mut visit: impl FnMut(Batch) -> ControlFlow<()>) -> ControlFlow<()> {
        let (side, list) = (self.side(), self.board.list());
        if self.state.placing {
            for role in Role::ALL
                .into_iter()
                .filter(|&role| self.in_hand(side).any(|piece| piece.role == role))
            {
                visit(Batch {
                    kind: Kind::Place(role),
                    targets: Squares::rank(side.rank(0)) - self.obstacles(),
                })?;
            }
            return Continue(());
        }

        // The one shortcut: an ordinary move of an unpinned piece cannot expose its king.
        let delicate = match self.variant().rules().capture {
            Capture::Replace => self.guarding_king(side) | self.delicate_pawns(side),
            Capture::Shoot | Capture::PutBack => Squares::ALL,
        };
        for (from, piece) in list
            .officers(side)
            .filter(|&(from, _)| !delicate.contains(from))
        {
            visit(Batch::plain(from, self.officer_reach(from, piece)))?;
        }
        for (shift, targets) in
            self.pawn_reach(side, list.pawns(side).collect::<Squares>() - delicate)
        {
            visit(Batch {
                kind: Kind::Pawns { shift },
                targets,
            })?;
        }

        // The king is always delicate, and is quicker to try where the compiler knows that it is one.
        let king = self.royal_king(side);
        if let Some(king) = king {
            self.scrutinize(king, side.piece(Role::King), Squares::ALL, &mut visit)?;
        }
        for standing in ((delicate & self.board.color(side)) - king.into())
            .filter_map(|from| self.standing(from))
        {
            self.scrutinize(standing.square, standing.piece, Squares::ALL, &mut visit)?;
        }
        for (king, rook) in self.castlings() {
            if self.castling_blockers(king, rook).is_empty()
                && self.castling_danger(king, rook).is_none()
            {
                visit(Batch::plain(
                    king,
                    Squares::of(self.castling_target(king, rook)),
                ))?;
            }
        }
        Continue(())
    }

    /// Tries a piece's moves onto `targets` one by one, with each promotion and drop that they allow.
    #[inline(always)]
    fn scrutinize(
        &self,
        from: Square,
        piece: Piece,
        targets: Squares,
        visit: &mut impl FnMut(Batch) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for to in self.reach(from, piece) & targets {
            let mut effect = self.effect(piece, from, to);
            let mut drops = self.drop_squares(&effect);
            loop {
                effect.drop = drops.next();
                let batch = |promotion| Batch {
                    kind: Kind::Piece {
                        from,
                        promotion,
                        drop: effect.drop,
                    },
                    targets: Squares::of(to),
                };
                match (self.king_attackers(&effect).is_empty(), effect.promotes()) {
                    (false, _) => {}
                    (true, false) => visit(batch(None))?,
                    (true, true) => {
                        for &role in self.variant().rules().promotions {
                            visit(batch(Some(role)))?;
                        }
                    }
                }
                if drops.is_empty() {
                    break;
                }
            }
        }
        Continue(())
    }

    /// The pawns that may promote or capture en passant.
    #[inline(always)]
    fn delicate_pawns(&self, side: Color) -> Squares {
        let en_passant = self.state.en_passant.map_or(Squares::NONE, |square| {
            geometry::pawn_attacks(!side, square)
        });
        self.board.role(Role::Pawn) & (Squares::rank(side.rank(6)) | en_passant)
    }

    /// The pieces whose moves could leave the king attacked: itself and the pinned ones, or all when in check.
    #[inline(always)]
    fn guarding_king(&self, side: Color) -> Squares {
        let Some(king) = self.royal_king(side) else {
            return Squares::NONE;
        };
        let army = self.variant().rules().army;
        if !army.leapers(&self.board, !side, king).is_empty() {
            return Squares::ALL;
        }
        let mut guards = Squares::of(king);
        for ride in Ride::BOTH {
            for rider in ride.rays(king) & army.riders(&self.board, !side, ride) {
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
