//! `undo`, `redo` and `history`.

use crate::desk::{AFTER_E4, Desk, START, csv};

#[test]
fn undo_and_redo_go_by_steps_and_across_new() {
    let desk = Desk::after("1. e4 e5");
    desk.ok("new --variant gun");
    desk.ok("d4");
    desk.refuses("undo 5", "nothing-to-undo", "only 4 steps");
    desk.ok("undo 3");
    desk.is_at(AFTER_E4);
    desk.refuses("redo 4", "nothing-to-redo", "only 3 steps");
    assert_eq!(desk.json("redo 2")["variant"], "gun");
    desk.ok("c4");
    desk.refuses("redo", "nothing-to-redo", "nothing to redo");
}

#[test]
fn history_lists_the_steps_taken() {
    let desk = Desk::after("1. e4 e5");
    for words in ["undo", "resign", "new"] {
        desk.ok(words);
    }
    let rows = format!(
        "0,,start,,,{START}\n1,white,move,e4,e2e4,{AFTER_E4}\n2,black,resign,,,{AFTER_E4}\n3,,new,,,{START}"
    );
    assert_eq!(
        desk.ok("history"),
        format!("step,side,action,san,uci,fen\n{rows}")
    );
}

/// Everything that a user can see of a state.
fn state(desk: &Desk) -> (String, String) {
    (
        desk.feed("run --json", "status\npgn\nsvg\n").exits(0).out,
        desk.read("board.csv"),
    )
}

#[test]
fn any_commands_undone_and_redone_restore_every_state() {
    const OTHERS: [&str; 11] = [
        "put wN e4 d5",
        "remove a2",
        "turn black",
        "resign white",
        "draw",
        "new",
        "new --variant fibonacci",
        "new --variant baseline",
        "new --variant chess960 --number 77",
        "new --variant madhouse",
        "new --empty",
    ];
    for seed in 0..4 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let desk = Desk::after("new");
        let (mut states, mut present) = (vec![state(&desk)], 0);
        for _ in 0..70 {
            let target = rng.usize(..states.len());
            if rng.u8(..4) == 0 && target != present {
                desk.ok(&format!(
                    "{} {}",
                    if target < present { "undo" } else { "redo" },
                    target.abs_diff(present)
                ));
                assert!(
                    state(&desk) == states[target],
                    "seed {seed}: step {target} from {present}"
                );
                present = target;
                continue;
            }
            let mv = rng
                .choice(desk.position().legal_moves())
                .filter(|_| rng.u8(..4) > 0);
            let words = mv.map_or(OTHERS[rng.usize(..OTHERS.len())].into(), |mv| {
                format!("{mv}{}", ["", "draw?"][rng.usize(..2)])
            });
            if desk.run(&words).exit == Some(0) {
                present += 1;
                states.truncate(present);
                states.push(state(&desk));
            }
        }
        desk.ok(&format!("undo {}", present + 1));
        assert_eq!(desk.read("board.csv"), csv(START));
        for expected in &states {
            desk.ok("redo");
            assert!(state(&desk) == *expected, "seed {seed}");
        }
    }
}
