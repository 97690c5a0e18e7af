//! `--where`, `--select` and `--unique`, and the library's `Condition`.

mod answers;
mod comparisons;
mod importing;
mod random;
mod selecting;
mod slips;
mod unique;

use crate::desk::{Desk, Ran};

/// Games 1 and 3 are good, and game 2 goes wrong at its second half-move.
const WITH_A_BAD_GAME: &str = r#"[White "Ann"]

1. e4 d5 2. exd5 Qxd5 3. Nc3 Qe5+ 1-0

[White "Bo"]

1. e4 e4 *

[White "Cy"]
[ECO "A00"]

1. f3 e5 2. g4 Qh4# 0-1
"#;
const PUZZLES: &str = include_str!("../../../samples/puzzles.csv");
/// Ra8 is the only mate.
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// A command on a collection that comes from standard input.
fn on(collection: impl AsRef<[u8]>, words: &str) -> Ran {
    Desk::empty().call(&format!("- {words}"), collection)
}

fn asking(collection: impl AsRef<[u8]>, words: &str, condition: &str) -> Ran {
    let condition = shlex::try_quote(condition).unwrap();
    on(collection, &format!("{words} --where {condition}"))
}

/// The rows under the header, with spaces between them.
fn rows(ran: &Ran) -> String {
    ran.out.lines().skip(1).collect::<Vec<_>>().join(" ")
}

/// Each condition keeps those rows, and gives no warning.
#[track_caller]
fn assert_keeps(collection: &str, words: &str, cases: &[(&str, &str)]) {
    for &(condition, kept) in cases {
        let ran = asking(collection, words, condition).exits(0);
        assert_eq!(rows(&ran), kept, "{condition}");
        assert!(!ran.err.contains("warning"), "{condition}: {}", ran.err);
    }
}
