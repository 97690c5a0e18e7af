//! A diagnostic that game after game has is given three times, and then counted.

use super::console::{Console, Diagnostic};
use crate::text::counted;

const TIMES_GIVEN: usize = 3;
/// Past so many kinds of diagnostic, a new one is given each time, and takes no memory.
const KINDS_KEPT: usize = 100;

#[derive(Default)]
pub struct Repeats {
    /// For each topic in the order of coming, its first diagnostic and how often it has come.
    seen: Vec<(Diagnostic, usize)>,
}

impl Repeats {
    /// The diagnostic as it is to be given, unless it has been often enough.
    pub fn admit(&mut self, game: usize, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let is_same = |(first, _): &&mut (Diagnostic, usize)| first.topic == diagnostic.topic;
        if let Some((_, count)) = self.seen.iter_mut().find(is_same) {
            *count += 1;
            if *count > TIMES_GIVEN {
                return None;
            }
        } else if self.seen.len() < KINDS_KEPT {
            self.seen.push((diagnostic.clone(), 1));
        }
        Some(diagnostic.after(&format!("game {game}: ")))
    }

    pub fn sum_up(&self, console: &Console) {
        for (first, count) in self.seen.iter().filter(|(_, count)| *count > TIMES_GIVEN) {
            let more = counted(count - TIMES_GIVEN, "more time");
            console.report(first.clone().after(&format!("{more}, the like of: ")));
        }
    }
}
