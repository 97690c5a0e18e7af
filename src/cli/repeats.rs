//! A remark that game after game has is given three times, and then counted.

use super::console::{Console, Diagnostic};
use crate::text::counted;

const TIMES_GIVEN: usize = 3;
/// Past so many kinds of remark, a new one is given each time, and takes no memory.
const KINDS_KEPT: usize = 100;

#[derive(Default)]
pub struct Repeats {
    /// For each topic in the order of coming, its first diagnostic and how often it has come.
    seen: Vec<(Diagnostic, usize)>,
}

impl Repeats {
    /// The remark as it is to be given, unless it has been often enough.
    pub fn admit(&mut self, game: usize, remark: Diagnostic) -> Option<Diagnostic> {
        let is_same = |(first, _): &&mut (Diagnostic, usize)| first.topic == remark.topic;
        if let Some((_, count)) = self.seen.iter_mut().find(is_same) {
            *count += 1;
            if *count > TIMES_GIVEN {
                return None;
            }
        } else if self.seen.len() < KINDS_KEPT {
            self.seen.push((remark.clone(), 1));
        }
        Some(remark.after(&format!("game {game}: ")))
    }

    pub fn sum_up(&self, console: &Console) {
        for (first, count) in self.seen.iter().filter(|(_, count)| *count > TIMES_GIVEN) {
            let more = counted(count - TIMES_GIVEN, "more time");
            console.remark(first.clone().after(&format!("{more}, the like of: ")));
        }
    }
}
