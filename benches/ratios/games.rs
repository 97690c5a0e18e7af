//! Seeded random games, in the forms that the jobs need.

use std::fmt::Write;

use boardedit::{Color, Position, Variant};
use fastrand::Rng;

/// A script of so many moves, one a line, with `new` before each game.
pub fn script(moves: usize) -> String {
    // Random games seldom end by themselves.
    const LONGEST_GAME: usize = 300;
    let mut rng = Rng::with_seed(1);
    let mut script = String::new();
    let mut position = Variant::STANDARD.start();
    let mut played = LONGEST_GAME;
    for _ in 0..moves {
        if played == LONGEST_GAME || position.legal_moves().is_empty() {
            (position, played) = (Variant::STANDARD.start(), 0);
            script += "new\n";
        }
        let mv = rng.choice(position.legal_moves()).unwrap();
        (position, played) = (position.play(mv).unwrap(), played + 1);
        writeln!(script, "{mv}").unwrap();
    }
    script
}

/// One game as a database has it: ten tags, and 40 to 120 half-moves in wrapped lines.
pub fn database_game(rng: &mut Rng) -> String {
    let mut text = format!(
        "[Event \"Open {}\"]\n[Site \"?\"]\n[Date \"2000.01.01\"]\n[Round \"1\"]\n\
         [White \"Player {}\"]\n[Black \"Player {}\"]\n[Result \"*\"]\n\
         [WhiteElo \"{}\"]\n[BlackElo \"2400\"]\n[ECO \"A00\"]\n\n",
        rng.u8(..),
        rng.u16(..),
        rng.u16(..),
        // One in thirty has 2800 or more.
        rng.u16(2220..2820),
    );
    let mut position = Variant::STANDARD.start();
    for ply in 0..rng.usize(40..=120) {
        let mv = rng.choice(position.legal_moves()).unwrap();
        let next = position.play(mv).unwrap();
        if next.legal_moves().is_empty() {
            break;
        }
        if position.turn() == Some(Color::White) {
            write!(text, "{}. ", ply / 2 + 1).unwrap();
        }
        text += &position.san(mv);
        text.push(if ply % 12 == 11 { '\n' } else { ' ' });
        position = next;
    }
    text + "*\n\n"
}

/// A game of so many moves in all: each tenth is on the main line, and has a side line of nine.
/// Each main move and each side line has a comment.
pub fn annotated(nodes: usize) -> String {
    const SIDE_LINE: usize = 9;
    let mut rng = Rng::with_seed(1);
    let mut text = String::new();
    let mut position = Variant::STANDARD.start();
    for _ in 0..nodes / (SIDE_LINE + 1) {
        let before = position.clone();
        text += &step(&mut position, &mut rng);
        text += "$1 {keeps up the pressure on the long diagonal} (";
        let mut aside = before;
        for _ in 0..SIDE_LINE {
            text += &step(&mut aside, &mut rng);
        }
        text += "{and the position is unclear})\n";
    }
    text + "*\n"
}

/// Makes a move that leaves the game open, and returns it in SAN.
fn step(position: &mut Position, rng: &mut Rng) -> String {
    let mut moves = position.legal_moves();
    rng.shuffle(&mut moves);
    let goes_on = |mv: &_| !position.play(*mv).unwrap().legal_moves().is_empty();
    let mv = moves.into_iter().find(goes_on).unwrap();
    let san = position.san(mv);
    *position = position.play(mv).unwrap();
    san + " "
}
