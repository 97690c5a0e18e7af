//! Opening a board file together with its history, and bringing the two into agreement.

use std::path::Path;

use super::disk::read;
use super::history::{Damage, History};
use super::{Error, Fault, Lock, Notice, Paths};
use crate::board::{Board, Squares};
use crate::game::{Game, Intent, Misfit, Origin, Plan, Rejected, Step, Tags, Timeline};
use crate::notation::Request;
use crate::rules::{Mode, Move, Position, Refusal, Variant};
use crate::sheet::Sheet;

/// A board file and the game on it. Changes stay in memory until [`BoardFile::save`].
#[derive(Clone, Debug)]
pub struct BoardFile {
    pub(super) paths: Paths,
    /// The file's bytes when last read or saved; `None` if there was no file.
    pub(super) seen: Option<Vec<u8>>,
    /// The board in those bytes, if they hold one.
    pub(super) sheet: Option<Sheet>,
    /// The next save writes a labelled board in place of the sheet.
    pub(super) relabel: bool,
    pub(super) history: Option<History>,
    pub(super) timeline: Timeline,
    pub(super) notices: Vec<Notice>,
}

/// What a command needs of the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// It holds a board.
    Existing,
    /// A new game is starting, so it may be missing, or with `force` be anything.
    Starting { force: bool },
}

impl BoardFile {
    /// Reads a board and its history, and follows any edit that another program has made. It writes nothing.
    pub fn open(path: impl AsRef<Path>) -> Result<BoardFile, Error> {
        let paths = Paths::of(path.as_ref());
        let _lock = Lock::shared(&paths)?;
        BoardFile::load(&paths, Access::Existing, true)
    }

    /// The game as it stands in memory.
    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// Plays a move in memory.
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.play_all(
            &[Request::of(crate::notation::Written::Exact(mv))],
            Intent::Any,
            Mode::Strict,
        )
        .map(drop)
        .map_err(|rejected| rejected.refusal)
    }

    /// Saves the changes, atomically and durably. If anything else has changed the files since
    /// they were read, it saves nothing and fails with the code `changed`.
    pub fn save(&mut self) -> Result<(), Error> {
        self.commit(&Lock::exclusive(&self.paths, true)?)
    }

    /// What a user should be told since this was last asked: an outside edit that was followed, a doubtful
    /// board, or a save that took effect but could not be synced.
    pub fn take_remarks(&mut self) -> Vec<String> {
        self.take_notices().iter().map(Notice::to_string).collect()
    }

    /// The caller holds the lock.
    pub(crate) fn load(
        paths: &Paths,
        access: Access,
        with_history: bool,
    ) -> Result<BoardFile, Error> {
        let seen = read(&paths.board)?;
        let sheet = match (seen.as_deref().map(Sheet::read).transpose(), access) {
            (Ok(None), Access::Existing) => Err(Fault::Missing),
            (Err(error), Access::Existing) => Err(error.into()),
            (Err(error), Access::Starting { force: false }) => {
                Err(Fault::NeedsForce(error.to_string()))
            }
            (Err(_), Access::Starting { force: true }) => Ok(None),
            (Ok(sheet), _) => Ok(sheet),
        };
        let sheet = sheet.map_err(|fault| Error::new(&paths.board, fault))?;
        let shown = sheet.as_ref().map(|sheet| sheet.board().placement());
        let (history, timeline) = match with_history {
            true => {
                History::load(paths, shown).map(|(history, timeline)| (Some(history), timeline))?
            }
            false => (None, Timeline::blank()),
        };
        let notices = sheet
            .iter()
            .filter_map(Sheet::blank_edge)
            .map(Notice::Doubt)
            .collect();
        let mut file = BoardFile {
            paths: paths.clone(),
            seen,
            sheet,
            relabel: false,
            history,
            timeline,
            notices,
        };
        file.follow_sheet();
        Ok(file)
    }

    /// The board file is the truth about where pieces stand.
    fn follow_sheet(&mut self) {
        let Some(sheet) = &self.sheet else { return };
        let (game, board) = (self.timeline.game(), sheet.board());
        let step = match self.timeline.present_step() {
            Some(_) => game.follow(board),
            None => Some(Step::begin(
                Origin::Found,
                &Position::bare(Variant::STANDARD, board.clone(), Squares::NONE),
                Tags::new(),
            )),
        };
        self.notices.extend(match step {
            Some(Step::HandMove(mv)) => Some(Notice::PlayedByHand(game.position().san(mv))),
            Some(Step::Restore(steps)) => Some(Notice::Restored(game.steps() - steps)),
            Some(Step::SetUp(_)) => Some(Notice::SetUp(
                game.position()
                    .board()
                    .placement()
                    .differences(board.placement()),
            )),
            _ => None,
        });
        if matches!(step, Some(Step::Begin(_) | Step::SetUp(_))) {
            self.notices.extend(sheet.oddity().map(Notice::Doubt));
        }
        self.timeline.extend(step);
    }

    /// Whether both files are still as they were read or saved, so that loading again would tell nothing new.
    pub(crate) fn is_current(&self) -> bool {
        self.require_unchanged().is_ok() && self.history.as_ref().is_none_or(History::is_current)
    }

    /// False for a file that was opened for a new game which then did not start.
    pub(crate) fn has_game(&self) -> bool {
        self.sheet.is_some() || !self.timeline.is_stored()
    }

    pub(super) fn require_unchanged(&self) -> Result<(), Error> {
        if read(&self.paths.board)? == self.seen {
            Ok(())
        } else {
            Err(Error::new(&self.paths.board, Fault::Changed))
        }
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Plays all of the moves, or none.
    pub(crate) fn play_all(
        &mut self,
        requests: &[Request],
        intent: Intent,
        mode: Mode,
    ) -> Result<Plan, Rejected> {
        let plan = self.game().plan(requests, intent, mode)?;
        self.take(plan.steps());
        Ok(plan)
    }

    /// Takes steps that this game, or an import, has found legal.
    pub(crate) fn take(&mut self, steps: impl IntoIterator<Item = Step>) {
        self.timeline.extend(steps);
    }

    /// Undoes or redoes to a step, reading earlier games from the history if it lies in one.
    pub(crate) fn go_to(&mut self, step: usize) -> Result<(), Error> {
        self.recall(step)?;
        self.timeline
            .go_to(step)
            .map_err(|misfit| self.damaged(misfit))
    }

    /// Shows `visit` every step taken, as `Timeline::review` does, finished games included.
    pub(crate) fn review(
        &mut self,
        visit: impl FnMut(usize, &Step, &Position, &Position),
    ) -> Result<(), Error> {
        self.recall(0)?;
        self.timeline
            .review(visit)
            .map_err(|misfit| self.damaged(misfit))
    }

    /// Checks that a new game would lose nothing for good, and asks for labels if the file lacks them.
    pub(crate) fn prepare_start(&mut self, labels: bool, force: bool) -> Result<(), Error> {
        let relabel = labels && !self.sheet.as_ref().is_some_and(Sheet::is_labelled);
        let loss = match &self.sheet {
            Some(_) if self.history.is_none() => {
                Some("with --no-history its position is not remembered")
            }
            Some(sheet) if relabel && sheet.has_notes() => {
                Some("--labels writes a fresh file, without the text around this board")
            }
            _ => None,
        };
        if let Some(loss) = loss.filter(|_| !force) {
            return Err(Error::new(
                &self.paths.board,
                Fault::NeedsForce(loss.into()),
            ));
        }
        self.relabel |= relabel;
        Ok(())
    }

    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn recall(&mut self, step: usize) -> Result<(), Error> {
        if let Some(history) = self
            .history
            .as_mut()
            .filter(|_| step < self.timeline.first())
        {
            self.timeline
                .prepend(history.earlier(self.timeline.first(), step)?);
        }
        Ok(())
    }

    fn damaged(&self, misfit: Misfit) -> Error {
        Error::new(&self.paths.history(), Damage::from(misfit))
    }
}

/// The pieces in a board file, without regard to its history.
pub fn read_board(path: &Path) -> Result<Board, Error> {
    let bytes = read(path)?.ok_or_else(|| Error::new(path, Fault::Missing))?;
    Ok(Sheet::read(&bytes)
        .map_err(|error| Error::new(path, error))?
        .board()
        .clone())
}
