//! A slip never looks like an empty answer.

use boardedit::{Collection, Condition, ErrorKind};

use super::{BACK_RANK, PUZZLES, WITH_A_BAD_GAME, asking, on, rows};
use crate::desk::assert_says;

const PGN: &str = "[Elo \"many\"]\n[Date \"2024.03.05\"]\n\n1. e4 *\n\n[Elo \"few\"]\n\n1. d4 *\n";

#[test]
fn an_error_points_at_its_place_before_any_row() {
    for (before, after, says) in [
        ("ply >", "", "a value should"),
        ("ply ", "== 1", "no comparison"),
        ("é = 1 ", "ply", "`and` or `or`"),
        ("check and ", "(ply = 1", "never closed"),
        ("check", ")", "closes nothing"),
        ("white = ", "'Ann", "never closed"),
        ("check and ", "or check", "a field"),
        ("ply = ", "one", "is a number"),
        ("score = ", "1-0", "Result"),
        ("Elo > ", "BlackElo", "{BlackElo}"),
        ("Date = ", "2024.13", "no date has"),
        ("e4 = ", "pawn", "such as wP"),
        ("pieces = ", "KPvK", "without pawns"),
        ("san = ", "Nf9", "is a move"),
        ("san < ", "e4", "neither less nor more"),
        ("moves ~ ", "'1. e4'", "without numbers"),
        ("fen = ", "8/8", "is a FEN"),
        ("reason = ", "standard", "blackhole, checkmate, extinction"),
        ("", "keys = 1", "of an answer"),
    ] {
        let ran = asking(PGN, "positions", &format!("{before}{after}")).exits(2);
        let indent = " ".repeat(before.chars().count());
        assert_says(&ran.err, &format!("\n  {before}{after}\n  {indent}^"));
        assert_says(&ran.err, says);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn a_tables_unknown_name_is_refused_with_the_nearest() {
    for (words, says) in [
        ("games --where 'Theme ~ pin'", "did you mean Themes?"),
        ("games --select game,pliess", "did you mean plies?"),
        ("positions --unique E4", "did you mean e4?"),
        ("each fen --where 'Name = {Nmae}'", "did you mean Name?"),
        ("games --where 'men < 5'", "reaches(men"),
    ] {
        let ran = on(PUZZLES, words).exits(2);
        assert_says(&ran.err, says);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn what_no_row_can_meet_gets_one_warning() {
    for (condition, says) in [
        (
            "ECO = A00 or eco = B00",
            "no game has a tag or column \"ECO\"",
        ),
        ("white ~ ann", "no game has a tag or column \"white\""),
        ("WP = 8", "did you mean wP?"),
        ("Elo > 1 or ELO < 1", "\"many\" in game 1"),
        (
            "san = {Elo}",
            "\"many\" in game 1, which \"san\" can never be",
        ),
        ("moves ~ e2e4", "like e4 e5"),
        ("line ~ Sf3", "like e4 e5"),
        ("uci_moves ~ Nf3", "like e2e4"),
        ("pieces = RvR", "like KRBvKR"),
    ] {
        let ran = asking(PGN, "positions --jobs 2", condition).exits(0);
        assert_eq!(
            (rows(&ran).as_str(), ran.err.lines().count()),
            ("", 1),
            "{ran:?}"
        );
        assert_says(&ran.err, says);
    }
    assert_eq!(asking(WITH_A_BAD_GAME, "games", "ECO").exits(0).err, "");
}

#[test]
fn no_field_is_offered_where_only_a_tag_can_stand() {
    let ran = on(PGN, "games --tags White,Plies");
    assert_eq!(
        ran.err,
        "warning: no game has a tag or column \"White\" or \"Plies\"\n"
    );
    assert_says(
        &on(PGN, "games --with 'Elo>=2000'").err,
        "--where 'Elo >= 2000'",
    );
}

#[test]
fn a_field_that_hides_something_else_gets_a_note() {
    let note = "is the field, and not the column";
    assert_says(&on(PUZZLES, "games --select fen").err, note);
    assert!(!on(PUZZLES, "games --select {fen},FEN").err.contains(note));
    let same = format!("fen,white\n{BACK_RANK},Ann\n{BACK_RANK},Bo\n8/8/8,Cy\n");
    assert!(!on(same, "games --select fen,white").err.contains(note));
}

#[test]
fn the_library_refuses_what_it_can_before_it_sees_a_file() {
    let offset = |text: &str| text.parse::<Condition>().err().map(|it| it.offset());
    assert_eq!(offset("{ply} > 3 and best = x"), None);
    assert_eq!(offset("{ply} > 3 and plies = x"), Some(22));
    assert_eq!(offset("men < 5"), Some(0));

    let verdicts = |collection: &str, text: &str| -> Vec<_> {
        let condition: Condition = text.parse().unwrap();
        let entries = Collection::new(collection.as_bytes()).unwrap();
        entries
            .map(|it| {
                condition
                    .matches(&it.unwrap())
                    .map_err(|error| error.kind())
            })
            .collect()
    };
    assert_eq!(verdicts(PUZZLES, "Theme")[0], Err(ErrorKind::Usage));
    assert!(matches!(
        verdicts(WITH_A_BAD_GAME, "plies = 4")[..],
        [Ok(false), Err(_), Ok(true)]
    ));
    assert_eq!(
        verdicts(WITH_A_BAD_GAME, "White = Cy"),
        [Ok(false), Ok(false), Ok(true)]
    );
    assert_eq!(
        verdicts(WITH_A_BAD_GAME, "problem"),
        [Ok(false), Ok(true), Ok(false)]
    );
}

#[test]
fn a_handout_of_games_that_reach_a_position_says_that_it_shows_their_starts() {
    let handout = |condition| asking(WITH_A_BAD_GAME, "games --format html", condition).err;
    assert_says(
        &handout("reaches(check)"),
        "the first position of each game",
    );
    assert!(!handout("plies > 2").contains("the first position"));
}
