//! Madhouse chess: a captured piece goes back on the board, where the capturer chooses.

use super::rulebook::{Capture, Rulebook};
use super::standard::BASE;

pub static RULES: Rulebook = Rulebook {
    name: "madhouse",
    summary: "The capturer puts the captured piece back on any empty square (exd5@h3)",
    capture: Capture::PutBack,
    ..BASE
};
