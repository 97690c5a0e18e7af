//! Sparing `each --unique` the work of a command whose row would be dropped.

use std::collections::HashSet;
use std::sync::Arc;
use std::{iter, mem};

use super::runner::Request;
use super::{at_ply, facts_of, is_of_position};
use crate::cli::chosen::boxed;
use crate::cli::listing::Listing;
use crate::cli::listing::sieve::Sieve;
use crate::fields::{Facts, Fingerprint, Fingerprinter, GameFacts, Level};
use crate::source::Entry;

/// The rows that have been kept, among the entries that have been dealt out to the jobs.
struct Duplicates {
    sieve: Sieve,
    request: Arc<Request>,
    seen: HashSet<Fingerprint>,
}

/// Takes the duplicates out of the listing's entries, unless an answer has a say in which rows
/// are kept.
pub fn drop_early(listing: &mut Listing, request: &Arc<Request>) {
    let filter = &listing.chosen.filter;
    let needs_no_answer = |unique: &mut Fingerprinter| {
        let mut operands = filter.operands().iter().chain(unique.operands());
        operands.all(|operand| operand.level() < Level::Answer)
    };
    let Some(unique) = listing.unique.take_if(needs_no_answer) else {
        return;
    };
    let mut duplicates = Duplicates {
        sieve: Sieve {
            filter: Arc::clone(filter),
            unique: Some(unique),
        },
        request: Arc::clone(request),
        seen: HashSet::new(),
    };
    let entries = &mut listing.chosen.entries;
    let all = mem::replace(entries, boxed(iter::empty()));
    *entries = boxed(all.filter(move |entry| match entry {
        Ok(entry) => !duplicates.is_duplicate(entry),
        Err(_) => true,
    }));
}

impl Duplicates {
    /// A bad game is none, so that it goes on to be reported.
    fn is_duplicate(&mut self, entry: &Entry) -> bool {
        let text = entry.text();
        let game = facts_of(&text, &self.sieve.filter);
        let key = self.key_if_kept(&game);
        key.is_some_and(|key| !self.seen.insert(key)) && game.replay().is_ok()
    }

    fn key_if_kept(&mut self, game: &GameFacts) -> Option<Fingerprint> {
        let sieve = &mut self.sieve;
        if !sieve.filter.admits(game).ok()? {
            return None;
        }
        if sieve.operands().any(is_of_position)
            && let Ok(standing) = self.request.game(game.entry)
        {
            return at_ply(game, standing.line().moves.len(), |facts| {
                let is_kept = sieve.filter.verdict(facts, Level::Notes) == Some(true);
                sieve.key(facts).filter(|_| is_kept)
            })?;
        }
        sieve.key(Facts::of_game(game))
    }
}
