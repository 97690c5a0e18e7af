//! Histories that a crash cut short, or that something else damaged.

use boardedit::BoardFile;

use crate::desk::{AFTER_E4, Desk, START, assert_says, csv};

/// A history line with its checksum.
fn summed(content: &str) -> String {
    format!("{content}\t{:08x}", crc32fast::hash(content.as_bytes()))
}

#[test]
fn cut_at_any_byte_of_its_last_record_the_game_is_wholly_old_or_wholly_new() {
    for first_call in ["fen", "e4"] {
        let desk = Desk::after(first_call);
        let ([old_board, old_history], old) = (desk.stored(), desk.position());
        desk.ok("Nf3 Nf6 --free");
        let ([new_board, Some(history)], new) = (desk.stored(), desk.position()) else {
            panic!("no history")
        };
        let mark = history.len() - "done\n".len();
        for length in old_history.map_or(0, |old| old.len())..history.len() {
            // The rename comes only after the whole record.
            let boards = [(&old_board, &old), (&new_board, &new)];
            for (board, expected) in boards.into_iter().take(if length >= mark { 2 } else { 1 }) {
                desk.restore(&[board.clone(), Some(history[..length].into())]);
                assert_eq!(desk.position(), *expected, "cut at {length}");
                desk.play_randomly(1, &mut fastrand::Rng::with_seed(1));
                desk.ok("undo");
                assert_eq!(desk.position(), *expected, "cut at {length}");
            }
        }
    }
}

#[test]
fn a_move_that_was_never_renamed_does_not_explain_a_later_edit() {
    let desk = Desk::after("d4");
    desk.write(
        "board.csv.history",
        desk.read("board.csv.history").replace("done\n", ""),
    );
    std::fs::rename(desk.path("board.csv"), desk.path(".board.csv.tmp")).unwrap();
    desk.write("board.csv", csv(AFTER_E4));
    assert!(!desk.ok("history").contains("d2d4"));
}

#[test]
fn an_unusable_history_is_left_alone_and_the_board_still_shows() {
    let desk = Desk::after("e4");
    let sound = desk.read("board.csv.history");
    let without_a_step: String = sound
        .split_inclusive('\n')
        .filter(|line| !line.contains("start"))
        .collect();
    for (history, says) in [
        ("something else\n".into(), "not a boardedit history"),
        (sound.replace("history 1", "history 5"), "newer boardedit"),
        (sound.replace("KQkq", "KQk"), "damaged in line 2"),
        (without_a_step, "steps are missing"),
    ] {
        desk.write("board.csv.history", history);
        for words in ["e5", "new --force", "history"] {
            desk.fails(words, 3, "bad-history", says);
        }
        assert_says(&desk.run("show").exits(0).err, "--no-history");
    }
    desk.ok("e7 e5 --no-history");
}

#[test]
fn a_redo_that_meets_an_illegal_step_changes_nothing() {
    let desk = Desk::after("e4 Nf6");
    desk.ok("undo 2");
    desk.write(
        "board.csv.history",
        desk.read("board.csv.history")
            .replace(&summed("2\tmove\tg8f6"), &summed("2\tmove\tg8g6")),
    );
    assert_eq!(
        desk.feed("run --keep-going", "redo 2\nfen\n")
            .exits(3)
            .out
            .trim(),
        START
    );
}

#[test]
fn changed_line_ends_do_no_harm() {
    let desk = Desk::after("d4");
    desk.write(
        "board.csv.history",
        desk.read("board.csv.history").replace('\n', "\r\n") + "\n",
    );
    desk.ok("undo");
    desk.ok("e4");
    desk.is_at(AFTER_E4);
}

#[test]
fn finished_games_are_not_read() {
    let desk = Desk::bare(START);
    desk.feed("run --all-or-nothing", "d4\nnew\n".repeat(300))
        .exits(0);
    desk.write(
        "board.csv.history",
        desk.read("board.csv.history").replacen("d2d4", "junk", 1),
    );
    desk.ok("e4");
    desk.ok("undo 400");
    desk.fails("history", 3, "bad-history", "damaged");
}

/// Lines get their checksums back, so that the damage reaches the code behind that check.
#[test]
fn no_bytes_make_the_reader_panic() {
    let sound = include_str!("../../fixtures/history-v1/board.csv.history");
    let words: Vec<&str> = sound
        .split(['\t', '\n'])
        .chain(["18446744073709551615", "", "e1e1", "K@e4", "0000"])
        .collect();
    let (desk, mut rng, mut refused) = (Desk::bare(START), fastrand::Rng::with_seed(1), 0);
    for round in 0..3000 {
        let mut lines: Vec<String> = sound
            .lines()
            .take(rng.usize(2..=sound.lines().count()))
            .map(String::from)
            .collect();
        let line = lines.len() - rng.usize(1..lines.len().min(8));
        let mut fields: Vec<&str> = lines[line].split('\t').collect();
        let field = rng.usize(..fields.len());
        fields[field] = words[rng.usize(..words.len())];
        let content = fields[..fields.len() - 1].join("\t");
        lines[line] = summed(&content);
        let mut history = (lines.join("\n") + "\n").into_bytes();
        if round % 4 == 0 {
            let place = rng.usize(..history.len());
            history[place] = rng.u8(..);
        }
        desk.write("board.csv.history", history);
        if let Err(error) = BoardFile::open(desk.path("board.csv")) {
            assert_eq!(error.code(), "bad-history");
            refused += 1;
        } else if round % 20 == 0 {
            assert!(matches!(
                desk.feed("run --keep-going --dry-run", "history\nredo\nundo 9\npgn\n")
                    .exit,
                Some(0..=3)
            ));
        }
    }
    assert!((500..2900).contains(&refused));
}
