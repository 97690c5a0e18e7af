//! Random editing, in every variant.

use boardedit::{
    BoardFile, Color, Error, Game, GameNode, Move, MoveNumber, Place, Position, Variant,
};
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

/// Few different moves, so that lines often meet.
pub fn likely_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    let legal = position.legal_moves();
    rng.choice(legal.iter().take(3)).copied()
}

fn random_line(start: &Position, rng: &mut Rng) -> String {
    let (mut position, mut line) = (start.clone(), String::new());
    for _ in 0..rng.usize(1..5) {
        if let Some(mv) = likely_move(&position, rng)
            && let Ok(next) = position.play(mv)
        {
            line += &format!("{} {}", position.san(mv), ["", "{idea} "][rng.usize(..2)]);
            position = next;
        }
    }
    line
}

/// One step that PGN can hold, or an error.
pub fn annotate(file: &mut BoardFile, rng: &mut Rng) -> Result<(), Error> {
    let mv = likely_move(file.game().position(), rng)
        .map(|mv| mv.to_string())
        .unwrap_or("a1a1".into());
    match rng.u8(..30) {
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
            let other = likely_move(before.position(), rng);
            let other = other.map(|mv| mv.to_string()).unwrap_or_default();
            file.amend(before.position().move_number(), &other)
        }
        24..=26 => {
            let line = random_line(file.game().position(), rng);
            file.add_line(&line)
        }
        27 => file.raise_line(),
        28 => file.mark(rng.choice(["!", "±", "$140", ""]).unwrap()),
        29 => file.set_result(rng.choice(["1-0", "1/2-1/2", "*"]).unwrap(), None),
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

/// The moves that lead to each node, and whether the main line goes through it.
fn lines(node: GameNode, path: &mut Vec<Move>, all: &mut Vec<(Vec<Move>, bool)>) {
    for child in node.children() {
        path.extend(child.last_move());
        all.push((path.clone(), child.is_on_main_line()));
        lines(child, path, all);
        path.pop();
    }
}

fn all_lines(game: &Game) -> Vec<(Vec<Move>, bool)> {
    let mut all = Vec::new();
    lines(game.root(), &mut Vec::new(), &mut all);
    all
}

#[test]
fn every_stored_move_can_be_played_and_comes_back_from_pgn() {
    let mut rng = Rng::with_seed(13);
    let mut past_the_end = 0;
    for variant in Variant::all().flat_map(|variant| [variant; 8]) {
        let desk = Desk::empty();
        let mut file = BoardFile::create(desk.path("board.csv"), &variant.start()).unwrap();
        for step in 0..60 {
            let _ = annotate(&mut file, &mut rng);
            if step % 25 == 24 {
                let _ = file.resign(Color::White);
            }
        }
        let stored = all_lines(file.game());
        assert_eq!(
            all_lines(&Game::from_pgn(&file.game().pgn()).unwrap()),
            stored
        );
        let main_line = file.game().moves();
        for (index, (moves, is_main)) in stored.iter().enumerate() {
            assert!(
                stored[..index].iter().all(|(other, _)| other != moves),
                "a twin"
            );
            let mut game = file.game().at(Place::Start).unwrap();
            moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert_eq!(all_lines(&game).len(), stored.len());
            past_the_end += usize::from(!is_main && moves.starts_with(&main_line));
        }
    }
    assert!(past_the_end > 50, "{past_the_end}");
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
