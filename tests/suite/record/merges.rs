//! What a merge adds and says, and the one mark that a move has.

use std::collections::BTreeSet;

use boardedit::{BoardFile, Game, GameNode, Move, Position, Variant};
use fastrand::Rng;

use super::properties::{annotate, likely_move};
use crate::desk::{Desk, assert_says};

/// What the merge says on standard error.
fn merge(desk: &Desk, games: &str) -> String {
    desk.feed("import - --merge", games).exits(0).err
}

fn version(desk: &Desk) -> String {
    desk.read("board.csv.history")[18..19].into()
}

fn chapter(desk: &Desk, place: &str, movetext: &str) -> String {
    let fen = desk.ok(&format!("fen --at {place}"));
    format!("[FEN \"{fen}\"]\n\n{movetext} *\n\n")
}

#[test]
fn a_merge_counts_what_is_new_and_takes_no_step_for_nothing() {
    let desk = Desk::after("1. c4 e5");
    let games = "1. c4 {flank} c5! 2. g3 *";
    let said = merge(&desk, games);
    assert_eq!(
        said.trim(),
        "note: added 2 half-moves, 1 comment and 1 mark"
    );
    assert_eq!(version(&desk), "3");
    let merged = desk.movetext();
    let again = desk.feed("import - --merge", games).exits(0);
    assert_eq!(again.out.trim(), "merged 1 game");
    assert_eq!(again.err.trim(), "note: nothing was added");
    assert_eq!(version(&desk), "3");
    // A merge is one step even then.
    desk.ok("undo");
    assert_eq!(desk.movetext(), merged);
}

#[test]
fn results_are_named_and_only_a_sequel_is_offered_as_played() {
    for (ours, theirs, result, offer) in [
        (
            "1. c4 *",
            "1. c4 e5 0-1",
            Some("result 0-1"),
            Some("`--continue`"),
        ),
        (
            "1. c4 *",
            "1. c4 1-0",
            Some("result 1-0"),
            Some("`--continue`"),
        ),
        (
            "1. c4 *",
            "1. d4 * 1. c4 e5 *",
            None,
            Some("`--game 2 --continue`"),
        ),
        (
            "1. c4 *",
            "1. d4 1-0 1. b3 1-0",
            Some("1-0 (2 games)"),
            None,
        ),
        ("1. c4 e5 *", "1. c4 *", None, None),
        ("1. c4 *", &("Nf3 Nf6 Ng1 Ng8 ".repeat(4) + "*"), None, None),
        ("1. c4 1-0", "1. c4 1-0", None, None),
        ("1. c4 1-0", "1. c4 e5 0-1", Some("result 0-1"), None),
        ("*", "1. f3 e5 2. g4 Qh4# 0-1", None, None),
    ] {
        let desk = Desk::after("new");
        desk.feed("import -", format!("[Event \"Club\"]\n\n{ours}"))
            .exits(0);
        let said = merge(&desk, theirs);
        for (topic, words) in [("left out", result), ("--continue", offer)] {
            assert_eq!(said.contains(topic), words.is_some(), "{theirs}: {said}");
            assert_says(&said, words.unwrap_or_default());
        }
    }
}

#[test]
fn a_copy_of_a_move_keeps_its_remarks_to_itself() {
    for (ours, theirs, tree) in [
        (
            "1. c4 e5 *",
            "1. c4 (1. c4 c5) e5 *",
            "1. c4 e5 (1... c5) *",
        ),
        (
            "1. c4 e5 *",
            "1. c4 ({a} 1. c4! {b} c5) e5 *",
            "1. c4 ({a} 1. c4 $1 {b} 1... c5) 1... e5 *",
        ),
        (
            "1. c4 e5 *",
            "1. c4 (1. c4 e5? 2. g3) e5 2. b3 *",
            "1. c4 e5 (1... e5 2. b3) (1... e5 $2 2. g3) *",
        ),
        (
            "1. c4 e5 *",
            "1. c4 e5 (1... e5 {plan} 2. g3) *",
            "1. c4 e5 (1... e5 {plan} 2. g3) *",
        ),
        (
            "1. c4 (1. c4! c5) e5 *",
            "1. c4 (1. c4 {b} c5) *",
            "1. c4 (1. c4 $1 {b} 1... c5) 1... e5 *",
        ),
        (
            "1. c4 (1. c4! c5) e5 *",
            "1. c4! *",
            "1. c4 $1 (1. c4 $1 c5) 1... e5 *",
        ),
        (
            "*",
            "1. c4 (1. c4! e5? 2. g3) e5 2. b3 *",
            "1. c4 (1. c4 $1 e5 $2 2. g3) 1... e5 2. b3 *",
        ),
    ] {
        let desk = Desk::imported(format!("[Event \"Club\"]\n\n{ours}"));
        merge(&desk, theirs);
        assert_eq!(desk.movetext(), tree);
        assert_says(&merge(&desk, theirs), "nothing was added");
    }
}

#[test]
fn a_game_from_a_later_position_is_added_there() {
    let desk = Desk::after("1. e4 e5 2. Ke2 Nf6 3. Nf3 Ng8 4. Ng1 d6");
    let renumbered = chapter(&desk, "2", "a6").replace(" 1 2\"", " 0 1\"");
    let games = chapter(&desk, "4", "{late} 4... h6") + &renumbered;
    merge(&desk, &games);
    assert_eq!(
        desk.movetext(),
        "1. e4 e5 2. Ke2 Nf6 (2... a6) 3. Nf3 Ng8 4. Ng1 d6 ({late} 4... h6) *"
    );
    assert_says(&merge(&desk, &games), "nothing was added");
    desk.ok("undo 2");
    assert_eq!(
        desk.movetext(),
        "1. e4 e5 2. Ke2 Nf6 3. Nf3 Ng8 4. Ng1 d6 *"
    );

    let study = format!("1. e4 e5 2. d4 *\n\n{}", chapter(&desk, "1...", "2. f4"));
    let empty = Desk::after("new");
    merge(&empty, &study);
    assert_eq!(empty.movetext(), "1. e4 e5 2. d4 (2. f4) *");

    let mut game = Game::from_pgn("1. e4 e5 2. d4 *").unwrap();
    let gambit = Game::from_pgn(&chapter(&desk, "1...", "2. f4")).unwrap();
    game.merge(&gambit).unwrap();
    assert_eq!(game, Game::from_pgn("1. e4 e5 2. d4 (2. f4) *").unwrap());
}

#[test]
fn a_move_keeps_the_mark_and_the_evaluation_that_it_has() {
    let desk = Desk::imported("1. c4! $14 *");
    let said = desk
        .run("line add --at start '1. c4? $16 $140 e5!? $2'")
        .exits(0);
    assert_says(&said.err, "3 other marks");
    assert_says(&merge(&desk, "1. c4?? * 1. c4 e5! *"), "2 other marks");
    assert_eq!(desk.movetext(), "1. c4 $1 $14 $140 (1. c4 e5 $5) *");

    let desk = Desk::imported("1. a3 $14 (1. h3! $10 e5! $15) e5? *");
    assert_says(&desk.run("amend 1. h3").exits(0).err, "2 other marks");
    assert_eq!(desk.movetext(), "1. h3 $1 $10 e5 $2 $15 *");
}

#[test]
fn an_amendment_names_the_mark_that_it_drops() {
    for (words, dropped) in [
        ("h3", Some("the mark ?! of 1. a3")),
        ("a3", Some("the mark ?! of 1. a3")),
        ("b3?", Some("the mark ! of 1. b3")),
        ("a3?!", None),
    ] {
        let desk = Desk::imported("1. a3?! (1. b3!) e5 *");
        let said = desk.run(&format!("amend 1. '{words}'")).exits(0).err;
        assert_eq!(said.contains("dropped"), dropped.is_some(), "{said}");
        assert_says(&said, dropped.unwrap_or_default());
        assert!(version(&desk).as_str() < "4");
    }
}

#[test]
fn stored_merges_and_joins_replay_as_they_were_made() {
    let fixtures = [
        (
            include_str!("../../fixtures/history-v3-merges/board.csv"),
            include_str!("../../fixtures/history-v3-merges/board.csv.history"),
            include_str!("../../fixtures/history-v3-merges/all.pgn"),
        ),
        (
            include_str!("../../fixtures/history-v4/board.csv"),
            include_str!("../../fixtures/history-v4/board.csv.history"),
            include_str!("../../fixtures/history-v4/all.pgn"),
        ),
    ];
    for (board, history, all) in fixtures {
        let desk = Desk::with(board);
        desk.write("board.csv.history", history);
        assert_eq!(desk.run("pgn --all").out, all);
    }
}

/// Movetext in which side lines often repeat the move that they stand beside.
fn random_movetext(start: &Position, depth: usize, rng: &mut Rng) -> String {
    let remark = |rng: &mut Rng| match rng.u8(..12) {
        0 => "{same} {same} ".into(),
        1 | 2 => format!("{{note {}}} ", rng.u8(..)),
        3 => format!("${} ", rng.choice([1, 2, 14, 16, 140]).unwrap()),
        _ => String::new(),
    };
    let (mut position, mut text) = (start.clone(), remark(rng));
    for _ in 0..rng.usize(1..4) {
        let Some(mv) = likely_move(&position, rng) else {
            break;
        };
        text += &format!("{} {}", position.san(mv), remark(rng));
        while depth > 0 && rng.u8(..5) < 2 {
            let side_line = random_movetext(&position, depth - 1, rng);
            text += &format!("({side_line}) {}", remark(rng));
        }
        position = position.play(mv).unwrap();
    }
    text
}

fn random_game(rng: &mut Rng) -> String {
    random_movetext(&Variant::STANDARD.start(), 3, rng) + "*"
}

#[test]
fn a_game_merged_into_itself_stays_as_it_is() {
    let mut rng = Rng::with_seed(27);
    let desk = Desk::empty();
    let mut file = BoardFile::create(desk.path("board.csv"), &Variant::STANDARD.start()).unwrap();
    for round in 0..60 {
        file.import(random_game(&mut rng).as_bytes()).unwrap();
        for _ in 0..rng.usize(..30) {
            let _ = match rng.u8(..20) {
                0 => file.note("a {brace} too"),
                1 => file.draw(),
                2 => file.resign(boardedit::Color::White),
                3 => file.merge(&Game::from_pgn(&random_game(&mut rng)).unwrap()),
                _ => annotate(&mut file, &mut rng),
            };
        }
        let before = file.game().clone();
        let pgn = before.pgn();
        for itself in [&before, &Game::from_pgn(&pgn).unwrap()] {
            file.merge(itself).unwrap();
            assert_eq!(file.game().pgn(), pgn);
            assert_eq!(*file.game(), before);
        }
        if round % 20 == 0 {
            file.save().unwrap();
            assert_eq!(desk.run("pgn").out, pgn);
            let copy = Desk::empty();
            copy.restore(&desk.stored());
            assert_eq!(merge(&copy, &pgn).trim(), "note: nothing was added");
        }
    }
}

fn path(node: GameNode) -> String {
    let nodes = std::iter::successors(Some(node), |node| node.parent());
    let moves = nodes.filter_map(GameNode::last_move);
    moves.map(|mv: Move| mv.to_string()).collect()
}

fn comments<'a>(nodes: impl Iterator<Item = GameNode<'a>>) -> BTreeSet<&'a str> {
    let both = |node: GameNode<'a>| [node.starting_comments(), node.comments()].concat();
    nodes.flat_map(both).collect()
}

#[test]
fn a_merge_loses_no_line_or_comment_and_replays_to_the_same_tree() {
    let mut rng = Rng::with_seed(28);
    for round in 0..200 {
        let ours = if round % 4 == 0 {
            Game::new(&Variant::STANDARD.start())
        } else {
            Game::from_pgn(&random_game(&mut rng)).unwrap()
        };
        let theirs = Game::from_pgn(&random_game(&mut rng)).unwrap();
        let mut merged = ours.clone();
        merged.merge(&theirs).unwrap();
        let case = format!("{}{}{}", ours.pgn(), theirs.pgn(), merged.pgn());

        let both = || ours.root().descendants().chain(theirs.root().descendants());
        let paths: BTreeSet<String> = merged.root().descendants().map(path).collect();
        assert_eq!(paths, both().map(path).collect(), "{case}");
        assert_eq!(
            comments(merged.root().descendants()),
            comments(both()),
            "{case}"
        );
        let played = if round % 4 == 0 { &theirs } else { &ours };
        assert_eq!(merged.moves(), played.moves(), "{case}");
        for node in merged
            .root()
            .descendants()
            .filter(|it| it.is_on_main_line())
        {
            let sources = [&ours, &theirs].map(|game| {
                let mut nodes = game.root().descendants();
                nodes.find(|&it| path(it) == path(node))
            });
            let given = comments(sources.into_iter().flatten());
            assert!(comments([node].into_iter()).is_subset(&given), "{case}");
        }

        let mut again = merged.clone();
        again.merge(&theirs).unwrap();
        assert_eq!(again.pgn(), merged.pgn(), "{case}");
        again.undo(2).unwrap();
        assert_eq!(again, ours);
        again.redo(1).unwrap();
        assert_eq!(again, merged, "{case}");
    }
}

#[test]
fn the_notes_of_a_merge_stand_in_its_own_json_answer() {
    let desk = Desk::after("e4");
    desk.write("more.pgn", "1. d4 d5 *");
    let ran = desk.feed("run --json", "import more.pgn --merge\nfen\n");
    let (merge, fen) = ran.out.split_once('\n').unwrap();
    assert_says(merge, "added 2 half-moves");
    assert!(!fen.contains("added"), "{fen}");
}

#[test]
fn a_first_line_says_that_it_takes_the_result_of_a_game_without_moves() {
    for words in ["line add e4", "import - --merge"] {
        let desk = Desk::scripted("new\nresign");
        assert_says(&desk.feed(words, "1. e4 *").exits(0).err, "the result 0-1");
    }
}
