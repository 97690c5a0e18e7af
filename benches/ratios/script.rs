//! Random games through `run`, beside python-chess.

use std::fs;

use boardedit::Variant;

use crate::timing::{Target, medians, print_row, seconds};
use crate::{boardedit, command, finish, folder};

/// Random games seldom end by themselves.
const LONGEST_GAME: usize = 300;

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
    fs::write(folder.join("games.txt"), random_games(moves)).unwrap();
    let mut their_fen = String::new();
    let ours = &mut || {
        let _ = fs::remove_file(folder.join("board.csv.history"));
        seconds(|| {
            drop(boardedit(
                &folder,
                &["board.csv", "run", "games.txt", "--all-or-nothing", "-q"],
            ))
        })
    };
    let theirs = &mut || {
        let printed = finish(command("python3", &folder, &["-c", PYTHON]));
        let (time, fen) = printed.split_once(' ').unwrap();
        their_fen = fen.into();
        time.parse().unwrap()
    };
    let [ours, theirs] = medians(5, [ours, theirs]);
    assert_eq!(boardedit(&folder, &["board.csv", "fen"]), their_fen);
    print_row(
        &format!("{moves} moves through `run`"),
        "python-chess",
        ours,
        theirs,
        Target::AtLeastAsFast(20.0),
    );
}

/// A script of so many moves, one a line, with `new` before each game.
pub fn random_games(moves: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut script, mut position, mut played) =
        (String::new(), Variant::STANDARD.start(), LONGEST_GAME);
    for _ in 0..moves {
        if played == LONGEST_GAME || position.legal_moves().is_empty() {
            (position, played) = (Variant::STANDARD.start(), 0);
            script += "new\n";
        }
        let mv = rng.choice(position.legal_moves()).unwrap();
        (position, played) = (position.play(mv).unwrap(), played + 1);
        script += &format!("{mv}\n");
    }
    script
}
