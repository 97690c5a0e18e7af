//! Random editing, in every variant.

use boardedit::{BoardFile, Color, Error, MoveNumber, Place, Variant};
use fastrand::Rng;

use crate::desk::Desk;

/// All that a user can see of a game.
fn state(file: &BoardFile) -> String {
    let game = file.game();
    let position = game.position();
    format!(
        "{}{} {:?} {:?}",
        game.pgn(),
        position.fen(),
        position.turn(),
        game.outcome()
    )
}

fn number(rng: &mut Rng) -> MoveNumber {
    let side = if rng.bool() {
        Color::White
    } else {
        Color::Black
    };
    MoveNumber {
        number: rng.u32(1..5),
        side,
    }
}

/// One step that PGN can hold, or an error.
fn annotate(file: &mut BoardFile, rng: &mut Rng) -> Result<(), Error> {
    let legal = file.game().position().legal_moves();
    let mv = rng
        .choice(legal)
        .map(|mv| mv.to_string())
        .unwrap_or("a1a1".into());
    match rng.u8(..24) {
        0..=2 => file.goto(Place::Back),
        3 | 4 => file.goto(Place::After(number(rng))),
        5 => file.goto(
            rng.choice([Place::Start, Place::End, Place::Main, Place::Forward])
                .unwrap(),
        ),
        6 | 7 => file.note(
            rng.choice(["good", "[%clk 0:01:02]", "é (x) 1. e4; $2 *"])
                .unwrap(),
        ),
        8 => file.clear_notes(),
        9 => file.set_tag(
            rng.choice(["White", "ECO"]).unwrap(),
            &rng.u8(..).to_string(),
        ),
        10 => file.make_main_line(),
        11 => file.delete_line(),
        12 => {
            let before = file.game().at(Place::Back).unwrap_or(file.game().clone());
            let other = rng.choice(before.position().legal_moves());
            let other = other.map(|mv| mv.to_string()).unwrap_or_default();
            file.amend(before.position().move_number(), &other)
        }
        13 | 14 => file.play_moves(&(mv + "?!")),
        _ => file.play_moves(&mv),
    }
}

fn any_step(file: &mut BoardFile, rng: &mut Rng) -> Result<(), Error> {
    match rng.u8(..40) {
        0 => file.resign(Color::White),
        1 => file.new_game(&Variant::STANDARD.start()),
        2 => file.put([("a2".parse().unwrap(), None)]),
        3 => file.set_turn(Color::Black),
        4 => file.clear_tag("White"),
        _ => annotate(file, rng),
    }
}

#[test]
fn random_trees_survive_pgn() {
    let mut rng = Rng::with_seed(11);
    let mut side_lines = 0;
    for variant in Variant::all().flat_map(|variant| [variant; 12]) {
        let desk = Desk::empty();
        let mut file = BoardFile::create(desk.path("board.csv"), &variant.start()).unwrap();
        for _ in 0..80 {
            let _ = annotate(&mut file, &mut rng);
        }
        let pgn = file.game().pgn();
        file.import(pgn.as_bytes()).unwrap();
        assert_eq!(file.game().pgn(), pgn);
        file.save().unwrap();
        assert_eq!(desk.run("pgn").out, pgn);
        side_lines += pgn.matches(" (").count();
    }
    assert!(side_lines > 300);
}

#[test]
fn undo_and_redo_restore_every_state_across_reloads() {
    let mut rng = Rng::with_seed(12);
    for variant in Variant::all().flat_map(|variant| [variant; 3]) {
        let desk = Desk::empty();
        let mut file = BoardFile::create(desk.path("board.csv"), &variant.start()).unwrap();
        let mut states = vec![state(&file)];
        let mut present = 0;
        for _ in 0..150 {
            let target = present.max(3) - 3 + rng.usize(..7);
            match rng.u8(..8) {
                0 => {
                    file.save().unwrap();
                    file = BoardFile::open(desk.path("board.csv")).unwrap();
                }
                1 if target < states.len() => {
                    file.undo(present.saturating_sub(target)).unwrap();
                    file.redo(target.saturating_sub(present)).unwrap();
                    present = target;
                }
                _ if any_step(&mut file, &mut rng).is_ok() => {
                    present += 1;
                    states.truncate(present);
                    states.push(state(&file));
                }
                _ => {}
            }
            assert_eq!(state(&file), states[present]);
        }
        file.save().unwrap();
        let mut file = BoardFile::open(desk.path("board.csv")).unwrap();
        for expected in states[..present].iter().rev() {
            file.undo(1).unwrap();
            assert_eq!(state(&file), *expected);
        }
    }
}
