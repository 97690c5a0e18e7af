//! Judging one move, with the same three questions that the generator asks.

use super::effect::Effect;
use super::geometry::between;
use super::refusal::{Standing, Why};
use super::variant::Castling;
use super::{Mode, Move, Position, Refusal, Wing};
use crate::board::{Piece, Role, Square, Squares};

impl Position {
    /// The position after a move, or why it cannot be played.
    ///
    /// ```
    /// let start = boardedit::Variant::STANDARD.start();
    /// let e4 = start.parse_move("e4")?;
    /// assert_eq!(start.play(e4)?.play(e4).unwrap_err().code(), "no-piece");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, mv: Move) -> Result<Position, Refusal> {
        self.ready(Mode::Strict)?;
        let granted = self.for_side(self.owner(mv), Mode::Strict);
        let position = granted.as_deref().unwrap_or(self);
        Ok(position.after(position.judge(mv)?))
    }

    /// Refuses if no move at all can be made: the position is invalid, or the game is over.
    pub(crate) fn ready(&self, mode: Mode) -> Result<(), Refusal> {
        self.require_valid(mode)?;
        self.ending()
            .map_or(Ok(()), |outcome| Err(Why::GameOver(outcome).into()))
    }

    /// The move as it goes on record (a queen for an unnamed promotion, say), or why the side
    /// to move cannot make it.
    pub(crate) fn judge(&self, mv: Move) -> Result<Move, Refusal> {
        self.judge_in_turn(mv).map_err(|why| why.about(mv))
    }

    pub(crate) fn judge_castling(&self, wing: Wing) -> Result<Move, Refusal> {
        Ok(self
            .castle(wing)
            .map_err(|hindrance| Why::CannotCastle(wing, hindrance))?)
    }

    fn judge_in_turn(&self, mv: Move) -> Result<Move, Why> {
        match mv {
            Move::Piece {
                from,
                to,
                promotion,
                drop,
            } => self.judge_piece(from, to, promotion, drop),
            Move::Place { role, to } => self.judge_placement(role, to).map(|()| mv),
            Move::Pass => self
                .first_of(self.checkers(self.side()))
                .map_or(Ok(mv), |by| Err(Why::StaysInCheck(by))),
        }
    }

    fn judge_piece(
        &self,
        from: Square,
        to: Square,
        named: Option<Role>,
        drop: Option<Square>,
    ) -> Result<Move, Why> {
        let piece = self.piece_at(from).ok_or(Why::NoPiece(from))?;
        if piece.color != self.side() {
            return Err(Why::WrongTurn(self.side(), piece));
        } else if self.state.placing {
            return Err(Why::StillPlacing(self.side()));
        } else if let Some(wing) = self.castling_attempt(from, to) {
            return self.judge_kings_castling(wing, Move::plain(from, to), named, drop);
        }
        let to = self.judge_path(piece, from, to)?;
        let effect = Effect {
            drop,
            ..self.effect(piece, from, to)
        };
        let promotion = self.judge_promotion(&effect, named)?;
        self.judge_drop(&effect)?;
        self.judge_king_safety(&effect)?;
        Ok(Move::Piece {
            from,
            to,
            promotion,
            drop,
        })
    }

    fn judge_kings_castling(
        &self,
        wing: Wing,
        mv: Move,
        named: Option<Role>,
        drop: Option<Square>,
    ) -> Result<Move, Why> {
        match (self.castle(wing), named, drop) {
            (Err(hindrance), ..) => Err(Why::CannotCastle(wing, hindrance)),
            (Ok(castling), ..) if castling != mv => {
                Err(Why::CannotCastle(wing, super::castling::Hindrance::NoRight))
            }
            (_, Some(_), _) => Err(Why::NoPromotion),
            (_, _, Some(_)) => Err(Why::NothingToDrop),
            _ => Ok(mv),
        }
    }

    /// Where the piece really goes: its target, or a hole on the way there.
    fn judge_path(&self, piece: Piece, from: Square, to: Square) -> Result<Square, Why> {
        if !self.range(from, piece).contains(to) {
            let along_back_rank =
                from != to && [from, to].map(Square::rank) == [piece.color.rank(0); 2];
            let may_mean_castling = piece.role == Role::King && along_back_rank;
            let hint = may_mean_castling && self.variant().rules().castling != Castling::Never;
            return Err(Why::BadGeometry {
                piece,
                castling: hint.then(|| Wing::of(from, to)),
            });
        }
        let reach = self.reach(from, piece);
        if reach.contains(to) {
            return Ok(to);
        }
        let nearest = (between(from, to) & self.obstacles())
            .min_by_key(|square| square.index().abs_diff(from.index()));
        if let Some(obstacle) = nearest {
            return self
                .standing(obstacle)
                .map_or(Ok(obstacle), |blocker| Err(Why::Blocked(blocker)));
        }
        Err(match self.standing(to) {
            None => Why::PawnTakesNothing(to),
            Some(target) if target.piece.color == piece.color => Why::OwnPiece(target),
            Some(target) if piece.role == Role::Pawn && from.file() == to.file() => {
                Why::PawnBlocked(target)
            }
            Some(_) => Why::KingCapture,
        })
    }

    fn judge_promotion(&self, effect: &Effect, named: Option<Role>) -> Result<Option<Role>, Why> {
        let allowed = self.variant().rules().promotions;
        match (effect.promotes(), named) {
            (false, None) => Ok(None),
            (false, Some(_)) => Err(Why::NoPromotion),
            (true, None) => Ok(Some(Role::Queen)),
            (true, Some(role)) if allowed.contains(&role) => Ok(named),
            (true, Some(role)) => Err(Why::BadPromotion(role, allowed)),
        }
    }

    fn judge_drop(&self, effect: &Effect) -> Result<(), Why> {
        let allowed = self.drop_squares(effect);
        let victim = effect
            .victim
            .and_then(|square| self.piece_at(square))
            .filter(|_| !allowed.is_empty());
        match (victim, effect.drop) {
            (None, None) => Ok(()),
            (None, Some(_)) => Err(Why::NothingToDrop),
            (Some(victim), None) => Err(Why::NeedsDrop(victim, effect.from)),
            (Some(_), Some(square)) if allowed.contains(square) => Ok(()),
            (Some(victim), Some(square))
                if victim.role == Role::Pawn && Squares::BACK_RANKS.contains(square) =>
            {
                Err(Why::PawnDrop)
            }
            (Some(_), Some(square)) => Err(Why::DropOccupied(square)),
        }
    }

    fn judge_king_safety(&self, effect: &Effect) -> Result<(), Why> {
        let attackers = self.king_attackers(effect);
        let Some(square) = attackers.first() else {
            return Ok(());
        };
        let origin = if effect.drop == Some(square) {
            effect.victim
        } else {
            Some(square)
        };
        let Some(piece) = origin.and_then(|origin| self.piece_at(origin)) else {
            return Ok(());
        };
        let attacker = Standing { piece, square };
        let king = self.royal_king(effect.piece.color);
        let steps_aside = effect.landing != Some(effect.from) && effect.drop != Some(square);
        Err(match effect.landing {
            Some(landing) if king == Some(effect.from) && steps_aside => {
                Why::IntoCheck(landing, attacker)
            }
            _ if self.checkers(effect.piece.color).contains(square) => Why::StaysInCheck(attacker),
            _ if steps_aside
                && king.is_some_and(|king| between(king, square).contains(effect.from)) =>
            {
                Why::Pinned(effect.piece.role, attacker)
            }
            _ => Why::Exposes(attacker),
        })
    }

    fn judge_placement(&self, role: Role, to: Square) -> Result<(), Why> {
        let side = self.side();
        if !self.state.placing {
            Err(Why::NotPlacing)
        } else if to.rank() != side.rank(0) {
            Err(Why::OffBackRank(side))
        } else if !self.in_hand(side).any(|piece| piece.role == role) {
            Err(Why::NotInHand(side, role))
        } else {
            self.standing(to)
                .map_or(Ok(()), |occupant| Err(Why::PlaceOccupied(occupant)))
        }
    }

    pub(crate) fn standing(&self, square: Square) -> Option<Standing> {
        self.piece_at(square)
            .map(|piece| Standing { piece, square })
    }

    pub(super) fn first_of(&self, squares: Squares) -> Option<Standing> {
        self.standing(squares.first()?)
    }
}
