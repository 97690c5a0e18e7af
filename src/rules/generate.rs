//! Listing and counting the legal moves, by walking the piece list. Nothing here allocates.

use std::ops::ControlFlow::{self, Break, Continue};

use super::geometry::{self, Attackers, Slide};
use super::make::Effect;
use super::rulebook::Capture;
use super::{Move, Position};
use crate::board::{Bitboard, Color, Piece, Role, Square};

/// Legal moves that differ only in their target, so that they can be counted without being listed.
#[derive(Clone, Copy)]
pub(super) struct MoveSet {
    pub origin: Mover,
    pub targets: Bitboard,
}

#[derive(Clone, Copy)]
pub(super) enum Mover {
    Piece {
        from: Square,
        promotion: Option<Role>,
        drop: Option<Square>,
    },
    /// Several pawns, each of which moves this far along the squares' index.
    Pawns { shift: i8 },
    /// A piece that is not on the board yet.
    InHand(Role),
}

impl MoveSet {
    pub fn plain(from: Square, targets: Bitboard) -> MoveSet {
        let origin = Mover::Piece {
            from,
            promotion: None,
            drop: None,
        };
        MoveSet { origin, targets }
    }

    pub fn moves(self) -> impl Iterator<Item = Move> {
        self.targets.map(move |to| match self.origin {
            Mover::Piece {
                from,
                promotion,
                drop,
            } => Move::Piece {
                from,
                to,
                promotion,
                drop,
            },
            Mover::Pawns { shift } => {
                let from = to.index().wrapping_add_signed((-shift).into());
                Move::plain(Square::from_index(from), to)
            }
            Mover::InHand(role) => Move::Place { role, to },
        })
    }
}

/// The checks and pins against one king.
struct Threats {
    /// The squares on which a piece blocks or captures every checker: all of them, out of check.
    evasions: Bitboard,
    /// The pieces, of either side, that alone stand between the king and a slider.
    pinned: Bitboard,
}

impl Threats {
    const NONE: Threats = Threats {
        evasions: Bitboard::ALL,
        pinned: Bitboard::EMPTY,
    };
}

/// Takes the moves as they are found, and breaks off once it has seen enough.
pub(super) trait Visitor: FnMut(MoveSet) -> ControlFlow<()> {}

impl<F: FnMut(MoveSet) -> ControlFlow<()>> Visitor for F {}

impl Position {
    /// Whether any move holds off mate or stalemate. A king's step into a hole does not.
    pub(super) fn can_move(&self) -> bool {
        let kings = self.board.role(Role::King);
        let found = self.generate(|MoveSet { origin, targets }| {
            let by_king = matches!(origin, Mover::Piece { from, .. } if kings.contains(from));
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
            self.try_each(from, pawn, Bitboard::of(to), &mut |_| Break(()))
                .is_break()
        })
    }

    /// The number of legal moves, found without listing them.
    pub(super) fn count_moves(&self) -> u64 {
        let mut moves = 0;
        let count = |set: MoveSet| moves += set.targets.len() as u64;
        self.variant().specialise(
            #[inline(always)]
            || self.each_move_set(count),
        );
        moves
    }

    /// Shows `visit` every legal move.
    #[inline(always)]
    pub(super) fn each_move_set(&self, mut visit: impl FnMut(MoveSet)) {
        let only_holes_left = || !self.variant().holes().is_empty() && !self.can_move();
        if self.state.loser.is_none() && !only_holes_left() {
            let _ = self.generate(|set| {
                if !set.targets.is_empty() {
                    visit(set);
                }
                Continue(())
            });
        }
    }

    #[inline(always)]
    fn generate(&self, mut visit: impl Visitor) -> ControlFlow<()> {
        if self.state.placing {
            return self.placements(&mut visit);
        }
        let side = self.side();

        let king = self.royal_king(side);
        let enemy = self.side_attackers(!side);
        let threats = king.map_or(Threats::NONE, |king| self.threats(king, &enemy));

        // The one shortcut: where a capture replaces its victim, an ordinary move of an unpinned
        // piece is legal if it answers any check. Every other move is tested by itself.
        let needs_test = match self.variant().rules().capture {
            Capture::Replace => threats.pinned | self.special_pawns(side),
            Capture::Shoot | Capture::PutBack => Bitboard::ALL,
        };
        let elsewhere = needs_test | king.into();
        for (from, piece) in self.board.list().non_pawns(side) {
            if !elsewhere.contains(from) {
                let targets = self.non_pawn_reach(from, piece) & threats.evasions;
                visit(MoveSet::plain(from, targets))?;
            }
        }
        let pawns = self.board.pieces(side, Role::Pawn) - needs_test;
        for moves in self.pawn_reach(side, pawns) {
            visit(MoveSet {
                origin: Mover::Pawns { shift: moves.shift },
                targets: moves.targets & threats.evasions,
            })?;
        }
        let mut safe = Bitboard::EMPTY;
        if let Some(king) = king.filter(|&king| !needs_test.contains(king)) {
            let reach = self.non_pawn_reach(king, side.piece(Role::King));
            let obstacles = self.obstacles() - Bitboard::of(king);
            for to in reach {
                if enemy.of(to, obstacles).is_empty() {
                    safe = safe.with(to);
                }
            }
            let into_holes = reach & self.variant().holes();
            visit(MoveSet::plain(king, safe | into_holes))?;
        }
        for from in needs_test & self.board.color(side) {
            if let Some(piece) = self.piece_at(from) {
                self.try_each(from, piece, Bitboard::ALL, &mut visit)?;
            }
        }
        for castle in self.castles(side) {
            if threats.evasions == Bitboard::ALL
                && self.has_room_for(castle)
                && self.attack_on_the_way(castle, &enemy, safe).is_none()
            {
                let target = self.castling_target(castle);
                visit(MoveSet::plain(castle.king, Bitboard::of(target)))?;
            }
        }
        Continue(())
    }

    fn placements(&self, visit: &mut impl Visitor) -> ControlFlow<()> {
        let targets = Bitboard::back_rank(self.side()) - self.obstacles();
        for role in Role::ALL {
            if self.in_hand(self.side()).any(|piece| piece.role == role) {
                let origin = Mover::InHand(role);
                visit(MoveSet { origin, targets })?;
            }
        }
        Continue(())
    }

    /// Tries a piece's moves onto `targets` one by one, with each drop that they allow.
    fn try_each(
        &self,
        from: Square,
        piece: Piece,
        targets: Bitboard,
        visit: &mut impl Visitor,
    ) -> ControlFlow<()> {
        for to in self.reach(from, piece) & targets {
            let effect = self.effect(piece, from, to);
            let drops = self.drop_squares(&effect);
            if drops.is_empty() {
                self.try_one(&effect, to, visit)?;
            }
            for drop in drops {
                self.try_one(&effect.with_drop(Some(drop)), to, visit)?;
            }
        }
        Continue(())
    }

    /// Visits a move, with each promotion that it allows, if it leaves the king safe.
    fn try_one(&self, effect: &Effect, to: Square, visit: &mut impl Visitor) -> ControlFlow<()> {
        let &Effect { from, drop, .. } = effect;
        let set = |promotion| MoveSet {
            origin: Mover::Piece {
                from,
                promotion,
                drop,
            },
            targets: Bitboard::of(to),
        };
        if !self.king_attackers(effect).is_empty() {
            return Continue(());
        } else if !effect.promotes() {
            return visit(set(None));
        }
        for &role in self.variant().rules().promotions {
            visit(set(Some(role)))?;
        }
        Continue(())
    }

    #[inline(always)]
    fn threats(&self, king: Square, enemy: &Attackers) -> Threats {
        let mut threats = Threats::NONE;
        for leaper in enemy.leapers(king) {
            threats.evasions = threats.evasions & Bitboard::of(leaper);
        }
        for slide in Slide::BOTH {
            for slider in enemy.sliders(king, slide) {
                let between = geometry::between(king, slider);
                let blockers = between & self.obstacles();
                if blockers.is_empty() {
                    threats.evasions = threats.evasions & between.with(slider);
                } else if !blockers.has_several() {
                    threats.pinned |= blockers;
                }
            }
        }
        threats
    }

    /// The pawns that may promote or capture en passant.
    fn special_pawns(&self, side: Color) -> Bitboard {
        let en_passant = self.state.en_passant.map_or(Bitboard::EMPTY, |square| {
            geometry::pawn_attacks(!side, square)
        });
        self.board.role(Role::Pawn) & (Bitboard::rank(side.rank(6)) | en_passant)
    }

    /// Shows `visit` every legal move that can end the game in the mover's favour, and some more.
    pub(crate) fn each_possibly_winning_move(&self, mut visit: impl FnMut(Move)) {
        let rules = self.variant().rules();
        let only_check_wins = rules.capture == Capture::Replace && !self.state.placing;
        let Some(king) = self.royal_king(!self.side()).filter(|_| only_check_wins) else {
            return self.each_move_set(|set| set.moves().for_each(&mut visit));
        };
        // A piece that alone shields the enemy king may uncover a check.
        let shields = self.threats(king, &self.side_attackers(self.side())).pinned;
        let checking = Role::ALL.map(|role| self.attacks(king, (!self.side()).piece(role)));
        let may_check = |from: Square, to: Square| {
            let Some(piece) = self.piece_at(from) else {
                return true;
            };
            // Promotion, en passant and castling bring another piece into it.
            let is_plain = match piece.role {
                Role::Pawn => {
                    !Bitboard::BACK_RANKS.contains(to) && self.state.en_passant != Some(to)
                }
                Role::King => !self.state.unmoved.contains(from),
                _ => true,
            };
            !is_plain || shields.contains(from) || checking[piece.role as usize].contains(to)
        };
        self.each_move_set(|mut set: MoveSet| {
            if let Mover::Piece { from, .. } = set.origin
                && let Some(piece) = self.piece_at(from)
                && !matches!(piece.role, Role::Pawn | Role::King)
                && !shields.contains(from)
            {
                set.targets = set.targets & checking[piece.role as usize];
            }
            for mv in set.moves() {
                if mv
                    .origin()
                    .zip(mv.target())
                    .is_none_or(|(from, to)| may_check(from, to))
                {
                    visit(mv);
                }
            }
        });
    }
}
