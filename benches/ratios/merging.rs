//! Merging ten times the games beside the games themselves, for each shape that could make a merge
//! search what it has added.

use std::fs;

use boardedit::Variant;

use crate::programs::{BOARDEDIT, folder, peak_kibibytes, timed};
use crate::timing::{Target, print_memory_row, print_row, race};

const KNIGHTS: [&str; 4] = ["Nf3", "Nf6", "Ng1", "Ng8"];

/// PGN that has something so many times.
type Shape = fn(usize) -> String;

const SHAPES: [(&str, Shape); 6] = [
    ("games with a comment each on one move", |count| {
        repeated(count, |n| format!("1. e4 {{game {n}}} e5 *\n\n"))
    }),
    ("games with a comment each on a copy of a move", |count| {
        repeated(count, |n| format!("1. e4 (1. e4 {{game {n}}} c5) e5 *\n\n"))
    }),
    ("games with a NAG each on one move", |count| {
        repeated(count, |n| format!("1. e4 ${} *\n\n", n % 60_000))
    }),
    ("nested copies of a move", |count| {
        let nested = |n: usize| format!("{0} ({0} {{copy {n}}} ", KNIGHTS[n % 4]);
        format!("{}{} *\n", repeated(count, nested), ")".repeat(count))
    }),
    ("side lines at one move", |count| {
        let line = |n| format!("(1. {} {{line {n}}}) ", ["e4", "d4"][2 * n / count]);
        format!("1. e4 {}e5 *\n", repeated(count, line))
    }),
    ("chapters from later positions", chapters),
];

pub fn run(scale: usize) {
    for (name, shape) in SHAPES {
        compare(name, 4_000 * scale, shape);
    }
}

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// One long game, in chapters of one move each. Its pawn moves keep it from the first position.
fn chapters(count: usize) -> String {
    let mut position = Variant::STANDARD.start();
    let mut pgn = String::new();
    for san in ["e4", "e5"]
        .iter()
        .chain(KNIGHTS.iter().cycle())
        .take(count)
    {
        pgn += &format!("[FEN \"{}\"]\n\n{san} {{on}} *\n\n", position.fen());
        position = position.play(position.parse_move(san).unwrap()).unwrap();
    }
    pgn
}

/// The time is that of merging into a new game, of merging once more, and of loading the history.
fn compare(work: &str, count: usize, shape: Shape) {
    let folder = folder("merging");
    for (name, count) in [("few.pgn", count), ("many.pgn", 10 * count)] {
        fs::write(folder.join(name), shape(count)).unwrap();
    }
    let start_afresh = || {
        let _ = fs::remove_file(folder.join("board.csv.history"));
        timed(BOARDEDIT, &folder, &["board.csv", "new"]);
    };
    let commands = |games| {
        let merge = vec!["board.csv", "import", games, "--merge", "-q"];
        [merge.clone(), merge, vec!["board.csv", "fen"]]
    };
    let time = |games| {
        start_afresh();
        let times = commands(games).map(|words| timed(BOARDEDIT, &folder, &words));
        times.into_iter().sum()
    };
    let memory = |games| {
        start_afresh();
        let peaks = commands(games).map(|words| peak_kibibytes(&folder, &words));
        peaks.into_iter().fold(0.0, f64::max)
    };

    let [many, few] = race(3, [&mut || time("many.pgn"), &mut || time("few.pgn")]);
    let (work, beside) = (format!("Merging {} {work}", 10 * count), count.to_string());
    print_row(&work, &beside, &many, &few, Target::AtMost(15.0));
    print_memory_row(&work, &beside, memory("many.pgn"), memory("few.pgn"), 15.0);
}
