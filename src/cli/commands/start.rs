//! Starting a game: `new` and `import`.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

use crate::board::{Board, Squares};
use crate::cli::failure::Complaint;
use crate::cli::grammar::{Import, NewGame};
use crate::cli::input;
use crate::cli::session::{Session, Source};
use crate::game::{Origin, Step, Tags};
use crate::notation::Fen;
use crate::pgn;
use crate::rules::{Position, Variant};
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
        let read = pgn::import(
            input::open(&options.source)?,
            options.game.map(NonZeroUsize::get),
            options.ply,
            self.mode(),
        );
        let imported = read.with_context(|| input::name(&options.source))?;
        self.start(imported.variant, imported.steps, false, options.force)?;
        imported
            .remarks
            .iter()
            .for_each(|remark| self.console().note(remark));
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
