//! Starting a game: `new` and `import`.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

use crate::board::{Board, Squares};
use crate::cli::failure::Complaint;
use crate::cli::grammar::{Import, NewGame};
use crate::cli::input;
use crate::cli::session::{Session, Source};
use crate::game::{Annotation, Game, Origin, Step, Tags};
use crate::notation::Fen;
use crate::pgn::{self, ImportOptions, Imported};
use crate::rules::{Outcome, Position, Variant};
use crate::store::Access;
use crate::text::counted;

impl Session {
    pub fn new_game(&mut self, options: NewGame) -> Result<()> {
        let position = self.start_position(&options)?;
        self.start(
            options.variant,
            vec![Step::begin(Origin::New, &position, Tags::new())],
            options.labels,
            options.force,
        )
    }

    pub fn import(&mut self, options: &Import) -> Result<()> {
        if input::is_standard(&options.source)
            && matches!(self.source, Source::Pipe | Source::Prompt)
        {
            return Err(Complaint::usage(
                "standard input is taken by the commands; import from a file",
            )
            .into());
        }
        let wanted = ImportOptions {
            game: options.game.map(NonZeroUsize::get),
            plies: options.ply,
            mode: self.mode(),
            dialect: options.dialect.dialect(),
        };
        let read = pgn::import(input::open_bytes(&options.source)?, &wanted);
        let mut imported = read.with_context(|| input::name(&options.source))?;
        let steps = steps(&mut imported);
        self.start(imported.start.variant(), steps, false, options.force)?;
        for warning in &imported.warnings {
            self.console().warn(warning);
        }
        if imported.more_games {
            self.console()
                .note("there are more games; this is the first, and --game N takes another");
        }
        Ok(())
    }

    fn start(
        &mut self,
        variant: Variant,
        steps: Vec<Step>,
        labels: bool,
        force: bool,
    ) -> Result<()> {
        if self.flags.no_history && variant != Variant::STANDARD {
            let message = format!(
                "only the history remembers that this is {variant}; leave out --no-history"
            );
            return Err(Complaint::usage(message).into());
        }
        let (report, plies) = (self.report(), steps.iter().filter_map(Step::played).count());
        let headline = if plies > 0 {
            format!("imported {}\n", counted(plies, "half-move"))
        } else {
            String::new()
        };
        let ((), game) = self.change(Access::Starting { force }, |file| {
            file.prepare_start(labels, force)?;
            file.take(steps);
            Ok(())
        })?;
        report.change(game, &headline);
        Ok(())
    }

    fn start_position(&self, options: &NewGame) -> Result<Position> {
        let variant = options.variant;
        if let Some(fields) = &options.fen {
            let fen = Fen::read(&fields.join(" "), variant)?;
            let hint = "`new --empty` and `put` set up any board, and --free lets kings be missing";
            fen.position
                .require_valid(self.mode())
                .map_err(|refusal| Complaint::of(refusal).hint(hint))?;
            fen.remark()
                .into_iter()
                .for_each(|remark| self.console().warn(remark));
            return Ok(fen.position);
        }
        match (options.number, variant.numbered_starts()) {
            _ if options.empty => Ok(Position::bare(variant, Board::empty(), Squares::NONE)),
            (None, _) => Ok(variant.start()),
            (Some(number), Some(count)) if number < count => Ok(variant.start_number(number)),
            (Some(_), Some(count)) => {
                Err(Complaint::usage(format!("--number goes from 0 to {}", count - 1)).into())
            }
            (Some(_), None) => Err(Complaint::usage(format!(
                "{variant} has one start position; leave out --number, or name a --variant"
            ))
            .into()),
        }
    }
}

fn steps(imported: &mut Imported) -> Vec<Step> {
    let mut steps = vec![Step::begin(
        Origin::Imported,
        &imported.start,
        imported.tags.clone(),
    )];
    steps.extend(imported.moves.iter().map(|it| Step::Move {
        mv: it.mv,
        offers_draw: false,
    }));
    let Some(recorded) = imported.result else {
        return steps;
    };
    let mut game = Game::blank();
    steps.iter().for_each(|step| game.take(step));
    let last = imported
        .moves
        .last()
        .map_or(&imported.preface, |it| &it.annotations)
        .last();
    let agrees = |outcome: &Outcome| outcome.winner == recorded.winner;
    let is_told = |outcome: &Outcome| last == Some(&Annotation::Comment(outcome.to_string()));
    let declared = Outcome::DECLARED.into_iter().filter(agrees).find(is_told);
    match game.position().ending() {
        Some(ending) if agrees(&ending) => {}
        Some(ending) => imported.warnings.push(format!(
            "the result {} is left out: {ending}",
            recorded.result()
        )),
        None if declared.is_none() && game.outcome().is_some_and(|it| agrees(&it)) => {}
        None => steps.push(Step::End(declared.unwrap_or(recorded))),
    }
    steps
}
