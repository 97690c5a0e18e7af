//! A save changes the cells that changed, and no other byte.

use boardedit::BoardFile;

use super::{DRESSES, blanks, cells, labelled};
use crate::desk::{AFTER_E4, Desk, KIWIPETE, START, csv, placement};

#[test]
fn after_random_moves_a_file_is_what_its_program_would_have_saved() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, dress) in DRESSES {
        let desk = Desk::with(dress(&csv(KIWIPETE)));
        let mut file = BoardFile::open(desk.path("board.csv")).unwrap();
        for _ in 0..12 {
            let Some(mv) = rng.choice(file.game().position().legal_moves()) else {
                break;
            };
            file.play(mv).unwrap();
            file.save().unwrap();
            let expected = dress(&csv(&file.game().position().fen()));
            assert_eq!(
                desk.stored()[0]
                    .as_ref()
                    .unwrap()
                    .escape_ascii()
                    .to_string(),
                expected.escape_ascii().to_string(),
                "{name}"
            );
        }
    }
}

#[test]
fn untouched_cells_keep_their_spelling() {
    let after_e4 = |content: String| {
        let desk = Desk::with(content);
        desk.ok("e2 e4");
        assert_eq!(desk.ok("fen"), AFTER_E4);
        desk.read("board.csv")
            .lines()
            .skip(4)
            .step_by(2)
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_eq!(after_e4(blanks(&csv(START))), ",,,,1,,,|1,1,1,1,0,1,1,1");
    assert_eq!(
        after_e4(cells(&csv(START), ";", |n| format!("{n},0"))),
        "0,0;0,0;0,0;0,0;1;0,0;0,0;0,0|1,0;1,0;1,0;1,0;0;1,0;1,0;1,0"
    );
}

#[test]
fn a_file_that_would_not_read_back_is_not_written() {
    // Beside the label 7, these pieces would spell the header of pandas.
    let desk = Desk::with(labelled(&csv("k7/2PNBRQ1/8/8/8/8/8/8")).replace("5,0\n6", "5,0,7\n6"));
    desk.fails("put wK h7", 3, "bad-board", "read back");
    // With e4 filled, the blank left at the end of rank 6 would pass for a missing cell.
    let content = csv(START)
        .replace('\n', ",\n")
        .replacen("0,0,\n", "0,\n", 1)
        .replace(
            "0,0,0,0,0,0,0,0,\n0,0,0,0,0,0,0,0,\n1",
            "0,0,0,0,,0,0,0,\n0,0,0,0,0,0,0,0,\n1",
        );
    Desk::with(content).fails("e2 e4", 3, "bad-board", "read back");
}

#[test]
fn no_bytes_make_the_reader_panic_or_a_rewrite_go_astray() {
    let mut rng = fastrand::Rng::with_seed(2);
    let alphabet = b",;\t \"\r\n-0123678ah#.\xff\xfe\xe2\x00";
    let (desk, mut read) = (Desk::empty(), 0);
    for round in 0..4000 {
        let mut content = DRESSES[round % DRESSES.len()].1(&csv(START));
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..content.len());
            let end = (place + rng.usize(..3)).min(content.len());
            content.splice(
                place..end,
                (0..rng.usize(..3)).map(|_| alphabet[rng.usize(..alphabet.len())]),
            );
        }
        desk.restore(&[Some(content), None]);
        let Ok(mut file) = BoardFile::open(desk.path("board.csv")) else {
            continue;
        };
        read += 1;
        if read % 8 == 0
            && rng
                .choice(file.game().position().legal_moves())
                .is_some_and(|mv| file.play(mv).is_ok())
        {
            file.save().unwrap();
            assert_eq!(
                placement(&desk.position().fen()),
                placement(&file.game().position().fen())
            );
        }
    }
    assert!(read > 200);
}
