//! Making moves: typed ones, and an engine's.

use anyhow::Result;

use super::MEND;
use crate::board::Color;
use crate::cli::failure::{Complaint, Exit};
use crate::cli::grammar::EngineOptions;
use crate::cli::parse::MoveList;
use crate::cli::session::Session;
use crate::engine::{Engine, EngineSettings};
use crate::game::{Game, Intent, Rejected};
use crate::notation::{Request, read_moves};
use crate::rules::{Mode, Move, Position, Refusal, Why};
use crate::store::Access;

impl Session {
    pub fn play_moves(&mut self, mut moves: MoveList, intent: Intent) -> Result<()> {
        let (mode, report) = (self.mode(), self.report());
        if let Some(last) = moves.requests.last_mut() {
            last.offers_draw |= self.flags.offer_draw;
        }
        let (played, game) = self.change(Access::Existing, |file| {
            let played = file.play_all(&moves.requests, intent, mode);
            Ok(played.map_err(|rejected| explain(rejected, &moves, file.game(), mode))?)
        })?;
        report.moves(game, &played);
        Ok(())
    }

    pub fn engine_move(&mut self, options: &EngineOptions) -> Result<()> {
        let game = self.open()?.game();
        game.require_playable(Mode::Strict)?;
        let (mv, position) = (
            Engine::start(&options.settings())?.best_move(game)?,
            game.position().clone(),
        );
        self.play_chosen(mv, &position)
    }

    /// Plays a move that was chosen, without the lock, for `position`.
    pub fn play_chosen(&mut self, mv: Move, position: &Position) -> Result<()> {
        let report = self.report();
        let (played, game) = self.change(Access::Existing, |file| {
            if file.game().position() != position {
                let message =
                    "the board changed while the engine was thinking, so its move was not played"
                        .into();
                return Err(Complaint {
                    exit: Exit::System,
                    code: "changed",
                    message,
                }
                .into());
            }
            Ok(file
                .play_all(
                    &[Request::of(crate::notation::Written::Exact(mv))],
                    Intent::Any,
                    Mode::Strict,
                )
                .map_err(|rejected| rejected.refusal)?)
        })?;
        report.moves(game, &played);
        Ok(())
    }
}

impl EngineOptions {
    pub fn settings(&self) -> EngineSettings {
        EngineSettings {
            program: self.engine.clone(),
            think_time: std::time::Duration::from_millis(self.think_ms.into()),
            skill: self.skill,
        }
    }
}

fn explain(
    Rejected { index, refusal }: Rejected,
    moves: &MoveList,
    game: &Game,
    mode: Mode,
) -> Complaint {
    let hint = hint(&refusal, moves, game, mode);
    let mut complaint = Complaint::of(refusal);
    if moves.requests.len() > 1 {
        complaint.message += &format!(
            " (move {} of {}; none was played)",
            index + 1,
            moves.requests.len()
        );
    }
    match hint {
        Some(hint) => complaint.hint(&hint),
        None => complaint,
    }
}

/// What the user may have meant. It is only ever suggested, never played.
fn hint(refusal: &Refusal, moves: &MoveList, game: &Game, mode: Mode) -> Option<String> {
    let (position, side) = (game.position(), game.position().side());
    let plays = |requests: &[Request], mode| game.plan(requests, Intent::Any, mode).is_ok();
    let as_san = read_moves(&format!("1. {}", moves.text))
        .ok()
        .filter(|san| san.len() > moves.requests.len());
    Some(match *refusal.why() {
        Why::Invalid(_) if position.require_valid(Mode::Free).is_ok() => format!("{MEND}, or move anyway with --free"),
        Why::Invalid(_) => MEND.into(),
        _ if as_san.is_some_and(|san| plays(&san, mode)) => {
            let dots = if side == Color::White { "." } else { "..." };
            format!(
                "two squares mean from and to; for pawn moves write `{}{dots} {}`",
                position.fullmoves(),
                moves.text
            )
        }
        Why::OutOfRange(piece, _, square) if position.piece_at(square) == Some(piece) => {
            format!("to move the {} on {square}, write both squares as one word, as in g1f3", piece.role)
        }
        Why::OutOfRange(..) | Why::NoSuchPiece(..) if plays(&moves.requests, Mode::Free) => match position.turn() {
            Some(side) => format!("it is {side}'s move"),
            None => "while the turn is open SAN means White; give both squares, or first run `turn black`".into(),
        },
        Why::NoSuchPiece(piece, _) if position.in_hand(side).any(|held| held == piece) => {
            format!("place it first, as in {}@b{}", piece.role.letter(), side.rank(0) + 1)
        }
        _ => return None,
    })
}
