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
    let (mut this, mut next) = (1_u64, 1);
    for _ in 0..earlier_turns {
        let Some(sum) = this.checked_add(next) else {
            return u64::MAX;
        };
        (this, next) = (next, sum);
    }
    this
}
