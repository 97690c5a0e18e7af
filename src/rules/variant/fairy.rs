//! Fairy chess: the queen also leaps like a knight.

use super::rulebook::Rulebook;
use super::standard::BASE;
use crate::board::Role;
use crate::rules::geometry::{Army, Leap, Movement, Ride};

pub static RULES: Rulebook = Rulebook {
    name: "fairy",
    summary: "The queen also leaps like a knight",
    army: &Army::STANDARD.with(
        Role::Queen,
        Movement {
            leaps: &[Leap(1, 2)],
            rides: &[Ride::Straight, Ride::Diagonal],
        },
    ),
    ..BASE
};
