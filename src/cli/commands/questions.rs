//! Questions about the position. They work on any board, and leave it as it is.

use std::collections::BTreeMap;
use std::path::Path;

use super::Subject;
use crate::board::Square;
use crate::cli::answers::{
    Attacks, Differences, Document, LegalMoves, MoveListing, Occupant, Perft, Picture, Status,
    Steps, Valid,
};
use crate::cli::error::{CliError, Exit, JsonMove, Result, name_of};
use crate::cli::grammar::Question;
use crate::cli::input;
use crate::cli::session::Session;
use crate::error::ErrorKind;
use crate::game::{Game, Step, Strip};
use crate::rules::{Move, Refusal, RefusalKind};
use crate::store::{self, BoardFile};
use crate::text::listing;

impl Session<'_> {
    pub(super) fn ask(&mut self, question: Question) -> Result<Exit> {
        let console = self.console;
        match &question {
            Question::Pgn { all: true, strip } => return self.all_games(strip.parts()),
            Question::Diff { other } | Question::WhichMove { other } => {
                self.require_other(other)?
            }
            Question::Export(options)
                if self.storage.prints_changes()
                    && input::is_same_file(&self.storage.name, &options.out) =>
            {
                let out = options.out.display();
                return Err(CliError::usage(format!(
                    "{out} is being read; name another file"
                )));
            }
            _ => {}
        }
        let name = self.storage.name.clone();
        let is_a_file = self.storage.is_a_file();
        let needs_history = self.flags.at.is_some()
            || matches!(
                question,
                Question::Pgn { .. } | Question::Moves | Question::Export(_)
            );
        let file = if needs_history {
            self.storage.open(console)?
        } else {
            self.storage.open_leniently(console)?
        };
        let elsewhere = self
            .flags
            .at
            .map(|place| file.game().seen_from(place))
            .transpose()?;
        let game = elsewhere.as_ref().unwrap_or(file.game());
        let position = game.position();
        let subject = Subject {
            game,
            mode: self.flags.mode(),
            console,
        };

        match question {
            Question::Show(options) => {
                console.answer(&Picture::of(game, self.drawing.with(options)))
            }
            Question::Status => console.answer(&Status::of(game)),
            Question::Moves => {
                subject.note_other_segments();
                console.answer(&MoveListing::of(game))
            }
            Question::At { square } => console.answer(&Occupant::of(position, square)),
            Question::Legal { square, san: true } => subject.legal(square, |mv| &mv.san),
            Question::Legal { square, .. } => subject.legal(square, |mv| &mv.uci),
            Question::Attacks { square } => console.answer(&Attacks::of(position, square)),
            Question::Validate => subject.validate(&name),
            Question::Diff { other } => subject.diff(&other),
            Question::WhichMove { other } => subject.which_move(&other),
            Question::Fen => {
                subject.noting_the_turn();
                console.answer(&Document::new("fen", position.fen()))
            }
            Question::Pgn { strip, .. } => {
                console.answer(&Document::new("pgn", subject.pgn(strip.parts())))
            }
            Question::Svg(options) => console.answer(&Document::new("svg", subject.svg(options))),
            Question::Export(options) => {
                subject.export(&options, is_a_file.then_some(&*file), self.flags)
            }
            Question::Solve { depth, answer } => {
                subject.solve(depth, &answer, self.flags.letters())
            }
            Question::Analyse { lines, engine } => {
                subject.analyse(lines, &engine, &mut self.engines)
            }
            Question::Hint(engine) => subject.hint(&engine, &mut self.engines),
            Question::Perft {
                depth,
                divide: true,
            } if depth > 0 => subject.divided_perft(depth),
            Question::Perft { depth, .. } => subject.perft(depth),
        }
    }

    pub(super) fn history(&mut self) -> Result<Exit> {
        let file = self.storage.open(self.console)?;
        let mut steps = Steps::default();
        review(file, |step, before| steps.add(step, before))?;
        steps.end_at(file.game());
        self.console.answer(&steps)
    }

    /// Every game in the history, but for those that were left before anything happened in them.
    fn all_games(&mut self, strip: Strip) -> Result<Exit> {
        let file = self.storage.open(self.console)?;
        let mut text = String::new();
        review(file, |step, before| {
            let is_nothing =
                || before.visited().len() == 0 && before.position().pieces().count() == 0;
            if step.begins_game() && !is_nothing() {
                let segments = before.segments().filter(|it| !it.is_blank());
                text.extend(segments.map(|it| it.stripped(strip.but(Strip::REST)).pgn()));
            }
        })?;
        // `--at` matters only to `--strip rest`, which cuts the game at the present.
        let place = self.flags.at.filter(|_| strip.contains(Strip::REST));
        let elsewhere = place.map(|it| file.game().seen_from(it)).transpose()?;
        let game = elsewhere.as_ref().unwrap_or(file.game());
        for segment in game.segments() {
            text += &segment.stripped(strip).pgn();
            if strip.contains(Strip::REST) && segment.holds_present() {
                break;
            }
        }
        self.console.answer(&Document::new("pgn", text))
    }

    fn require_other(&self, other: &Path) -> Result<(), CliError> {
        if input::is_standard(other) && self.storage.is_standard() {
            return Err(CliError::usage(
                "only one of the two boards can come from standard input",
            ));
        }
        self.require_readable(other)
    }
}

/// Shows `visit` every step taken with the game before it, finished games included.
fn review(file: &mut BoardFile, visit: impl FnMut(&Step, &Game)) -> Result<()> {
    file.recall(0)?;
    let reviewed = file.game().review(visit);
    Ok(reviewed.map_err(|error| store::Error::in_history(error.into(), file.paths()))?)
}

impl Subject<'_> {
    pub fn pgn(self, strip: Strip) -> String {
        let problems = self.game.segment().start().problems(self.mode);
        if !problems.is_empty() {
            let problems = listing(problems, "and");
            self.console
                .warn(format_args!("the first position is not valid: {problems}"));
        }
        self.noting_the_turn().note_other_segments();
        self.game.stripped(strip).pgn()
    }

    pub fn note_other_segments(self) {
        if self.game.segments().nth(1).is_some() {
            self.console.note(
                "a score cannot hold an edit or a move out of turn, so this game starts after the last one; \
                 `pgn --all` has the other moves too",
            );
        }
    }

    fn legal(self, from: Option<Square>, spelling: fn(&JsonMove) -> &str) -> Result<Exit> {
        self.warning_if_invalid().noting_the_turn();
        let position = self.game.position();
        let mut moves = self.game.legal_moves(self.mode);
        moves.retain(|mv| from.is_none() || mv.origin().or(mv.target()) == from);
        let mut moves: Vec<JsonMove> = moves
            .iter()
            .map(|&mv| JsonMove::new(position, mv))
            .collect();
        moves.sort_by(|one, other| spelling(one).cmp(spelling(other)));
        if moves.is_empty() {
            self.console.note(match self.game.ending() {
                Some(outcome) => format!("the game is over: {outcome}"),
                None => format!("{} is to move, and has no such move", position.side()),
            });
        }
        self.console.answer(&LegalMoves { moves, spelling })
    }

    fn validate(self, file: &Path) -> Result<Exit> {
        let position = self.game.position();
        position.require_valid(self.mode)?;
        for reason in position.impossibilities() {
            self.console
                .warn(format_args!("no game could reach this position: {reason}"));
        }
        self.console.answer(&Valid {
            valid: true,
            file: file.display().to_string(),
        })
    }

    fn diff(self, other: &Path) -> Result<Exit> {
        let there = input::read_board(other, self.console)?;
        let differences = Differences::between(self.game.position().board(), &there);
        self.console.answer(&differences)?;
        Ok(if differences.is_empty() {
            Exit::DONE
        } else {
            Exit::NO
        })
    }

    fn which_move(self, other: &Path) -> Result<Exit> {
        let position = self.game.position();
        let there = input::read_board(other, self.console)?;
        let moves = self.game.moves_to(&there, self.mode);
        if let [mv] = moves[..] {
            return self.console.answer(&JsonMove::new(position, mv));
        } else if !moves.is_empty() {
            let sans = moves.iter().map(|&mv| position.san(mv));
            return Err(Refusal::from(RefusalKind::Ambiguous(sans.collect())).into());
        }
        self.warning_if_invalid();
        let differences = Differences::between(position.board(), &there).to_string();
        let detail = match differences.trim_end().replace('\n', "\n  ") {
            lines if lines.is_empty() => "the boards are the same".into(),
            lines => format!("these squares differ:\n  {lines}"),
        };
        let message = format!("no legal move leads to {}; {detail}", name_of(other));
        Err(CliError::new(ErrorKind::NoSuchMove, message))
    }

    fn perft(self, depth: u8) -> Result<Exit> {
        self.warning_if_invalid().noting_the_turn();
        self.console.answer(&Perft {
            depth,
            nodes: self.game.position().perft(depth),
            divide: None,
        })
    }

    fn divided_perft(self, depth: u8) -> Result<Exit> {
        self.warning_if_invalid().noting_the_turn();
        let position = self.game.position();
        let count = |mv: Move| (mv.to_string(), position.after(mv).perft(depth - 1));
        let counts: BTreeMap<String, u64> = position.legal_moves().into_iter().map(count).collect();
        self.console.answer(&Perft {
            depth,
            nodes: counts.values().sum(),
            divide: Some(counts),
        })
    }
}
