//! Fibonacci chess: turns are 1, 1, 2, 3, 5, ... moves long.

use super::rulebook::Rulebook;
use super::standard::BASE;

pub static RULES: Rulebook = Rulebook {
    name: "fibonacci",
    summary: "Turns are 1, 1, 2, 3, 5, ... moves long; giving check ends the turn",
    turn_length: Some(turn_length),
    draws_by_count: false,
    ..BASE
};

/// Stops growing where a `u64` does, at a length that nobody will play out.
fn turn_length(earlier_turns: u64) -> u64 {
    let grow = |(this, next): (u64, u64), _| Some((next, this.checked_add(next)?));
    (0..earlier_turns)
        .try_fold((1, 1), grow)
        .map_or(u64::MAX, |(this, _)| this)
}
