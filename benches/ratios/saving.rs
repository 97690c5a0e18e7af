//! One move, from the start of the process to its end.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use crate::timing::{Target, medians, print_row, seconds};
use crate::{BOARDEDIT, boardedit, command, folder, script};

const ROUNDS: usize = 501;

pub fn run(scale: usize) {
    let steps = 100_000 * scale;
    let [bare, fresh, long] = ["bare", "fresh", "long"].map(folder);
    fs::write(
        long.join("games.txt"),
        script::random_games(steps) + "new\n",
    )
    .unwrap();
    boardedit(
        &long,
        &["board.csv", "run", "games.txt", "--all-or-nothing", "-q"],
    );
    for folder in [&bare, &fresh] {
        boardedit(folder, &["board.csv", "new"]);
    }
    let yardstick = Path::new(BOARDEDIT)
        .with_file_name("examples")
        .join("bare-save");
    let rewrite = &mut || timed(&bare, &yardstick, &[]);
    let [bare, fresh, long] = medians(
        ROUNDS,
        [rewrite, &mut || first_move(&fresh), &mut || {
            first_move(&long)
        }],
    );
    print_row(
        "One move, saved durably",
        "a bare durable rewrite",
        fresh,
        bare,
        Target::AtMost(1.3),
    );
    print_row(
        &format!("The same after {steps} steps"),
        "a first move",
        long,
        fresh,
        Target::AtMost(1.5),
    );
}

/// Times 1. e4, and starts a new game for the next round. The history only ever grows.
fn first_move(folder: &Path) -> f64 {
    let time = timed(folder, Path::new(BOARDEDIT), &["board.csv", "e2", "e4"]);
    boardedit(folder, &["board.csv", "new"]);
    // Leaves no unsynced mark for the next contestant's sync to pay for.
    File::open(folder.join("board.csv.history"))
        .unwrap()
        .sync_all()
        .unwrap();
    time
}

fn timed(folder: &Path, program: &Path, arguments: &[&str]) -> f64 {
    let mut command = command(program, folder, arguments);
    command.stdout(Stdio::null());
    seconds(|| assert!(command.status().unwrap().success()))
}
