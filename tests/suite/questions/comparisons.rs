//! What each kind of field is compared with, and how tests combine.

use super::{BACK_RANK, WITH_A_BAD_GAME, asking, assert_keeps, on, rows};
use crate::desk::{START, assert_says};

const GAMES: &str = "games --select game";
const PLIES: &str = "positions --select ply";
const CLUB: &str = "White,Elo,Best Elo,Date,Result,moves
Émile,950,1000,2023.12.31,1-0,e4
Ann Lee,1000.0,1000,2024-03-05,1/2-1/2,d4
Joanne,,1500,2024.??.??,0-1,c4 e5
Bo,?,0,2024.11.01,*,Nf3
";

#[test]
fn text_numbers_and_dates() {
    assert_keeps(
        CLUB,
        GAMES,
        &[
            ("WHITE = éMILE", "1"),
            ("white = 'ann lee' or White = \"bo\"", "2 4"),
            ("White = Ann", ""),
            ("White ~ ANN", "2 3"),
            ("White !~ ann", "1 4"),
            ("Result = 1/2-1/2", "2"),
            ("Elo=1000", "2"),
            ("Elo < 1000", "1"),
            ("Elo != 1000", "1 3 4"),
            ("not Elo < 1000", "2 3 4"),
            ("Elo = ''", "3"),
            ("Elo >= {best elo}", "2"),
            ("{Best Elo}", "1 2 3"),
            ("score >= 0.5", "1 2"),
            ("Date = 2024", "2 3 4"),
            ("date = 2024.03", "2"),
            ("Date > 2024-03", "4"),
            ("Date <= 2024.12.31", "1 2 4"),
            ("Date > 2023.06", "1 2 3 4"),
            ("Date <= {Date}", "1 2 4"),
        ],
    );
}

#[test]
fn not_binds_tightest_and_or_least() {
    assert_keeps(
        CLUB,
        GAMES,
        &[
            ("game = 1 OR game = 2 And game = 3", "1"),
            ("(game = 1 or game = 2) and game = 2", "2"),
            ("NOT game = 1 and game < 3", "2"),
            ("not(game = 1 and game < 3)", "2 3 4"),
            ("not not game = 1", "1"),
        ],
    );
    let words = "games --select game --where 'game > 1' --game 1-3 --with White=n --reaching d4";
    assert_keeps(CLUB, words, &[("game = 1 or plies = 1", "2")]);
}

#[test]
fn fields_of_positions() {
    let pgn = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=N Bb4 6. Nc3 O-O 7. Nf3 Bxc3 *";
    assert_keeps(
        pgn,
        PLIES,
        &[
            ("d5 = wP", "3 4"),
            ("d5 = -1 and e2 = 0", "2"),
            ("captured = P", "2 4 6"),
            ("captured = r and promotion = N and moved = P", "8"),
            ("moved = K", "11"),
            ("san = e8g8 and uci = O-O", "11"),
            ("san = bxa8=N", "8"),
            ("san = b7a8q", ""),
            ("uci = 'Nf3 Nc3'", "10 12"),
            ("pieces = NNNBBRRQKvnnbbrqk", "9 10 11 12 13"),
            (
                "wN = 3 and bR = 1 and men = 28 and balance = 10 and turn = white",
                "10 12",
            ),
            ("line = 'Nf3 Bxc3'", "12"),
            ("not san", "14"),
            ("ply = 0 and reaches(promotion and reaches(moved = K))", "0"),
        ],
    );
    let after_e4 = "epd = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3'";
    assert_keeps(pgn, PLIES, &[(after_e4, "1")]);
    assert_keeps("1. e4 f5 2. Qh5+ g6 *", PLIES, &[("check", "3")]);
    assert_keeps(
        "1. Sf3 *",
        "positions --letters KDTLS --select san",
        &[("san = Sf3", "Nf3")],
    );
}

#[test]
fn capitals_matter_in_fens_and_moves() {
    let table = format!("FEN,Moves\n{BACK_RANK},Ra8#\n{START},b4\n");
    assert_keeps(
        &table,
        GAMES,
        &[
            ("start ~ R3K3", "1"),
            ("start ~ r3k3", ""),
            ("FEN ~ r3k3", ""),
            ("moves = B4", ""),
            ("moves = b4 and uci_moves = b2b4", "2"),
            ("start = '6k1/5ppp/8/8/8/8/8/R3K3 w'", "1"),
            ("FEN = '6k1/5ppp/8/8/8/8/8/R3K3 w'", "1"),
            ("FEN = '6k1/5ppp/8/8/8/8/8/R3K3 b'", ""),
            ("FEN = {start}", "1 2"),
            ("reason = checkmate", "1"),
        ],
    );
}

#[test]
fn a_bad_game_is_reported_unless_tags_or_problem_rule_it_out() {
    for (condition, kept, exit) in [
        ("plies = 4", "2 3", 1),
        ("White != Bo and plies = 4", "3", 0),
        ("plies = 4 and not problem", "3", 0),
        ("problem ~ pawn", "2", 1),
    ] {
        let ran = asking(WITH_A_BAD_GAME, GAMES, condition).exits(exit);
        assert_eq!(rows(&ran), kept, "{condition}");
        assert_eq!(ran.err.contains("game 2"), exit == 1, "{condition}");
    }
    for words in ["positions", "games --format pgn", "games --format html"] {
        let ran = asking(WITH_A_BAD_GAME, words, "plies = 4").exits(1);
        assert_says(&ran.err, "left out");
        asking(WITH_A_BAD_GAME, words, "not problem").exits(0);
    }
}

#[test]
fn a_condition_may_be_long_and_deep() {
    let nested =
        |opener: &str, depth| format!("{}check{}", opener.repeat(depth), ")".repeat(depth));
    let long = format!("{}game = 3", "game = 0 or ".repeat(5460));
    assert!(long.len() <= 64 << 10);
    for condition in [nested("reaches(", 100), long.clone()] {
        let ran = asking(WITH_A_BAD_GAME, GAMES, &condition);
        assert!(rows(&ran).ends_with('3'), "{ran:?}");
    }
    for (condition, limit) in [(nested("(", 101), "100"), (long + " or game = 0", "64 KiB")] {
        assert_says(&asking(CLUB, PLIES, &condition).exits(2).err, limit);
    }
}

#[test]
fn help_lists_every_field_and_each_can_be_selected() {
    let help = crate::desk::Desk::empty()
        .call("help fields", "")
        .exits(0)
        .out;
    let of_positions = "game,event,date,white,black,score,plies,problem,fen,start,moves,uci_moves,reason,\
        ply,turn,a8,h1,squares,san,uci,clock,eval,comment,epd,line,pieces,wP,bK,men,balance,check,moved,\
        captured,promotion,centipawns,mate,elapsed";
    let words: Vec<&str> = help.split([' ', '\n', '`']).collect();
    for name in of_positions
        .split(',')
        .chain(["answer", "keys", "best", "pv", "!~"])
    {
        assert!(words.contains(&name), "{name}");
    }
    let selected = of_positions.replace("a8,h1,", "");
    assert_eq!(
        on("1. e4 *", &format!("positions --select {selected}"))
            .exits(0)
            .err,
        ""
    );
}

#[test]
fn spaces_round_the_value_of_a_tag_do_not_count() {
    let pgn = "[White \"Lee, Ann \"]\n\n1. e4 *\n\n[White \"Lee, Ann\"]\n\n1. e4 *\n\n\
               [White \" \"]\n\n1. d4 *\n";
    let cases = [
        ("white = 'lee, ann'", "1 2"),
        ("White = ''", "3"),
        ("White", "1 2"),
    ];
    assert_keeps(pgn, "games --select game", &cases);
    assert_eq!(rows(&on(pgn, "games --unique white --select game")), "1 3");
}
