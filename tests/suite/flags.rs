//! The global flags, the shape of the command line, and standard output.

use std::process::Stdio;

use crate::desk::{AFTER_E4, BOARDEDIT, Desk, Ran, START, assert_says, csv};

#[test]
fn a_dry_run_writes_nothing() {
    let desk = Desk::bare(START);
    assert_eq!(
        desk.call("--dry-run board.csv e2 e4", "").exits(0).out,
        "e4\n"
    );
    desk.ok("new --empty --dry-run");
    assert_eq!(
        desk.feed("run --dry-run", "e4\ne5\n").exits(0).out,
        "e4\ne5\n"
    );
    assert_eq!(desk.names(), ["board.csv"]);
    desk.is_at(START);
}

#[test]
fn free_waives_turns_and_kings_but_not_safety() {
    assert_eq!(
        Desk::bare(START).ok("e7 e5 d7 d5 Nc6 --free"),
        "e5\nd5\nNc6"
    );
    assert_eq!(
        Desk::bare("8/8/8/8/8/8/8/1N6").ok("b1 c3 c3 e4 --free"),
        "Nc3\nNe4"
    );
    Desk::bare("4k3/8/8/8/8/8/8/K3R3").refuses("e1 e8 --free", "king-capture", "never captured");
    Desk::bare("8/4r3/8/8/8/8/4N3/4K3").refuses("e2 c3 --free", "king-in-check", "e7");
}

#[test]
fn no_history_neither_reads_nor_writes_it() {
    let desk = Desk::after("e4");
    let history = desk.read("board.csv.history");
    desk.ok("d2 d4 --no-history");
    assert_eq!(desk.read("board.csv.history"), history);
    desk.refuses("undo --no-history", "nothing-to-undo", "nothing to undo");
    assert_says(
        &Desk::bare(START)
            .feed("run --no-history", "e2 e4\nd2 d4\n")
            .exits(1)
            .err,
        "Black's move",
    );
}

#[test]
fn quiet_prints_errors_only() {
    let desk = Desk::bare(START);
    let ran = desk.run("-q e2 e4").exits(0);
    assert_eq!((ran.out, ran.err), Default::default());
    assert_says(&desk.run("e2 e4 --quiet").exits(1).err, "error: e2 to e4");
}

#[test]
fn slips_in_the_shape_of_the_line_get_a_hint() {
    let desk = Desk::bare(START);
    for (words, says) in [
        ("e2 e4", "FILE is missing"),
        ("show", "FILE is missing"),
        ("show board.csv", "FILE comes before"),
        ("board.csv e2 e4 show", "stands before a command"),
        ("qeury in.txt out.txt", "did you mean `query`?"),
        ("board.csv man", "no FILE"),
        ("board.csv undo 0", "invalid value"),
    ] {
        assert_says(&desk.call(words, "").exits(2).err, says);
    }
    assert_says(&desk.call("--help", "").exits(0).out, "\nPlay:\n  new ");
    assert_says(&desk.ok("undo --help"), "Usage: boardedit FILE undo");
    desk.call("./query new", "").exits(0);
    assert_eq!(desk.read("query"), csv(START));
}

#[test]
fn a_mistyped_file_name_leaves_nothing_behind() {
    let desk = Desk::empty();
    desk.fails("e2 e4", 4, "io", "no such file");
    assert!(desk.names().is_empty());
}

#[test]
fn users_text_cannot_steer_the_terminal() {
    let desk = Desk::with(csv(START).replacen('0', "\x1b[2J", 1));
    for words in [
        "board.csv show",
        "board.csv \x1b[2J",
        "\x1b[2J.csv show",
        "board.csv --\x07",
    ] {
        let err = desk.call(words, "").err;
        assert!(
            err.starts_with("error") && !err.contains(['\x1b', '\x07']),
            "{err:?}"
        );
    }
}

#[test]
fn a_closed_pipe_does_not_fail_a_saved_move() {
    let desk = Desk::bare(START);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = Ran::from(
        desk.command(BOARDEDIT, "board.csv e2 e4")
            .stdout(Stdio::from(writer))
            .output()
            .unwrap(),
    );
    assert_eq!(ran.exits(0).err, "");
    desk.is_at(AFTER_E4);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_for_output_fails_a_look_but_not_a_saved_move() {
    let desk = Desk::bare(START);
    for (words, exit) in [("board.csv fen", 4), ("board.csv e2 e4", 0)] {
        let full = std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap();
        assert_says(
            &Ran::from(
                desk.command(BOARDEDIT, words)
                    .stdout(full)
                    .output()
                    .unwrap(),
            )
            .exits(exit)
            .err,
            "cannot print",
        );
    }
}

#[test]
fn completions_and_manual_come_from_the_grammar() {
    let desk = Desk::empty();
    for shell in ["bash", "zsh", "fish"] {
        assert_says(
            &desk.call(&format!("completions {shell}"), "").exits(0).out,
            "all-or-nothing",
        );
    }
    let page = desk.call("man", "").exits(0).out;
    assert!(
        [".TH boardedit", ".SS \"which-move\"", "think\\-ms"]
            .iter()
            .all(|words| page.contains(words)),
        "{page}"
    );
}
