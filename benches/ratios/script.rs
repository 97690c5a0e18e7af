//! Random games through `run`, beside python-chess.

use std::fs;

use crate::games;
use crate::programs::{BOARDEDIT, boardedit, command, finish, folder, timed};
use crate::timing::{Target, print_row, race};

/// Prints the time of the loop alone, so that Python's start-up does not count for us.
const PYTHON: &str = r#"
import chess, time
start, board = time.perf_counter(), chess.Board()
for line in open("games.txt"):
    if line == "new\n":
        board.reset()
    else:
        board.push_uci(line.strip())
        board.outcome()
print(time.perf_counter() - start, board.fen())
"#;

pub fn run(scale: usize) {
    let (moves, folder) = (100_000 * scale, folder("script"));
    fs::write(folder.join("games.txt"), games::script(moves)).unwrap();
    let mut their_fen = String::new();
    let ours = &mut || {
        let _ = fs::remove_file(folder.join("board.csv.history"));
        let run = ["board.csv", "run", "games.txt", "--all-or-nothing", "-q"];
        timed(BOARDEDIT, &folder, &run)
    };
    let theirs = &mut || {
        let printed = finish(command("python3", &folder, &["-c", PYTHON]));
        let (time, fen) = printed.split_once(' ').unwrap();
        their_fen = fen.into();
        time.parse().unwrap()
    };
    let [ours, theirs] = race(9, [ours, theirs]);
    assert_eq!(boardedit(&folder, &["board.csv", "fen"]), their_fen);
    print_row(
        &format!("{moves} moves through `run`"),
        "python-chess",
        &ours,
        &theirs,
        Target::AtLeastAsFast(40.0),
    );
}
