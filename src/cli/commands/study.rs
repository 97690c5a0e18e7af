//! Studying a position with the solver or an engine.

use std::num::NonZeroUsize;

use super::Subject;
use crate::cli::answers::{EngineLines, Keys};
use crate::cli::engines::Engines;
use crate::cli::error::{CliError, Exit, JsonMove, Result};
use crate::cli::grammar::EngineOptions;
use crate::cli::parse::MoveList;
use crate::cli::progress::ProgressMeter;
use crate::error::ErrorKind;
use crate::fields::Findings;
use crate::game::Notice;
use crate::notation::{Letters, split_pawn_moves};
use crate::rules::{Mode, Move, Position};
use crate::solve::{self, Key, Verdict};
use crate::warning::Warning;

impl Subject<'_> {
    pub fn solve(self, depth: u8, answer: &[String], letters: Letters) -> Result<Exit> {
        self.noting_the_turn();
        let position = self.game.position();
        let progress = ProgressMeter::new(
            "{msg} {wide_bar} {pos} of {len} first moves",
            None,
            self.console,
        );
        let watch = |at: solve::Progress| {
            progress.bar.set_length(at.total as u64);
            progress.bar.set_message(format!("mate in {}", at.depth));
            progress.advance_to(at.done as u64);
        };
        let mut warnings = Vec::new();
        let keys = if answer.is_empty() {
            let keys = position.solve_with_progress(depth, watch)?;
            self.console
                .keep_findings(|| Findings::of_keys(position, &keys));
            keys
        } else {
            let line = MoveList::read_answer(answer, letters)?;
            vec![check_answer(position, &line, depth, &mut warnings, watch)?]
        };
        drop(progress);
        for warning in warnings {
            self.console.announce(&Notice::Warning(warning));
        }
        if keys.is_empty() {
            let message = format!("{} cannot force mate in {depth}", position.side());
            return Err(CliError::new(ErrorKind::NoMate, message));
        }
        self.console.answer(&Keys::of(position, &keys))
    }

    pub fn analyse(
        self,
        lines: NonZeroUsize,
        options: &EngineOptions,
        engines: &mut Engines,
    ) -> Result<Exit> {
        let position = self.playable()?;
        let lines = engines.get(options)?.analyse(self.game, lines)?;
        if let Some(first) = lines.first() {
            self.console
                .keep_findings(|| Findings::of_analysis(position, first));
        }
        self.console.answer(&EngineLines::of(position, &lines))
    }

    pub fn hint(self, options: &EngineOptions, engines: &mut Engines) -> Result<Exit> {
        let position = self.playable()?;
        let mv = engines.get(options)?.best_move(self.game)?;
        self.console
            .keep_findings(|| Findings::of_line(position, &[mv]));
        self.console.answer(&JsonMove::new(position, mv))
    }

    /// The position, if moves can be made in it. One in which a player resigned can still be
    /// studied.
    fn playable(&self) -> Result<&Position> {
        let position = self.game.position();
        position.require_playable(Mode::Strict)?;
        self.noting_the_turn();
        Ok(position)
    }
}

/// The key of a line in which every move of the mating side keeps the mate within `depth`.
fn check_answer(
    problem: &Position,
    line: &MoveList,
    depth: u8,
    warnings: &mut Vec<Warning>,
    mut watch: impl FnMut(solve::Progress),
) -> Result<Key> {
    let mut position = problem.settled_for(problem.side()).into_owned();
    let mut keys = Vec::new();
    for input in split_pawn_moves(&line.inputs, &position, Mode::Strict).iter() {
        position.require_playable(Mode::Strict)?;
        let mv = input.resolve(&position, Mode::Strict)?;
        if position.side() == problem.side() {
            let moves_left = depth.saturating_sub(keys.len() as u8);
            match position.check_key_with_progress(mv, moves_left, &mut watch)? {
                Verdict::Mates(key) => keys.push(key),
                Verdict::Fails { defence } => {
                    return Err(refutation(&position, mv, moves_left, defence));
                }
            }
        }
        warnings.extend(input.claims.warnings(input.written, &position, mv));
        position.make(mv);
    }
    keys.into_iter()
        .next()
        .ok_or_else(|| CliError::usage("a move is missing"))
}

fn refutation(position: &Position, mv: Move, depth: u8, defence: Option<Move>) -> CliError {
    let after = position.after(mv);
    let defence = defence.map(|reply| JsonMove::new(&after, reply));
    let why = match (&defence, after.outcome()) {
        (Some(reply), _) => format!("the defence {} {} holds", after.move_number(), reply.san),
        (None, Some(outcome)) => format!("it ends the game: {outcome}"),
        (None, None) => "it wins nothing".into(),
    };
    let message = format!("{} does not force mate in {depth}: {why}", position.san(mv));
    let mut error = CliError::new(ErrorKind::NoMate, message);
    error.details.defence = defence;
    error
}
