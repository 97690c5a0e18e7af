//! `--strip` and `--bare`: what is left out is nowhere in what is written.

use boardedit::{Game, Place, Strip, Variant};

use crate::desk::{AFTER_E4, Desk, assert_says, csv};

const GAME: &str = r#"[White "Doe"] [Termination "Normal"] [PlyCount "3"] [WhiteRatingDiff "+8"]

{preface} 1. e4! {mine [%clk 0:01:00] [%cal Gg1f3]} ({if} 1. d4 $14 {secret} d5) 1... e5
2. Qh5 {White wins by resignation} 1-0"#;

#[track_caller]
fn movetext(desk: &Desk, flags: &str) -> String {
    let pgn = desk.ok(&format!("pgn {flags}"));
    pgn.rsplit_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
fn each_part_goes_alone() {
    let desk = Desk::imported(GAME);
    desk.ok("goto 1...");
    for (flags, left) in [
        (
            "--strip notes",
            "1. e4 $1 {[%clk 0:01:00] [%cal Gg1f3]} (1. d4 $14 d5) 1... e5 2. Qh5 1-0",
        ),
        (
            "--strip commands --strip MARKS",
            "{preface} 1. e4 {mine} ({if} 1. d4 {secret} 1... d5) 1... e5 2. Qh5 {White wins by resignation} 1-0",
        ),
        (
            "--strip lines,commands,rest",
            "{preface} 1. e4 $1 {mine} 1... e5 *",
        ),
        ("--bare", "1. e4 e5 2. Qh5 1-0"),
        ("--bare --strip rest --at 1", "1. e4 *"),
        ("--all --bare --strip rest --at start", "*"),
    ] {
        assert_eq!(movetext(&desk, flags), left, "{flags}");
    }
    desk.fails("pgn --strip tags", 2, "usage", "commands");
    let mate = Desk::after("1. f3 e5 2. g4 Qh4");
    assert_eq!(movetext(&mate, "--strip notes"), "1. f3 e5 2. g4 Qh4# 0-1");
}

#[test]
fn the_rest_takes_the_tags_about_the_ending() {
    let desk = Desk::imported(GAME);
    let (bare, cut) = (desk.ok("pgn --bare"), desk.ok("pgn --strip rest"));
    for telling in ["Termination", "PlyCount", "RatingDiff", "1-0"] {
        assert_says(&bare, telling);
        assert!(!cut.contains(telling), "{cut}");
    }
    assert_says(&cut, "[White \"Doe\"]");
}

#[test]
fn the_moves_to_the_present_take_the_place_of_the_game() {
    let desk = Desk::imported("1. e4 (1. d4) e5 (1... c5 2. c3) (1... e6) 2. Nf3 1-0");
    desk.feed("run", "goto 1\nc5").exits(0);
    assert_eq!(
        movetext(&desk, "--strip rest"),
        "1. e4 (1. d4) 1... c5 (1... e6) *"
    );
    assert_eq!(movetext(&desk, "--bare --strip rest"), "1. e4 c5 *");

    let told = desk.run("export sent.csv --bare").exits(0).err;
    assert_says(&told, "1... c5 is in a line that is left out");
    assert_eq!(desk.read("sent.csv"), csv(AFTER_E4));

    let twins = Desk::imported("1. e4 (1. e4 e5 (1... c5) 2. f4) e5 2. Nf3 *");
    assert_eq!(
        movetext(&twins, "--strip rest --at 1..."),
        "1. e4 (1. e4 c5) 1... e5 *"
    );
}

#[test]
fn every_form_of_export_is_stripped() {
    let desk = Desk::imported(GAME);
    for form in ["xlsx", "html", "pgn", "svg"] {
        desk.ok(&format!("export sent.{form} --bare --strip rest --at 1"));
    }
    let plain = Desk::after("e4");
    plain.ok("tag White Doe");
    for form in ["html", "pgn", "svg"] {
        let name = format!("sent.{form}");
        plain.ok(&format!("export {name}"));
        assert_eq!(desk.read(&name), plain.read(&name));
    }
    let mut workbook =
        zip::ZipArchive::new(std::fs::File::open(desk.path("sent.xlsx")).unwrap()).unwrap();
    let strings =
        std::io::read_to_string(workbook.by_name("xl/sharedStrings.xml").unwrap()).unwrap();
    assert_says(&strings, "e4");
    for private in ["mine", "secret", "preface", "d4", "e5", "Qh5", "1-0"] {
        assert!(!strings.contains(private), "{private}");
    }
    desk.fails(
        "export view.ods --bare",
        2,
        "usage",
        "follows the board file",
    );
}

#[test]
fn a_collection_is_stripped_but_has_no_rest() {
    let desk = Desk::with(GAME);
    assert_says(
        &desk.ok("games --format pgn --bare"),
        "\n1. e4 e5 2. Qh5 1-0",
    );
    let handout = desk.ok("games --format html --strip lines");
    assert!(handout.contains("mine") && !handout.contains("secret"));
    assert_says(
        &desk.run("games --format pgn --strip rest").exits(2).err,
        "no present",
    );
    assert_says(&desk.run("games --bare").exits(2).err, "--format pgn");
    assert_says(&desk.ok("each pgn --ply 1 --bare --strip rest"), "1. e4 *");
}

#[test]
fn a_copy_keeps_all_that_is_not_named() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let mut game = Game::new(&Variant::STANDARD.start());
        for _ in 0..40 {
            let mv = rng.choice(
                game.position()
                    .legal_moves()
                    .into_iter()
                    .take(3)
                    .collect::<Vec<_>>(),
            );
            let _ = match (rng.u8(..12), mv) {
                (0..=4, Some(mv)) => game.play(mv).map_err(Into::into),
                (5, Some(mv)) => game.add_line(&format!("{{if}} {mv} $14")),
                (6, _) => game.note("a note"),
                (7, _) => game.make_main_line(),
                (8, _) => game.set_result("1-0", Some("time forfeit")),
                _ => game.goto(Place::Back),
            };
        }
        assert_eq!(*game.stripped(Strip::COMMANDS), game);
        assert_eq!(game.stripped(Strip::BARE).moves(), game.moves());
        let cut = game.stripped(Strip::REST);
        assert_eq!(cut.position(), game.position());
        assert!(cut.present().ends_main_line() && cut.present().children().next().is_none());
    }
}
