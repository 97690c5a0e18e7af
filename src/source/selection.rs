//! Choosing games of a collection by their numbers, or by a tag.

use std::iter;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Entry, SourceError, SourceErrorKind};

/// The numbers of some games, as in `2-5,9` or `100-`. The ranges are kept with the lowest last.
#[derive(Clone)]
pub struct GameNumbers(Vec<RangeInclusive<usize>>);

/// A test such as `Themes=mateIn2`, which holds if the tag has that text in it, in any letter case.
#[derive(Clone)]
pub struct TagTest {
    pub name: String,
    pub text: String,
}

impl GameNumbers {
    pub fn all() -> GameNumbers {
        GameNumbers(vec![0..=usize::MAX])
    }

    /// The entries of these numbers. None is read after the last.
    pub fn pick<I>(self, mut entries: I) -> impl Iterator<Item = I::Item>
    where
        I: Iterator<Item = Result<Entry, SourceError>>,
    {
        let GameNumbers(mut ranges) = self;
        let mut found = 0;
        iter::from_fn(move || {
            loop {
                while *ranges.last()?.end() <= found {
                    ranges.pop();
                }
                let error = match entries.next() {
                    Some(Ok(entry)) => {
                        found = entry.number();
                        if ranges.last()?.contains(&found) {
                            return Some(Ok(entry));
                        }
                        continue;
                    }
                    Some(Err(error)) => error,
                    None => {
                        let wanted = *ranges.iter().rfind(|range| *range.start() > found)?.start();
                        SourceErrorKind::NoSuchGame { wanted, found }.into()
                    }
                };
                ranges.clear();
                return Some(Err(error));
            }
        })
    }
}

impl FromStr for GameNumbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<GameNumbers, Self::Err> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let first: usize = first.trim().parse().ok()?;
            let last = match last.trim() {
                "" => usize::MAX,
                last => last.parse().ok()?,
            };
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        let mut ranges =
            ranges.ok_or("use whole numbers from 1 up, or ranges: 7, 2-5,9 or 100-")?;
        ranges.sort_by_key(|range| std::cmp::Reverse(*range.start()));
        Ok(GameNumbers(ranges))
    }
}

impl TagTest {
    /// Reads `NAME=TEXT`.
    pub fn read(test: &str) -> Option<TagTest> {
        let (name, text) = test.split_once('=').filter(|(name, _)| !name.is_empty())?;
        Some(TagTest {
            name: name.trim().into(),
            text: text.into(),
        })
    }
}
