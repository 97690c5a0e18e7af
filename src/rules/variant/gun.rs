//! Gun chess: a capturing piece shoots its victim and stays where it is.

use super::rulebook::{Capture, Rulebook};
use super::standard::BASE;

pub static RULES: Rulebook = Rulebook {
    name: "gun",
    summary: "A capturing piece stays where it is",
    capture: Capture::Shoot,
    ..BASE
};
