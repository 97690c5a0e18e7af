//! Loading the current game from the end of the file, so that finished games cost nothing.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::backward::Backward;
use super::entry::{Entry, Save};
use super::{Damage, HEADER, History, Stamp};
use crate::board::Placement;
use crate::game::{Misfit, Step, Timeline};
use crate::store::disk::inspect;
use crate::store::{Error, Fault, Paths};

impl History {
    /// `shown` is what the board file shows, which decides whether an interrupted save counts.
    pub fn load(paths: &Paths, shown: Option<Placement>) -> Result<(History, Timeline), Error> {
        let never_renamed = |save: Save| {
            shown != Some(save.after) && (shown == save.before || paths.temporary().exists())
        };
        let path = paths.history();
        let stamp = inspect(&path)?.as_ref().map(Stamp::of);
        let mut history = History {
            path,
            stamp,
            sound: 0,
            unloaded: 0..0,
        };
        let timeline = match stamp {
            Some(stamp) => history
                .read(stamp.length, never_renamed)
                .map_err(|fault| Error::new(&history.path, fault))?,
            None => Timeline::blank(),
        };
        Ok((history, timeline))
    }

    /// The steps before number `first`, back to the beginning of the game that holds step `wanted`.
    pub fn earlier(&mut self, first: usize, wanted: usize) -> Result<Vec<Step>, Error> {
        let mut read = || -> Result<_, Fault> {
            let mut entries = Entries(Backward::new(open(&self.path)?, self.unloaded.clone()));
            let (_, steps, start) = entries.steps(Some(first), wanted)?;
            self.unloaded.end = start;
            Ok(steps)
        };
        read().map_err(|fault| Error::new(&self.path, fault))
    }

    fn read(
        &mut self,
        length: u64,
        never_renamed: impl Fn(Save) -> bool,
    ) -> Result<Timeline, Fault> {
        let mut file = open(&self.path)?;
        let Some(body) = read_header(&mut file)? else {
            return Ok(Timeline::blank());
        };
        let mut entries = Entries(Backward::new(file, body..length));
        let Some((save, end)) = entries.last_save(never_renamed)? else {
            return Ok(Timeline::blank());
        };
        let (first, steps, start) = entries.steps(None, save.present)?;
        (self.sound, self.unloaded) = (end, body..start);
        let fits =
            |timeline: &Timeline| timeline.game().position().board().placement() == save.after;
        Ok(Timeline::resume(first, steps, save.present)
            .ok()
            .filter(fits)
            .ok_or(Damage::from(Misfit))?)
    }
}

fn open(path: &Path) -> Result<File, Fault> {
    File::open(path).map_err(|error| Fault::Io("read", error))
}

/// Where the records start; `None` if a crash cut the file short within its first line.
fn read_header(file: &mut File) -> Result<Option<u64>, Fault> {
    let mut start = Vec::with_capacity(64);
    file.take(64)
        .read_to_end(&mut start)
        .map_err(|error| Fault::Io("read", error))?;
    if start.len() < HEADER.len() && HEADER.as_bytes().starts_with(&start) {
        return Ok(None);
    }
    let line = start
        .split_inclusive(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let text = String::from_utf8_lossy(line);
    match text
        .trim_start_matches('\u{feff}')
        .trim_end()
        .strip_prefix("boardedit history ")
        .map(str::parse)
    {
        Some(Ok(1)) => Ok(Some(line.len() as u64)),
        Some(Ok(version @ 2..)) => Err(Damage::Newer(version).into()),
        _ => Err(Damage::Foreign.into()),
    }
}

struct Entries(Backward<File>);

impl Entries {
    fn previous(&mut self) -> Result<Option<(Entry, Range<u64>)>, Fault> {
        loop {
            match self
                .0
                .previous()
                .map_err(|error| Fault::Io("read", error))?
            {
                None => return Ok(None),
                // Only the last line can lack its end: a crash tore it.
                Some((line, _)) if !line.ends_with(b"\n") || line.trim_ascii().is_empty() => {}
                Some((line, place)) => {
                    return Ok(Some((
                        Entry::read(line).ok_or(Damage::Line(place.start))?,
                        place,
                    )));
                }
            }
        }
    }

    /// The last save that took effect, and where its record ends.
    fn last_save(
        &mut self,
        never_renamed: impl Fn(Save) -> bool,
    ) -> Result<Option<(Save, u64)>, Fault> {
        let (mut mark_end, mut is_last) = (None, true);
        while let Some((entry, place)) = self.previous()? {
            match (entry, mark_end) {
                (Entry::Save(save), Some(end)) => return Ok(Some((save, end))),
                (_, Some(_)) => return Err(Damage::Line(place.start).into()),
                (Entry::Mark, None) => mark_end = Some(place.end),
                (Entry::Save(save), None) if is_last && never_renamed(save) => is_last = false,
                (Entry::Save(save), None) => return Ok(Some((save, place.end))),
                (Entry::Step(..), None) => {}
            }
        }
        mark_end.map_or(Ok(None), |_| Err(Damage::from(Misfit).into()))
    }

    /// The steps in force below number `limit`, back to the beginning of the game that holds step `wanted`:
    /// the first one's number, the steps, and where the first one's line starts.
    fn steps(
        &mut self,
        mut limit: Option<usize>,
        wanted: usize,
    ) -> Result<(usize, Vec<Step>, u64), Fault> {
        let mut steps = Vec::new();
        while let Some((entry, place)) = self.previous()? {
            let Entry::Step(number, step) = entry else {
                continue;
            };
            match limit {
                // Undone, and then replaced by a later line.
                Some(limit) if number >= limit => continue,
                Some(limit) if number + 1 < limit => break,
                _ => limit = Some(number),
            }
            let far_enough = number <= wanted && step.begins_game();
            steps.push(step);
            if far_enough {
                steps.reverse();
                return Ok((number, steps, place.start));
            }
        }
        Err(Damage::Gap.into())
    }
}
