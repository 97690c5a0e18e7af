//! `import --continue`: a move that comes back is played, or nothing changes.

use boardedit::{BoardFile, Game, Position, Variant};

use crate::desk::{AFTER_E4, Desk, START, assert_says, csv};

const CODE: &str = "no-continuation";

fn board_after(moves: &str) -> String {
    Desk::after(moves).read("board.csv")
}

/// The source is refused in these words, and no byte changes.
#[track_caller]
fn refuses(desk: &Desk, source: &str, says: &str) {
    desk.write("source", source);
    desk.refuses("import source --continue", CODE, says);
}

#[track_caller]
fn brings_nothing(desk: &Desk, source: &str) {
    let stored = desk.stored();
    let ran = desk.feed("import - --continue", source).exits(0);
    assert_says(&ran.err, "nothing new");
    assert!(ran.out.is_empty() && desk.stored() == stored, "{ran:?}");
}

#[test]
fn a_game_brings_its_moves_their_notes_its_result_and_the_tags_that_are_lacking() {
    let desk = Desk::scripted("d4\ntag White Ann\ntag Site ?\ngoto start");
    let pgn = "[White \"A\"]\n[Site \"Oslo\"]\n[Round \"?\"]\n[Termination \"time\"]\n\n\
               1. d4 {old} f5!? (1... d5) 2. g4 {new} 0-1";
    let ran = desk.feed("import - --continue", pgn).exits(0);
    assert_eq!(ran.out, "f5\ng4\nBlack wins\n");
    assert_says(&ran.err, "--merge");
    assert_eq!(desk.movetext(), "1. d4 f5 $5 (1... d5) 2. g4 {new} 0-1");
    let tags = ["White", "Site", "Termination"].map(|name| desk.ok(&format!("tag {name}")));
    assert_eq!(tags, ["Ann", "Oslo", "time"]);
    brings_nothing(&desk, pgn);
    brings_nothing(&desk, "1. d4 f5 *");
}

#[test]
fn a_game_that_differs_is_refused_by_what_differs() {
    let desk = Desk::after("1. d4 d5 2. c4");
    refuses(
        &desk,
        "1. c4 d5 2. d4 e6 *",
        "1. c4 where the game has 1. d4",
    );
    refuses(&desk, "1. d4 d5 1-0", "goes on with 2. c4");
    refuses(
        &desk,
        &format!("[FEN \"{AFTER_E4}\"]\n\n1... e5 *"),
        "another position",
    );
    refuses(
        &desk,
        "[Variant \"gun\"]\n\n1. d4 d5 2. c4 e6 *",
        "this game is",
    );
    desk.ok("resign");
    refuses(
        &desk,
        "1. d4 d5 2. c4 e6 *",
        "2... e6, but the game has ended",
    );
    refuses(&desk, "1. d4 d5 2. c4 0-1", "its result is 0-1");
    refuses(&desk, &board_after("1. d4 d5 2. c4 e6"), "White wins");
    brings_nothing(&desk, "1. d4 d5 2. c4 1-0");
}

#[test]
fn a_draw_that_the_board_shows_is_another_result_than_a_win() {
    let game = "[FEN \"4k3/8/8/8/8/8/4r3/4K3 w - - 0 1\"]\n\n1. Kxe2";
    let desk = Desk::imported(format!("{game} 1-0"));
    refuses(&desk, &format!("{game} 1/2-1/2"), "its result is 1/2-1/2");
}

#[test]
fn prepared_lines_are_played_into_and_not_doubled() {
    let prepare = "e4\nline add 1... e5 2. Nf3 Nc6\nline add 1... c5";
    let desk = Desk::scripted(prepare);
    desk.feed("import - --continue", "1. e4 c5 {mine} (1... e5) *")
        .exits(0);
    assert_eq!(desk.movetext(), "1. e4 c5 {mine} (1... e5 2. Nf3 Nc6) *");

    let desk = Desk::scripted(prepare);
    let ran = desk.feed("import - --continue", board_after("e4 e5 Nf3"));
    assert_eq!(ran.out, "e5\nNf3\n");
    assert_says(&desk.ok("pgn --bare"), "1. e4 e5 2. Nf3 *");

    let desk = Desk::after("e4");
    desk.feed("import - --continue", "1. e4 e5 (1... e5 2. f4) *")
        .exits(0);
    assert_eq!(desk.movetext(), "1. e4 e5 (1... e5 2. f4) *");
    assert_says(&desk.ok("pgn --bare"), "1. e4 e5 *");
}

#[test]
fn the_remarks_of_a_copy_do_not_pass_to_the_move_that_is_played() {
    for pgn in [
        "1. e4 e5 (1... e5 $1 2. f4) *",
        "1. e4 e5 $6 {played} (1... e5 $1 {again} 2. f4 $5) 2. f4 *",
        "1. e4 e5 ({first} 1... e5 2. f4) (1... c5) 2. Nf3 (2. Nf3 $2 Nc6) *",
    ] {
        let desk = Desk::after("e4");
        desk.feed("import - --continue", pgn).exits(0);
        assert_eq!(desk.movetext(), pgn);
        let merged = desk.feed("import - --merge", pgn).exits(0);
        assert_says(&merged.err, "nothing was added");
    }
}

#[test]
fn what_follows_a_copy_does_not_mark_a_later_move_that_is_played() {
    let desk = Desk::after("e4");
    desk.feed(
        "import - --continue",
        "1. e4 e5 (1... e5 2. f4? {rash}) 2. f4 *",
    )
    .exits(0);
    assert_says(&desk.ok("pgn --strip lines"), "1. e4 e5 2. f4 *");
    assert_says(&desk.movetext(), "2. f4 $2 {rash})");
}

#[test]
fn a_board_is_one_move_on_or_one_pair() {
    let desk = Desk::after("1. e4 e5 2. Bc4");
    brings_nothing(&desk, &csv(AFTER_E4));
    refuses(
        &desk,
        &board_after("1. e4 e5 2. d4"),
        "2. d4 where the game has 2. Bc4",
    );
    refuses(
        &desk,
        &board_after("1. e4 e5 2. Bc4 h6 3. Bf1"),
        "lacks 2. Bc4",
    );
    refuses(
        &desk,
        &board_after("1. e4 e5 2. Bc4 h6 3. a3 a6"),
        "not one legal move",
    );
    let pair = board_after("1. e4 e5 2. Bc4 h6 3. a3");
    let stored = desk.stored();
    assert_eq!(
        desk.feed("import - --continue --dry-run", &pair).out,
        "h6\na3\n"
    );
    assert!(desk.stored() == stored);
    desk.write("pair.csv", pair);
    assert_eq!(
        desk.json("import pair.csv --continue")["moves"][1]["uci"],
        "a2a3"
    );
}

#[test]
fn a_piece_that_has_captured_may_go_back() {
    let desk = Desk::after("1. e4 e5 2. Nf3 Nf6 3. Nxe5");
    let board = board_after("1. e4 e5 2. Nf3 Nf6 3. Nxe5 d6 4. Nf3");
    assert_eq!(desk.feed("import - --continue", board).out, "d6\nNf3\n");
}

#[test]
fn a_fen_is_held_to_its_turn_and_dated_by_its_counters() {
    let desk = Desk::after("new");
    refuses(
        &desk,
        &AFTER_E4.replace(" b ", " w "),
        "the other side's move",
    );
    refuses(
        &desk,
        &START.replace(" w ", " b "),
        "the other side to move",
    );
    desk.ok("Nf3 Nf6 Ng1");
    brings_nothing(&desk, START);
    let ran = desk.feed("import - --continue", START.replace("0 1", "4 3"));
    assert_eq!(ran.out, "Ng8\n");
}

#[test]
fn the_board_file_itself_records_a_move_and_never_a_slip() {
    let desk = Desk::after("new");
    for moves in ["d4", "1. d4 f5", "1. d4 f5 g3"] {
        desk.write("board.csv", board_after(moves));
        assert_says(&desk.run("fen").err, "`import board.csv --continue`");
        let ran = desk.run("import board.csv --continue").exits(0);
        assert_eq!(ran.out.trim_end(), moves.rsplit(' ').next().unwrap());
        assert!(!ran.err.contains("not yet"), "{ran:?}");
    }
    desk.ok("goto start");
    desk.write("board.csv", board_after("1. d4 f5 g3 e6"));
    assert_eq!(desk.ok("import board.csv --continue"), "e6");
    assert_eq!(desk.movetext(), "1. d4 f5 2. g3 e6 *");

    let slip = Desk::scripted("1. d4 f5 g3 e6\nremove a1\nput wR a4");
    desk.write("board.csv", slip.read("board.csv"));
    desk.refuses("import board.csv --continue", CODE, "a2 is in the way");
}

#[test]
fn moves_that_are_noted_beside_the_board_file_do_not_hinder_recording() {
    let desk = Desk::after("e4");
    desk.write(
        "board.csv",
        board_after("1. e4 c6") + "\n1. d4 d5 2. c4 *\n",
    );
    assert_eq!(desk.ok("import board.csv --continue"), "c6");
}

#[test]
fn a_prepared_reply_is_named() {
    for way in ["--continue", "--merge"] {
        let desk = Desk::scripted("e4\nline add 1... c5 2. c3");
        let ran = desk.feed(&format!("import - {way}"), board_after("1. e4 c5"));
        assert_says(&ran.err, "prepared reply to 1... c5 is 2. c3");
    }
}

#[test]
fn a_workbook_is_judged_from_where_it_was_exported() {
    let desk = Desk::scripted("1. e4 e5\nexport sent.xlsx\n2. Nf3");
    let stored = desk.stored();
    assert_says(
        &desk.run("import sent.xlsx --continue").exits(0).err,
        "earlier state",
    );
    assert!(desk.stored() == stored);
    assert_says(
        &desk.run("import sent.xlsx --merge").exits(0).err,
        "nothing was added",
    );
}

#[test]
fn a_game_is_chosen_and_read_as_for_any_import() {
    let desk = Desk::after("e4");
    desk.write("games.csv", "White,moves\nAnn,1. d4\nBo,1. e4 Sf6\n");
    desk.refuses("import games.csv --continue --game 1", CODE, "1. d4");
    assert_eq!(
        desk.ok("import games.csv --continue --game 2 --letters KDTLS"),
        "Nf6"
    );
    desk.write(
        "games.pgn",
        "[White \"Ann\"]\n\n1. d4 *\n\n[White \"Bo\"]\n\n1. e4 Nf6 2. e5 *\n",
    );
    desk.refuses(
        "import games.pgn --continue --with White=Ann",
        CODE,
        "1. d4",
    );
    assert_eq!(desk.ok("import games.pgn --continue --with White=Bo"), "e5");
}

#[test]
fn the_present_is_left_where_at_says() {
    let desk = Desk::empty();
    desk.write("game.pgn", "1. e4 e5 2. Nf3 *");
    desk.ok("import game.pgn --at 1");
    desk.is_at(AFTER_E4);
    desk.refuses("import game.pgn --at 9", "no-such-move", "no move 9");
    let ran = desk.feed("import - --continue --at start", "1. e4 e5 2. Nf3 d6 *");
    assert_eq!(ran.out, "d6\n");
    desk.is_at(START);
    desk.feed("import - --merge --at 1", "1. d4 *").exits(0);
    desk.is_at(AFTER_E4);
    assert_eq!(desk.movetext(), "1. e4 (1. d4) 1... e5 2. Nf3 d6 *");
}

fn played_on(game: &Game, plies: usize, rng: &mut fastrand::Rng) -> Game {
    let mut game = game.clone();
    for _ in 0..plies {
        if let Some(mv) = rng.choice(game.position().legal_moves()) {
            game.play(mv).unwrap();
        }
    }
    game
}

#[test]
fn any_later_state_gives_its_main_line_and_anything_else_changes_no_byte() {
    let mut rng = fastrand::Rng::with_seed(27);
    for name in ["standard", "chess960", "gun", "fibonacci", "madhouse"].repeat(6) {
        let desk = Desk::empty();
        let start: Position = Variant::named(name).unwrap().start();
        let earlier = played_on(&Game::new(&start), rng.usize(..12), &mut rng);
        let ours = played_on(&earlier, rng.usize(1..4), &mut rng);
        let mut file = BoardFile::create(desk.path("board.csv"), &start).unwrap();
        file.continue_with(&ours).unwrap();
        file.goto(
            rng.choice(["start", "back", "end"])
                .unwrap()
                .parse()
                .unwrap(),
        )
        .unwrap();
        file.save().unwrap();

        let stored = desk.stored();
        let other = played_on(&earlier, rng.usize(..6), &mut rng);
        if !other.moves().starts_with(&ours.moves()) {
            let outcome = file.continue_from(other.pgn().as_bytes());
            assert_eq!(outcome.is_ok(), ours.moves().starts_with(&other.moves()));
            file.save().unwrap();
            assert!(desk.stored() == stored, "{other:?}");
        }

        let later = played_on(&ours, rng.usize(1..8), &mut rng);
        file.continue_from(later.pgn().as_bytes()).unwrap();
        let next = played_on(&later, 1, &mut rng);
        file.continue_to(next.position()).unwrap();
        file.save().unwrap();
        let reopened = BoardFile::open(desk.path("board.csv")).unwrap();
        assert!(
            reopened.game().moves().starts_with(&later.moves()),
            "{later:?}"
        );
        assert_eq!(reopened.game().position().cells(), next.position().cells());
    }
}
