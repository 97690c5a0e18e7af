//! Loading the current game from the end of the file, so that finished games cost nothing.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use super::backward::Backward;
use super::format::{HistoryLine, Save, VersionLine, is_conflict_marker, read_numbered};
use super::{Committed, History, Stamp};
use crate::board::Placement;
use crate::game::{Game, NumberedStep, Step, StepError};
use crate::store::disk::inspect;
use crate::store::{Error, FileErrorKind, HistoryError, Paths};

impl History {
    /// Reads the history and its current game. `shown` is what the board file shows, which decides
    /// whether an interrupted save counts.
    pub fn load(paths: &Paths, shown: Option<Placement>) -> Result<(History, Game), Error> {
        let never_renamed = |save: Save| {
            shown != Some(save.after) && (shown == save.before || paths.temporary().exists())
        };
        let path = paths.history();
        let stamp = inspect(&path)?.as_ref().map(Stamp::of);
        let mut history = History {
            path,
            stamp,
            committed: None,
            unloaded: 0..0,
        };
        let game = match stamp {
            Some(stamp) => history.read(stamp.length, never_renamed),
            None => Ok(None),
        };
        let game = game.map_err(|fault| Error::new(&history.path, fault))?;
        Ok((history, game.unwrap_or_else(Game::blank)))
    }

    /// The steps before number `first`, the latest first, back to the beginning of the game that
    /// holds step `wanted`.
    pub fn earlier(&mut self, first: usize, wanted: usize) -> Result<Vec<Step>, Error> {
        let read = open(&self.path).and_then(|file| {
            HistoryLines::new(&file, self.unloaded.clone()).in_force(Some(first), wanted)
        });
        let in_force = read.map_err(|fault| Error::new(&self.path, fault))?;
        self.unloaded.end = in_force.start;
        Ok(in_force.latest_first)
    }

    /// Every step that was ever saved, in the order of the file.
    pub fn log(&self) -> Result<Vec<NumberedStep>, Error> {
        let Some(committed) = self.committed else {
            return Ok(Vec::new());
        };
        let mut log = Vec::new();
        let read = open(&self.path).and_then(|file| {
            HistoryLines::new(&file, committed.version_line.end..committed.end).search(|line, _| {
                if let HistoryLine::Step { number, fields } = line {
                    log.push(read_numbered(number, fields).ok_or(LineError::Damaged)?);
                }
                Ok(ControlFlow::<()>::Continue(()))
            })
        });
        read.map_err(|fault| Error::new(&self.path, fault))?;
        log.reverse();
        Ok(log)
    }

    /// The current game; `None` if no save has ever taken effect.
    fn read(
        &mut self,
        length: u64,
        never_renamed: impl Fn(Save) -> bool,
    ) -> Result<Option<Game>, FileErrorKind> {
        let file = open(&self.path)?;
        let Some(version_line) = VersionLine::read(&file)? else {
            return Ok(None);
        };
        let mut lines = HistoryLines::new(&file, version_line.end.min(length)..length);
        let Some((save, end)) = lines.last_save(never_renamed)? else {
            return Ok(None);
        };
        let in_force = lines.in_force(None, save.present)?;
        self.committed = Some(Committed {
            version_line,
            end: end.offset,
            lacks_line_end: end.lacks_line_end,
        });
        self.unloaded = version_line.end..in_force.start;

        let game = Game::resume(in_force.first, in_force.latest_first, save.present);
        let game = game.map_err(HistoryError::from)?;
        if game.position().board().placement() != save.after {
            return Err(HistoryError::from(StepError).into());
        }
        Ok(Some(game))
    }
}

fn open(path: &Path) -> Result<File, FileErrorKind> {
    File::open(path).map_err(unreadable)
}

fn unreadable(error: io::Error) -> FileErrorKind {
    FileErrorKind::Io("read", error)
}

struct HistoryLines<'a> {
    file: &'a File,
    lines: Backward<&'a File>,
}

/// Where a line is in the file.
#[derive(Clone, Copy)]
struct Span {
    start: u64,
    end: End,
}

#[derive(Clone, Copy)]
struct End {
    offset: u64,
    lacks_line_end: bool,
}

/// What is wrong with a line whose number is not yet known.
enum LineError {
    Damaged,
    /// Steps are missing before the line that starts here.
    Gap(u64),
}

struct InForce {
    latest_first: Vec<Step>,
    /// The number of the earliest step, and where its line starts.
    first: usize,
    start: u64,
}

impl<'a> HistoryLines<'a> {
    fn new(file: &'a File, range: Range<u64>) -> HistoryLines<'a> {
        let lines = Backward::new(file, range);
        HistoryLines { file, lines }
    }

    /// Shows `visit` the lines from the last to the first, until it has found what it wants.
    fn search<T>(
        &mut self,
        mut visit: impl FnMut(HistoryLine, Span) -> Result<ControlFlow<T>, LineError>,
    ) -> Result<Option<T>, FileErrorKind> {
        while let Some(raw) = self.lines.previous().map_err(unreadable)? {
            let end = End {
                offset: raw.range.end,
                lacks_line_end: !raw.bytes.ends_with(b"\n"),
            };
            let start = raw.range.start;
            let visited = match HistoryLine::read(raw.bytes) {
                Some(line) => visit(line, Span { start, end }),
                // Only the last line can lack its end, and then a crash tore it.
                None if end.lacks_line_end || raw.bytes.trim_ascii().is_empty() => continue,
                None => Err(LineError::Damaged),
            };
            match visited {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(found)) => return Ok(Some(found)),
                Err(LineError::Damaged) => return Err(self.damage(start, HistoryError::Line)),
                Err(LineError::Gap(before)) => return Err(self.damage(before, HistoryError::Gap)),
            }
        }
        Ok(None)
    }

    /// The last save that took effect, and where its record ends.
    fn last_save(
        &mut self,
        never_renamed: impl Fn(Save) -> bool,
    ) -> Result<Option<(Save, End)>, FileErrorKind> {
        let mut done: Option<Span> = None;
        let mut is_last = true;
        let found = self.search(|line, span| {
            match (line, done) {
                (HistoryLine::Save { fields }, _) => {
                    let save = Save::read(fields).ok_or(LineError::Damaged)?;
                    if done.is_some() || !is_last || !never_renamed(save) {
                        return Ok(ControlFlow::Break((save, done.unwrap_or(span).end)));
                    }
                    is_last = false;
                }
                (_, Some(_)) => return Err(LineError::Damaged),
                (HistoryLine::Done, None) => done = Some(span),
                (HistoryLine::Step { .. }, None) => {}
            }
            Ok(ControlFlow::Continue(()))
        })?;
        match done {
            Some(done) if found.is_none() => Err(self.damage(done.start, HistoryError::Gap)),
            _ => Ok(found),
        }
    }

    /// The steps in force below number `limit`, back to the beginning of the game that holds
    /// step `wanted`.
    fn in_force(
        &mut self,
        mut limit: Option<usize>,
        wanted: usize,
    ) -> Result<InForce, FileErrorKind> {
        let mut latest_first = Vec::new();
        let mut start = self.lines.position();
        let first = self.search(|line, span| {
            let HistoryLine::Step { number, fields } = line else {
                return Ok(ControlFlow::Continue(()));
            };
            match limit {
                // This step was undone, and then replaced by a later line.
                Some(limit) if number >= limit => return Ok(ControlFlow::Continue(())),
                Some(limit) if number + 1 < limit => return Err(LineError::Gap(start)),
                _ => limit = Some(number),
            }
            let step = read_numbered(number, fields)
                .ok_or(LineError::Damaged)?
                .step;
            let is_far_enough = number <= wanted && step.begins_game();
            latest_first.push(step);
            start = span.start;
            Ok(match is_far_enough {
                true => ControlFlow::Break(number),
                false => ControlFlow::Continue(()),
            })
        })?;
        Ok(InForce {
            first: first.ok_or_else(|| self.damage(start, HistoryError::Gap))?,
            latest_first,
            start,
        })
    }

    fn damage(&self, offset: u64, of_line: fn(usize) -> HistoryError) -> FileErrorKind {
        locate(self.file, offset, of_line).map_or_else(unreadable, FileErrorKind::from)
    }
}

/// The damage to the line that starts at `offset`, or the conflict markers that explain it.
fn locate(
    mut file: &File,
    offset: u64,
    of_line: fn(usize) -> HistoryError,
) -> io::Result<HistoryError> {
    file.rewind()?;
    let mut lines = BufReader::new(file);
    let mut start = 0;
    let mut number = 1;
    loop {
        if is_conflict_marker(lines.fill_buf()?) {
            return Ok(HistoryError::Conflict(number));
        }
        let length = lines.skip_until(b'\n')?;
        if start >= offset || length == 0 {
            return Ok(of_line(number));
        }
        start += length as u64;
        number += 1;
    }
}
