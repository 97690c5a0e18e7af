//! Editing a game at a node, through the library, and comparing games.

use boardedit::{BoardFile, Color, ErrorKind, Game, MoveNumber, NodeId, Place, Variant};
use fastrand::Rng;

use crate::desk::Desk;

fn game(pgn: &str) -> Game {
    Game::from_pgn(pgn).unwrap()
}

fn id_of(game: &Game, name: &str) -> NodeId {
    let mut nodes = game.root().descendants();
    nodes.find(|node| node.to_string() == name).unwrap().id()
}

#[track_caller]
fn assert_unknown(game: &mut Game, id: NodeId) {
    let before = game.clone();
    assert_eq!(game.node(id), None);
    for result in [
        game.note_at(id, "lost"),
        game.clear_notes_at(id),
        game.mark_at(id, "!"),
        game.add_line_at(id, "{lost}"),
        game.goto(Place::Node(id)),
    ] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::NoSuchMove);
    }
    assert_eq!(*game, before);
}

#[test]
fn edits_at_a_node_leave_the_present_and_are_saved() {
    let desk = Desk::empty();
    let mut file = BoardFile::create(desk.path("board.csv"), &Variant::STANDARD.start()).unwrap();
    file.import(&b"1. d4 {old} Nf6 (1... f5) *"[..]).unwrap();
    let (d4, f5) = (id_of(file.game(), "1. d4"), id_of(file.game(), "1... f5"));
    file.note_at(f5, "Dutch").unwrap();
    file.save().unwrap();
    file.mark_at(f5, "!?").unwrap();
    file.add_line_at(f5, "2. g3").unwrap();
    file.clear_notes_at(d4).unwrap();
    file.save().unwrap();
    let score = "1. d4 Nf6 <here>\n    (1... f5!? {Dutch} 2. g3)\n";
    assert_eq!(desk.run("moves").out, score);
    let reopened = BoardFile::open(desk.path("board.csv")).unwrap();
    assert_eq!(reopened.game(), file.game());

    file.goto(Place::Node(f5)).unwrap();
    assert_eq!(file.game().present().id(), f5);
}

#[test]
fn an_id_means_nothing_to_another_game() {
    let (mut one, mut other) = (game("1. e4 e5 *"), game("1. e4 *"));
    assert_unknown(&mut other, id_of(&one, "1. e4"));
    assert_unknown(&mut other, id_of(&one, "1... e5"));
    let root = one.root().id();
    one.new_game(&Variant::STANDARD.start());
    assert_unknown(&mut one, root);
}

#[test]
fn a_clone_shares_only_the_nodes_from_before_it() {
    let mut one = game("1. e4 *");
    let mut clone = one.clone();
    one.play_moves("e5").unwrap();
    clone.play_moves("c5").unwrap();
    assert_eq!(
        clone.node(id_of(&one, "1. e4")).unwrap().to_string(),
        "1. e4"
    );
    assert_unknown(&mut clone, one.present().id());
    assert_unknown(&mut one, clone.present().id());
}

#[test]
fn an_id_goes_with_its_move() {
    let mut game = game("1. e4 e5 (1... c5 2. Nf3) 2. f4 *");
    let [e4, c5, nf3, f4] = ["1. e4", "1... c5", "2. Nf3", "2. f4"].map(|it| id_of(&game, it));
    game.goto(Place::Node(c5)).unwrap();
    game.delete_line().unwrap();
    assert_unknown(&mut game, c5);
    assert_unknown(&mut game, nf3);
    game.undo(2).unwrap();
    assert_eq!(game.node(nf3).unwrap().to_string(), "2. Nf3");

    game.undo(1).unwrap();
    game.play_moves("d4").unwrap();
    assert_unknown(&mut game, f4);

    let d4 = game.present().id();
    let number = MoveNumber {
        number: 2,
        side: Color::White,
    };
    game.amend(number, "c3").unwrap();
    assert_unknown(&mut game, d4);

    game.put([("a2".parse().unwrap(), None)]).unwrap();
    assert_unknown(&mut game, e4);
}

#[test]
fn an_id_finds_its_own_node_just_while_that_is_in_the_tree() {
    let mut rng = Rng::with_seed(26);
    let mut game = Game::new(&Variant::STANDARD.start());
    let mut seen = Vec::new();
    for _ in 0..400 {
        let mv = rng.choice(game.position().legal_moves());
        let _ = match rng.u8(..12) {
            0 => game.undo(rng.usize(1..4)),
            1 => game.redo(1),
            2 => game.delete_line(),
            3 | 4 => game.goto(Place::Back),
            5 => game.make_main_line(),
            _ => game.play_moves(&mv.map(|mv| mv.to_string()).unwrap_or_default()),
        };
        seen.push((game.present().id(), game.position().clone()));
        let in_tree: Vec<NodeId> = game.root().descendants().map(|node| node.id()).collect();
        for (id, position) in &seen {
            let expected = in_tree.contains(id).then(|| position.clone());
            assert_eq!(game.node(*id).map(|node| node.position()), expected);
        }
    }
}

#[test]
fn games_are_equal_whatever_steps_made_them() {
    let mut made = Game::new(&Variant::STANDARD.start());
    made.play_moves("d4").unwrap();
    made.note("gone").unwrap();
    made.clear_notes().unwrap();
    made.set_tag("ECO", "A40").unwrap();
    made.clear_tag("ECO").unwrap();
    made.goto(Place::Start).unwrap();
    made.play_moves("e4! e5").unwrap();
    made.make_main_line().unwrap();
    assert_eq!(made, game("1. e4! (1. d4) e5 *"));
    assert_eq!(made, game(&made.pgn()));
}

#[test]
fn games_differ_in_whatever_they_show() {
    let plain = game("1. e4 e5 *");
    let mut offered = game("1. e4 *");
    offered.play_moves("e5 draw?").unwrap();
    let mut games = vec![plain.at(Place::Back).unwrap(), plain, offered];
    games.extend(
        [
            "1. e4 *",
            "1. e4 c5 *",
            "1. e4 e5 1-0",
            "1. e4 e5! *",
            "1. e4 e5 {a} *",
            "1. e4 e5 {b} *",
            "1. e4 e5 (1... c5) (1... e6) *",
            "1. e4 e5 (1... e6) (1... c5) *",
            "[White \"Ann\"]\n\n1. e4 e5 *",
            "[Variant \"Gun\"]\n\n1. e4 e5 *",
        ]
        .map(game),
    );
    for (row, one) in games.iter().enumerate() {
        for (column, other) in games.iter().enumerate() {
            assert_eq!(one == other, row == column, "{row} and {column}");
        }
    }
}

#[test]
fn games_and_ids_can_cross_threads() {
    let mut game = game("1. e4 *");
    let e4 = game.present().id();
    let found = std::thread::scope(|scope| scope.spawn(|| game.node(e4)).join().unwrap());
    assert_eq!(found, Some(game.present()));
    let noted = std::thread::spawn(move || game.note_at(e4, "far").map(|()| game));
    assert_eq!(noted.join().unwrap().unwrap().comments(), ["far"]);
}
