//! Baseline chess: the players begin by placing their own back ranks.

use super::rulebook::{Castling, Rulebook, Start};
use super::standard::{ARRAY, BASE};

pub static RULES: Rulebook = Rulebook {
    name: "baseline",
    summary: "Take turns placing your back rank (N@b1), then play without castling",
    start: Start::Placed(ARRAY),
    castling: Castling::Never,
    draws_by_material: true,
    ..BASE
};
