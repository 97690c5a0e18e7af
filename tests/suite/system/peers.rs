//! Other chess programs.

use crate::desk::{Desk, KIWIPETE, Ran, START, assert_says};

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_plays_a_game_to_its_end() {
    let desk = Desk::bare(START);
    desk.feed("play --computer black --think-ms 20 --skill 5", "f3\n")
        .exits(0);
    assert!(desk.ok("fen").ends_with(" 2"));
    // A player who wanders loses soon.
    let mut rng = fastrand::Rng::with_seed(1);
    while desk.result() == "none" && desk.play_randomly(1, &mut rng) == 1 && desk.result() == "none"
    {
        desk.ok("engine --think-ms 20");
    }
    assert_eq!(desk.result(), "0-1 checkmate");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_castles_in_chess960() {
    let desk = Desk::game("chess960", "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1");
    assert_eq!(
        desk.ok("engine --think-ms 100"),
        "O-O-O#\nCheckmate\nWhite wins"
    );
}

#[test]
#[ignore = "needs pgn-extract"]
fn pgn_extract_reads_our_games_without_complaint() {
    let desk = Desk::game("standard", KIWIPETE);
    desk.play_randomly(120, &mut fastrand::Rng::with_seed(1));
    desk.run("resign");
    desk.write("game.pgn", desk.ok("pgn"));
    let ran = Ran::from(
        desk.command("/usr/games/pgn-extract", "-s -F -w1000 game.pgn")
            .output()
            .expect("pgn-extract"),
    );
    assert_eq!(ran.err, "");
    assert_says(&ran.out, crate::desk::placement(&desk.ok("fen")));
}
