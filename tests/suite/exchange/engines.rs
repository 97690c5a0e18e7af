//! The conversation with an engine, and each way it can go wrong, with shell scripts for engines.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use crate::desk::{AFTER_E4, BOARDEDIT, Desk, START, assert_says};

const ENGINE: &str = "--engine ./engine --think-ms 5";

/// Written by a child process: a file that this one has open for writing cannot be run.
fn install(desk: &Desk, body: &str) {
    desk.write("source", format!("#!/bin/sh\n{body}\n"));
    assert!(
        desk.command("install", "source engine")
            .status()
            .unwrap()
            .success()
    );
}

/// An engine that keeps what it hears, and does `on_go` when asked to move.
fn talker(on_go: &str) -> String {
    format!(
        r#"while read -r line; do echo "$line" >> heard; case $line in
             uci) echo "option name UCI_Chess960 type check"; echo "option name Skill Level type spin"; echo uciok ;;
             isready) echo readyok ;; go*) {on_go} ;; quit) exit ;;
           esac; done"#
    )
}

/// Waits until the process whose number is in the file `pid` has ended.
fn assert_ends(desk: &Desk) {
    let running = || {
        let state = desk
            .command("ps", &format!("-o stat= -p {}", desk.read("pid")))
            .output()
            .unwrap()
            .stdout;
        !state.is_empty() && !state.trim_ascii().starts_with(b"Z")
    };
    wait_until(|| !running());
}

fn wait_until(done: impl Fn() -> bool) {
    assert!((0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        done()
    }));
}

#[test]
fn the_engine_hears_the_whole_game() {
    let desk = Desk::after("Nf3 Nf6 Ng1 Ng8");
    install(
        &desk,
        &talker("echo 'info string bestmove a2a3'; printf ' bestmove  e2e4 ponder e7e5\\r\\n'"),
    );
    assert_eq!(desk.ok(&format!("engine {ENGINE} --skill 3")), "e4");
    let setup = "uci\nsetoption name Skill Level value 3\nsetoption name UCI_Chess960 value false\nucinewgame\nisready\n";
    assert_eq!(
        desk.read("heard"),
        format!("{setup}position startpos moves g1f3 g8f6 f3g1 f6g8\ngo movetime 5\nquit\n")
    );
}

#[test]
fn it_is_never_sent_what_it_cannot_follow() {
    let desk = Desk::bare("8/8/8/8/8/8/8/K7");
    install(&desk, &talker("echo bestmove e7e5"));
    desk.fails(
        &format!("engine {ENGINE}"),
        3,
        "invalid-position",
        "no king",
    );
    desk.ok("new --variant gun");
    desk.fails(
        &format!("engine {ENGINE}"),
        4,
        "engine",
        "does not know the variant gun",
    );
    assert!(!desk.read("heard").contains("position"));
    desk.feed("import -", "1. e4 -- 2. d4").exits(0);
    desk.ok(&format!("engine {ENGINE}"));
    assert_says(
        &desk.read("heard"),
        "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4\n",
    );
}

#[test]
fn a_faulty_engine_changes_nothing() {
    let desk = Desk::bare(START);
    desk.fails("engine --engine ./missing", 4, "engine", "cannot start");
    for (body, says) in [
        (
            "echo 'no network file' >&2".into(),
            "before it said `uciok`; its last words were \"no network file\"",
        ),
        (talker("exit 1"), "before it said `bestmove`"),
        (talker("echo bestmove e2e5"), "illegal move, e2 to e5"),
        (talker("echo bestmove e7e5"), "illegal move"),
        (talker("echo 'bestmove (none)'"), "not a move"),
    ] {
        install(&desk, &body);
        desk.fails(&format!("engine {ENGINE}"), 4, "engine", says);
    }
}

#[test]
fn a_noisy_engine_is_heard_out() {
    let desk = Desk::bare(START);
    install(
        &desk,
        &talker("yes noise | head -n 50000 >&2; yes info | head -n 50000; echo bestmove e2e4"),
    );
    assert_eq!(desk.run(&format!("engine {ENGINE}")).exits(0).err, "");
    desk.is_at(AFTER_E4);
}

#[test]
fn a_silent_engine_is_ended_with_its_children() {
    let desk = Desk::bare(START);
    install(&desk, "sleep 600 & echo $! > pid; wait");
    desk.fails(&format!("engine {ENGINE}"), 4, "engine", "10 seconds late");
    assert_ends(&desk);
}

#[test]
fn an_engine_does_not_outlive_an_interrupted_boardedit() {
    let desk = Desk::bare(START);
    install(&desk, "echo $$ > number; mv number pid; exec sleep 600");
    let mut child = desk
        .command(BOARDEDIT, &format!("board.csv engine {ENGINE}"))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| desk.path("pid").exists());
    desk.command("sh", &format!("-c 'kill {}'", child.id()))
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_ends(&desk);
}

#[test]
fn the_lock_is_free_while_it_thinks_and_a_stale_move_is_dropped() {
    let desk = Desk::bare(START);
    install(
        &desk,
        &talker(&format!(
            "'{BOARDEDIT}' board.csv e4 -q; echo bestmove d2d4"
        )),
    );
    assert_eq!(
        desk.json(&format!("engine {ENGINE}"))["error"]["code"],
        "changed"
    );
    desk.is_at(AFTER_E4);
}

#[test]
fn undo_against_the_computer_takes_back_its_reply_too() {
    let desk = Desk::bare(START);
    install(&desk, &talker("echo bestmove e7e5"));
    desk.feed(&format!("play --computer black {ENGINE}"), "d4\nundo\ne4\n")
        .exits(0);
    assert_says(&desk.ok("pgn"), "1. e4 e5 *");
}
