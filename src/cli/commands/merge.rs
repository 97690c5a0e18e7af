//! `import --merge` of games: adding their lines and remarks to the game.

use super::import::{GamesToImport, leave_present_at};
use crate::cli::answers::Report;
use crate::cli::diagnostic::Diagnostic;
use crate::cli::error::{Exit, Result};
use crate::cli::hints;
use crate::cli::repeats::Repeats;
use crate::cli::session::Session;
use crate::game::{Additions, Game, GameErrorKind, Gathering, Notice};
use crate::rules::{Move, Outcome};
use crate::store::Access;
use crate::text::{counted, listing};
use crate::warning::Warning;

/// What the merged games have that does not become part of the game as it was played.
struct LeftOut<'a> {
    ours: &'a Game,
    /// Our main line and its result. If our game has no moves, these are of the first merged game
    /// that has any.
    moves: Vec<Move>,
    outcome: Option<Outcome>,
    /// Each result that is left out, with how many games have it.
    results: Vec<(&'static str, usize)>,
    /// The number of the first game that only goes on from the end of the main line.
    sequel: Option<usize>,
}

impl Session<'_> {
    /// The games are gathered first, so that the board is not locked while they are read.
    pub(super) fn merge_games(&mut self, games: GamesToImport) -> Result<Exit> {
        self.require_history("a line")?;
        let ours = self.storage.game_to_change()?.clone();
        let mut gathering = Gathering::new(&ours);
        let mut left_out = LeftOut::beside(&ours);
        let merged = self.gather(games, &mut gathering, &mut left_out)?;
        let gathered = gathering.finish();

        let place = self.flags.at;
        let added = self
            .storage
            .change(Access::Existing, self.console, |file| {
                let added = match merged {
                    0 => Additions::default(),
                    _ => file.game_mut().merge_gathered(&gathered)?,
                };
                leave_present_at(file.game_mut(), place)?;
                Ok(added)
            })?;
        // The notes come before the answer, since in JSON they are a part of it.
        self.console.note(describe(added));
        if let Some(results) = left_out.describe_results() {
            self.console.note(results);
        }
        if let Some(number) = left_out.sequel {
            let is_alone = (merged, number) == (1, 1);
            self.console
                .note(hints::for_sequel((!is_alone).then_some(number)));
        }
        self.print_change(Report::Told(format!("merged {}", counted(merged, "game"))))
    }

    /// Reads the chosen games into `gathering`, and returns how many it took. A game that cannot
    /// be read is a warning, unless no game is taken.
    fn gather(
        &self,
        games: GamesToImport,
        gathering: &mut Gathering,
        left_out: &mut LeftOut,
    ) -> Result<usize> {
        let GamesToImport {
            mut chosen,
            options,
        } = games;
        let mut taken = 0;
        let mut first_error = None;
        let mut repeats = Repeats::of_games();
        for entry in chosen.by_ref() {
            let entry = entry.map_err(|error| self.unreadable(error, options))?;
            let text = entry.text();
            let (result, mut game) = match text.import(options.ply) {
                Ok(imported) => (imported.result, imported.into_game()),
                Err(error) => {
                    self.console
                        .warn(format_args!("{error}; the game is left out"));
                    first_error.get_or_insert(error);
                    continue;
                }
            };
            let mut warnings = game.take_notices();
            match gathering.add(&game) {
                Ok(()) => {
                    taken += 1;
                    left_out.add(text.number, &game, result);
                }
                Err(error) if matches!(error.0, GameErrorKind::OtherStart) => {
                    warnings.push(Notice::Warning(Warning::OtherStart));
                }
                Err(error) => return Err(error.into()),
            }
            let diagnostics = warnings.iter().map(Diagnostic::from);
            let admitted =
                diagnostics.filter_map(|diagnostic| repeats.admit(text.number, diagnostic));
            admitted.for_each(|diagnostic| self.console.report(diagnostic));
        }
        repeats.sum_up(self.console);
        chosen.warn_of_names();
        if let Some(error) = first_error.or(chosen.first_left_out).filter(|_| taken == 0) {
            return Err(self.unreadable(error, options));
        }
        Ok(taken)
    }
}

impl<'a> LeftOut<'a> {
    fn beside(ours: &'a Game) -> LeftOut<'a> {
        LeftOut {
            ours,
            moves: ours.moves(),
            outcome: ours.segment().outcome(),
            results: Vec::new(),
            sequel: None,
        }
    }

    /// Takes note of one merged game. `outcome` is the result that its source records, so a draw
    /// that the rules only allow is none.
    fn add(&mut self, number: usize, game: &Game, outcome: Option<Outcome>) {
        let moves = game.moves();
        let has_our_start = self.ours.starts_as(game);
        if has_our_start && self.moves.is_empty() && !moves.is_empty() {
            self.moves.clone_from(&moves);
            self.outcome = Game::of_line(&game.root().position(), moves.iter().copied()).outcome();
        }
        let further = moves.strip_prefix(&*self.moves).filter(|_| has_our_start);
        let has_our_end = further.is_some_and(<[Move]>::is_empty);
        let is_ours =
            |result: &&str| has_our_end && self.outcome.map(Outcome::result) == Some(result);
        let left_out = outcome.map(Outcome::result).filter(|it| !is_ours(it));
        if let Some(result) = left_out {
            match self.results.iter_mut().find(|(it, _)| *it == result) {
                Some((_, games)) => *games += 1,
                None => self.results.push((result, 1)),
            }
        }
        if further.is_some() && self.outcome.is_none() && (!has_our_end || left_out.is_some()) {
            self.sequel.get_or_insert(number);
        }
    }

    fn describe_results(&self) -> Option<String> {
        let name =
            |&(result, games): &(&str, usize)| format!("{result} ({})", counted(games, "game"));
        match self.results[..] {
            [] => None,
            [(result, 1)] => Some(format!("the result {result} was left out")),
            _ => {
                let results = listing(self.results.iter().map(name), "and");
                Some(format!("these results were left out: {results}"))
            }
        }
    }
}

fn describe(added: Additions) -> String {
    if added.is_nothing() {
        return "nothing was added".into();
    }
    let counts = [
        (added.moves, "half-move"),
        (added.comments, "comment"),
        (added.nags, "mark"),
    ];
    let some = counts.into_iter().filter(|&(count, _)| count > 0);
    let names = some.map(|(count, noun)| counted(count, noun));
    format!("added {}", listing(names, "and"))
}
