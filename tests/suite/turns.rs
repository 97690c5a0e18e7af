//! Whose move it is on a board that does not say, and what a move's number tells.

use boardedit::{BoardFile, Color, Position};

use crate::desk::{AFTER_E4, Desk, assert_says, csv, placement};

const PAWNS: &str = "4k3/4p3/8/8/8/8/4P3/4K3";

#[test]
fn a_number_settles_an_open_turn() {
    for words in ["1... e5", "1. ... e5", "1...e5", "1… e5"] {
        let desk = Desk::bare(AFTER_E4);
        assert_eq!(desk.run(words).exits(0).err, "");
        assert_eq!(desk.ok("at e5"), "black pawn", "{words}");
    }
    let desk = Desk::bare(PAWNS);
    assert_eq!(desk.run("1. e4").exits(0).err, "");
    assert_eq!(desk.json("status")["turn"], "black");
}

#[test]
fn a_move_marked_as_blacks_is_never_made_for_white() {
    let desk = Desk::after("1. e4 d5 2. Nc3 Nf6");
    desk.refuses("3... Nxd5", "wrong-turn", "White's move");
}

#[test]
fn a_wrong_number_is_played_with_the_right_one_said() {
    let desk = Desk::after("1. e4 e5");
    assert_says(&desk.run("40. Nf3").exits(0).err, "is 2. Nf3, not 40. Nf3");
    assert_says(&desk.run("2. Nc6").exits(0).err, "is 2... Nc6, not 2. Nc6");
}

#[test]
fn taking_white_is_said_wherever_it_matters() {
    for words in ["e4", "fen", "legal", "perft 1", "pgn", "solve 1", "play"] {
        assert_says(&Desk::bare(PAWNS).run(words).err, "taken to be White's");
    }
    for words in ["e2 e4", "show", "at e2", "status"] {
        assert_eq!(Desk::bare(PAWNS).run(words).exits(0).err, "", "{words}");
    }
}

#[test]
fn a_cell_that_names_the_side_stands_in_and_is_left_alone() {
    let desk = Desk::with(csv(PAWNS) + "\nBlack to move\n");
    assert_says(&desk.ok("fen"), " b ");
    assert_says(&desk.ok("svg"), "Black to move");
    assert_eq!(desk.ok("resign --dry-run"), "White wins");
    assert_eq!(desk.run("e5").exits(0).err, "");
    assert_eq!(desk.ok("e4"), "e4");
    assert_says(&desk.read("board.csv"), "\nBlack to move\n");
}

/// Few pieces, and moves that are often taken back, so that positions repeat.
#[test]
fn a_game_begun_on_a_bare_board_is_the_game_begun_from_its_fen() {
    let mut rng = fastrand::Rng::with_seed(10);
    let mut repetitions = 0;
    for round in 0..60 {
        let pieces = ["4k1r1/8/8/8/8/8/8/1R2K3", "1n2k3/p7/8/8/8/8/7P/4K1N1"][round % 2];
        let side = if rng.bool() {
            Color::White
        } else {
            Color::Black
        };
        let letter = if side == Color::White { 'w' } else { 'b' };
        let desk = Desk::bare(pieces);
        let start = Position::from_fen(&format!("{pieces} {letter} - - 0 1")).unwrap();
        let mut bare = BoardFile::open(desk.path("board.csv")).unwrap();
        let mut told = BoardFile::create(desk.path("told.csv"), &start).unwrap();
        for _ in 0..30 {
            let legal = told.game().position().legal_moves();
            let own_last = told.game().moves().into_iter().nth_back(1);
            let goes_back = |mv: &&boardedit::Move| {
                own_last.is_some_and(|last| {
                    mv.origin() == last.target() && mv.target() == last.origin()
                })
            };
            let back = legal.iter().find(goes_back).filter(|_| rng.u8(..8) > 0);
            let Some(&mv) = back.or(rng.choice(&legal)) else {
                break;
            };
            bare.play(mv).unwrap();
            told.play(mv).unwrap();
            assert_eq!(bare.game().position().fen(), told.game().position().fen());
            assert_eq!(bare.game().outcome(), told.game().outcome());
            assert_eq!(bare.game().pgn(), told.game().pgn());
            let claims = [&bare, &told].map(|file| file.clone().draw().is_ok());
            assert_eq!(claims[0], claims[1], "{}", told.game().pgn());
            repetitions += usize::from(claims[0]);
        }
        bare.save().unwrap();
        assert_eq!(
            placement(&desk.ok("fen")),
            placement(&told.game().position().fen())
        );
    }
    assert!(repetitions > 50);
}

#[test]
fn blacks_first_move_on_a_bare_board_makes_no_false_repetition() {
    let desk = Desk::bare("4k1r1/8/8/8/8/8/8/1R2K3");
    desk.ok("g8g7 b1b2 g7g6 b2b1 g6g8 b1b2 g8g7 b2b1 g7g8");
    desk.refuses("draw", "no-draw", "threefold");
}

#[test]
fn on_an_open_turn_castling_is_whites_unless_its_squares_say_otherwise() {
    let position = boardedit::Position::from_fen("r3k2r/8/8/8/8/8/8/R3K2R").unwrap();
    assert_eq!(position.turn(), None);
    for (text, meant) in [("O-O", "e1g1"), ("e8g8", "e8g8")] {
        let mv = position.parse_move(text).unwrap();
        assert_eq!(mv.to_string(), meant);
        assert_eq!(position.san(mv), "O-O");
    }
}
