//! A board file together with its history, and the game on them.

use std::io::Read;
use std::path::Path;

use super::disk::read;
use super::history::History;
use super::{Access, Error, FileErrorKind, Lock, OverwriteError, Paths};
use crate::board::{Color, Piece, Square};
use crate::game::{Game, NodeId, Notice, Place, Step};
use crate::notation::MoveNumber;
use crate::rules::{Move, Position, Refusal};
use crate::sheet::{BoardSearch, Layout, Sheet, find_board};
use crate::source::{FileKind, ImportSteps, NotABoard, OneGame, read_sheet};
use crate::warning::Warning;

/// A board file and the game on it. Changes stay in memory until [`BoardFile::save`], and one
/// that fails changes nothing.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("board.csv");
/// let mut file = boardedit::BoardFile::create(&path, &boardedit::Variant::STANDARD.start())?;
/// file.play_moves("e2 e4")?;
/// file.save()?;
/// assert!(std::fs::read_to_string(&path)?.contains("0,0,0,0,1,0,0,0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardFile {
    pub(super) paths: Paths,
    /// The file's bytes when last read or saved; `None` if there was no file.
    pub(super) seen: Option<Vec<u8>>,
    /// The board in those bytes, if they hold one.
    pub(super) sheet: Option<Sheet>,
    /// The layout of a fresh sheet that the next save writes in place of this one.
    pub(super) fresh_layout: Option<Layout>,
    pub(super) history: Option<History>,
    pub(super) game: Game,
}

impl BoardFile {
    /// Reads a board and its history, and follows any edit that another program has made. Nothing
    /// is written.
    ///
    /// ```
    /// let file = boardedit::BoardFile::open("samples/pin.csv")?;
    /// assert_eq!(file.game().position().piece_at("e2".parse()?).unwrap().to_string(), "white knight");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(path: impl AsRef<Path>) -> Result<BoardFile, Error> {
        let paths = Paths::of(path.as_ref());
        let _lock = Lock::shared(&paths)?;
        BoardFile::load(&paths, Access::Existing)
    }

    /// Starts a game and saves it. If the file holds a board already, `undo` brings that back;
    /// any other file is left alone, with the code `needs-force`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("board.csv");
    /// let position = boardedit::Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 b - -")?;
    /// boardedit::BoardFile::create(&path, &position)?;
    /// assert_eq!(boardedit::BoardFile::open(&path)?.game().position(), &position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn create(path: impl AsRef<Path>, start: &Position) -> Result<BoardFile, Error> {
        let paths = Paths::of(path.as_ref());
        let lock = Lock::exclusive(&paths, Access::Starting)?;
        let mut file = BoardFile::load(&paths, Access::Starting)?;
        file.new_game(start)?;
        file.commit(&lock)?;
        Ok(file)
    }

    /// The game as it stands in memory.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Saves the changes, atomically and durably. If anything else has changed the files since they
    /// were read, nothing is saved, and the error has the code `changed`.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("board.csv");
    /// let mut file = boardedit::BoardFile::create(&path, &boardedit::Variant::STANDARD.start())?;
    /// file.play_moves("e4")?;
    /// std::fs::copy("samples/pin.csv", &path)?;
    /// assert_eq!(file.save().unwrap_err().code(), "changed");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&mut self) -> Result<(), Error> {
        self.commit(&Lock::exclusive(&self.paths, Access::Starting)?)
    }

    /// As [`Game::take_remarks`], with those about the file: an outside edit that was followed,
    /// a doubtful board, or a save that could not be synced.
    pub fn take_remarks(&mut self) -> Vec<String> {
        self.game.take_remarks()
    }

    /// Starts another game from the first game of a PGN file, with all its annotations, or from
    /// the position in a workbook, a diagram or a FEN.
    pub fn import(&mut self, source: impl Read) -> Result<(), Error> {
        Ok(ImportSteps::read(source)?.begin(&mut self.game)?)
    }

    /// Continues the game from what [`BoardFile::import`] reads, as [`Game::continue_with`] and
    /// [`Game::continue_to`] do, and returns the number of new half-moves.
    pub fn continue_from(&mut self, source: impl Read) -> Result<usize, Error> {
        let game = &mut self.game;
        let plies = match OneGame::read(source)? {
            OneGame::Position(found) => {
                game.continue_to_position(&found.position, &found.provenance)?
            }
            OneGame::Moves(imported) => game.continue_with(&imported.into_game())?,
        };
        Ok(plies)
    }

    /// See [`Game::continue_with`].
    pub fn continue_with(&mut self, later: &Game) -> Result<usize, Error> {
        Ok(self.game.continue_with(later)?)
    }

    /// See [`Game::continue_to`].
    pub fn continue_to(&mut self, later: &Position) -> Result<usize, Error> {
        Ok(self.game.continue_to(later)?)
    }

    /// As [`Game::undo`], into the earlier games of the history too.
    pub fn undo(&mut self, steps: usize) -> Result<(), Error> {
        self.recall(self.game.timeline().present().saturating_sub(steps))?;
        let undone = self.game.undo(steps);
        undone.map_err(|error| Error::in_history(error, &self.paths))
    }

    /// As [`Game::redo_abandoned`], also for steps that were cut off before the file was opened.
    pub fn redo_abandoned(&mut self, nth: usize) -> Result<(), Error> {
        Ok(self.game.take_all(self.abandoned(nth)?)?)
    }

    /// See [`Game::new_game`].
    pub fn new_game(&mut self, start: &Position) -> Result<(), Error> {
        self.game.new_game(start);
        Ok(())
    }

    /// See [`Game::play`].
    pub fn play(&mut self, mv: Move) -> Result<(), Refusal> {
        self.game.play(mv)
    }

    /// See [`Game::play_moves`].
    pub fn play_moves(&mut self, moves: &str) -> Result<(), Error> {
        Ok(self.game.play_moves(moves)?)
    }

    /// See [`Game::resign`].
    pub fn resign(&mut self, side: Color) -> Result<(), Error> {
        Ok(self.game.resign(side)?)
    }

    /// See [`Game::draw`].
    pub fn draw(&mut self) -> Result<(), Error> {
        Ok(self.game.draw()?)
    }

    /// See [`Game::put`].
    pub fn put(
        &mut self,
        contents: impl IntoIterator<Item = (Square, Option<Piece>)>,
    ) -> Result<(), Error> {
        Ok(self.game.put(contents)?)
    }

    /// See [`Game::set_turn`].
    pub fn set_turn(&mut self, side: Color) -> Result<(), Error> {
        Ok(self.game.set_turn(side)?)
    }

    /// See [`Game::note`].
    pub fn note(&mut self, text: &str) -> Result<(), Error> {
        Ok(self.game.note(text)?)
    }

    /// See [`Game::note_at`].
    pub fn note_at(&mut self, id: NodeId, text: &str) -> Result<(), Error> {
        Ok(self.game.note_at(id, text)?)
    }

    /// See [`Game::clear_notes`].
    pub fn clear_notes(&mut self) -> Result<(), Error> {
        Ok(self.game.clear_notes()?)
    }

    /// See [`Game::clear_notes_at`].
    pub fn clear_notes_at(&mut self, id: NodeId) -> Result<(), Error> {
        Ok(self.game.clear_notes_at(id)?)
    }

    /// See [`Game::set_tag`].
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Error> {
        Ok(self.game.set_tag(name, value)?)
    }

    /// See [`Game::clear_tag`].
    pub fn clear_tag(&mut self, name: &str) -> Result<(), Error> {
        Ok(self.game.clear_tag(name)?)
    }

    /// See [`Game::mark`].
    pub fn mark(&mut self, sign: &str) -> Result<(), Error> {
        Ok(self.game.mark(sign)?)
    }

    /// See [`Game::mark_at`].
    pub fn mark_at(&mut self, id: NodeId, sign: &str) -> Result<(), Error> {
        Ok(self.game.mark_at(id, sign)?)
    }

    /// See [`Game::set_result`].
    pub fn set_result(&mut self, result: &str, reason: Option<&str>) -> Result<(), Error> {
        Ok(self.game.set_result(result, reason)?)
    }

    /// See [`Game::add_line`].
    pub fn add_line(&mut self, movetext: &str) -> Result<(), Error> {
        Ok(self.game.add_line(movetext)?)
    }

    /// See [`Game::add_line_at`].
    pub fn add_line_at(&mut self, id: NodeId, movetext: &str) -> Result<(), Error> {
        Ok(self.game.add_line_at(id, movetext)?)
    }

    /// See [`Game::merge`].
    pub fn merge(&mut self, other: &Game) -> Result<(), Error> {
        Ok(self.game.merge(other)?)
    }

    /// See [`Game::raise_line`].
    pub fn raise_line(&mut self) -> Result<(), Error> {
        Ok(self.game.raise_line()?)
    }

    /// See [`Game::goto`].
    pub fn goto(&mut self, place: Place) -> Result<(), Error> {
        Ok(self.game.goto(place)?)
    }

    /// See [`Game::make_main_line`].
    pub fn make_main_line(&mut self) -> Result<(), Error> {
        Ok(self.game.make_main_line()?)
    }

    /// See [`Game::delete_line`].
    pub fn delete_line(&mut self) -> Result<(), Error> {
        Ok(self.game.delete_line()?)
    }

    /// See [`Game::amend`].
    pub fn amend(&mut self, number: MoveNumber, mv: &str) -> Result<(), Error> {
        Ok(self.game.amend(number, mv)?)
    }

    /// See [`Game::redo`].
    pub fn redo(&mut self, steps: usize) -> Result<(), Error> {
        Ok(self.game.redo(steps)?)
    }
}

impl BoardFile {
    /// Reads the board and its history. The caller holds the lock.
    pub(crate) fn load(paths: &Paths, access: Access) -> Result<BoardFile, Error> {
        let mut file = BoardFile::holding(paths, read(paths.board())?, access)?;
        let shown = file.sheet.as_ref().map(|sheet| sheet.board().placement());
        let (history, game) = History::load(paths, shown)?;
        file.history = Some(history);
        file.game = game;
        file.follow_sheet()
    }

    pub(crate) fn abandoned(&self, nth: usize) -> Result<Vec<Step>, Error> {
        let stored = self.history.as_ref().map(History::log).transpose()?;
        Ok(self.game.abandoned(stored.unwrap_or_default(), nth)?)
    }

    /// Reads earlier games from the history, if the step lies in one.
    pub(crate) fn recall(&mut self, step: usize) -> Result<(), Error> {
        let first = self.game.timeline().first();
        if let Some(history) = self.history.as_mut().filter(|_| step < first) {
            self.game.prepend_steps(history.earlier(first, step)?);
        }
        Ok(())
    }

    pub(super) fn require_unchanged(&self) -> Result<(), Error> {
        if read(self.paths.board())? == self.seen {
            Ok(())
        } else {
            Err(Error::new(self.paths.board(), FileErrorKind::Changed))
        }
    }

    fn holding(paths: &Paths, seen: Option<Vec<u8>>, access: Access) -> Result<BoardFile, Error> {
        // What could be a table of marks is a board if a game has been played on it.
        let read = |bytes| match read_sheet(bytes) {
            Err(NotABoard::Other {
                kind: FileKind::Table,
                ..
            }) if paths.history().exists()
                && let BoardSearch::File(sheet) = find_board(bytes) =>
            {
                Ok(*sheet)
            }
            read => read,
        };
        let sheet = match (seen.as_deref().map(read).transpose(), access) {
            (Ok(None), Access::Existing) => Err(FileErrorKind::Missing),
            (Ok(sheet), _) => Ok(sheet),
            (Err(error), Access::Existing) => Err(error.into()),
            (Err(error), Access::Starting) => Err(OverwriteError::NoBoard(error).into()),
            (Err(_), Access::Overwriting) => Ok(None),
        };
        Ok(BoardFile {
            sheet: sheet.map_err(|fault| Error::new(paths.board(), fault))?,
            paths: paths.clone(),
            seen,
            fresh_layout: None,
            history: None,
            game: Game::blank(),
        })
    }

    /// The board file is the truth about where pieces stand, so the game is brought to agree.
    fn follow_sheet(mut self) -> Result<BoardFile, Error> {
        if let Some(sheet) = &self.sheet {
            let warning = |doubt| Notice::Warning(Warning::Board(doubt));
            if let Some(edge) = sheet.blank_edge() {
                self.game.tell(warning(edge));
            }
            self.game.state_turn(sheet.stated_turn());
            self.game.follow_board_file(sheet.board())?;
            if let Some(oddity) = sheet.oddity().filter(|_| self.game.is_freshly_set_up()) {
                self.game.tell(warning(oddity));
            }
        }
        Ok(self)
    }
}

/// Plumbing for the program, which keeps a file over many commands, or does without the history.
impl BoardFile {
    pub(crate) fn load_without_history(paths: &Paths, access: Access) -> Result<BoardFile, Error> {
        BoardFile::of_bytes(paths, read(paths.board())?, access)
    }

    /// A board without a history, from a file's bytes or a pipe's.
    pub(crate) fn of_bytes(
        paths: &Paths,
        bytes: Option<Vec<u8>>,
        access: Access,
    ) -> Result<BoardFile, Error> {
        BoardFile::holding(paths, bytes, access)?.follow_sheet()
    }

    /// A game that no file holds.
    pub(crate) fn unsaved(paths: Paths, game: Game) -> BoardFile {
        BoardFile {
            paths,
            seen: None,
            sheet: None,
            fresh_layout: None,
            history: None,
            game,
        }
    }

    /// `game_mut` is not public, because another game in this one's place would not fit the
    /// history.
    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Whether both files are still as they were read or saved, so that loading again would
    /// tell nothing new.
    pub(crate) fn is_current(&self) -> bool {
        self.require_unchanged().is_ok() && self.history.as_ref().is_none_or(History::is_current)
    }

    /// Whether there is a game, as there is not in a file that was opened for a new game which then
    /// did not start.
    pub(crate) fn has_game(&self) -> bool {
        self.sheet.is_some() || !self.game.timeline().is_stored()
    }

    pub(crate) fn paths(&self) -> &Paths {
        &self.paths
    }

    /// The layout that the next save writes a fresh sheet in, if any.
    pub(crate) fn fresh_layout(&mut self) -> &mut Option<Layout> {
        &mut self.fresh_layout
    }

    /// Checks that a new game would lose nothing for good, and asks for labels if they are
    /// wanted and the file lacks them.
    pub(crate) fn prepare_start(&mut self, layout: Layout, access: Access) -> Result<(), Error> {
        let is_labelled = self.sheet.as_ref().is_some_and(Sheet::is_labelled);
        let needs_labels = layout == Layout::Labelled && !is_labelled;
        let loss = match &self.sheet {
            _ if access == Access::Overwriting => None,
            Some(_) if self.history.is_none() => Some(OverwriteError::Position),
            Some(sheet) if needs_labels && sheet.has_notes() => Some(OverwriteError::Notes),
            _ => None,
        };
        if let Some(loss) = loss {
            return Err(Error::new(self.paths.board(), loss));
        }
        if needs_labels {
            self.fresh_layout = Some(layout);
        }
        Ok(())
    }
}
