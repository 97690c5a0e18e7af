//! Making moves: typed ones, and an engine's.

use anyhow::Result;

use crate::cli::failure::{Complaint, Exit};
use crate::cli::grammar::EngineOptions;
use crate::cli::parse::MoveList;
use crate::cli::session::Session;
use crate::engine::{Engine, Settings};
use crate::game::{Game, Intent, Rejected};
use crate::notation::{Request, read_moves};
use crate::rules::{Mode, Move, Position, Why};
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
        let (mv, position) = (Engine::start(&options.settings())?.best_move(game)?, game.position().clone());
        self.play_chosen(mv, &position)
    }

    /// Plays a move that was chosen, without the lock, for `position`.
    pub fn play_chosen(&mut self, mv: Move, position: &Position) -> Result<()> {
        let report = self.report();
        let (played, game) = self.change(Access::Existing, |file| {
            if file.game().position() != position {
                let message = "the board changed while the engine was thinking, so its move was not played".into();
                return Err(Complaint { exit: Exit::System, code: "changed", message }.into());
            }
            Ok(file.play_all(&[Request::exact(mv)], Intent::Any, Mode::Strict).map_err(|rejected| rejected.refusal)?)
        })?;
        report.moves(game, &played);
        Ok(())
    }
}

impl EngineOptions {
    pub fn settings(&self) -> Settings {
        Settings { program: self.engine.clone(), think_ms: self.think_ms, skill: self.skill }
    }
}

fn explain(Rejected { index, refusal }: Rejected, moves: &MoveList, game: &Game, mode: Mode) -> Complaint {
    let invalid = matches!(refusal.why(), Why::Invalid(_));
    let playable_freely = game.position().require_valid(Mode::Free).is_ok();
    let mut complaint = Complaint::of(refusal);
    if moves.requests.len() > 1 {
        complaint.message += &format!(" (move {} of {}; none was played)", index + 1, moves.requests.len());
    }
    let as_san = read_moves(&format!("1. {}", moves.text));
    if invalid {
        let freely = if playable_freely { ", or move anyway with --free" } else { "" };
        complaint.hint(&format!("mend it with `put`, `remove` or `turn`{freely}"))
    } else if as_san.is_ok_and(|san| san.len() > moves.requests.len() && game.plan(&san, Intent::Any, mode).is_ok()) {
        let (number, dots) = (game.position().fullmoves(), [".", "..."][game.position().side() as usize]);
        complaint.hint(&format!("two squares mean from and to; for pawn moves write `{number}{dots} {}`", moves.text))
    } else {
        complaint
    }
}
