//! One file of rulings for each variant, and here what holds in all of them.

mod baseline;
mod blackhole;
mod chess960;
mod extinction;
mod fairy;
mod fibonacci;
mod gun;
mod madhouse;

use boardedit::Variant;

use crate::desk::{Desk, START, assert_says, csv};

fn start(variant: &str) -> Desk {
    Desk::after(&format!("new --variant {variant}"))
}

/// The placement after some moves from a FEN.
#[track_caller]
fn leads_to(variant: &str, fen: &str, words: &str, expected: &str) {
    let desk = Desk::game(variant, fen);
    desk.ok(words);
    desk.is_at(expected);
}

#[test]
fn games_survive_undo_pgn_and_moves_by_hand() {
    let mut rng = fastrand::Rng::with_seed(1);
    for variant in Variant::all().flat_map(|variant| [variant; 3]) {
        let (desk, copy) = (start(variant.name()), Desk::empty());
        let first = desk.json("status");
        let played = desk.play_randomly(rng.usize(1..120), &mut rng);
        let last = desk.json("status");
        let pgn = desk.ok("pgn");
        copy.feed("import -", &pgn).exits(0);
        assert_eq!(copy.json("status"), last);
        assert_eq!(desk.json(&format!("undo {played}")), first);

        let all_but_the_last = format!("import - --ply {}", played - 1);
        copy.feed(&all_but_the_last, &pgn).exits(0);
        copy.write("board.csv", csv(last["fen"].as_str().unwrap()));
        let mut by_hand = copy.json("status");
        let warnings = by_hand.as_object_mut().unwrap().remove("warnings");
        assert_says(&warnings.unwrap().to_string(), "by hand");
        assert_eq!(by_hand, last);
    }
}

#[test]
fn variants_are_listed_and_never_forgotten() {
    let desk = Desk::bare(START);
    for variant in Variant::all() {
        assert_says(&desk.ok("new --help"), &format!("- {variant}:"));
        desk.fails("new --variant atomic", 2, "usage", variant.name());
    }
    desk.fails(
        "new --variant gun --no-history --force",
        2,
        "usage",
        "--no-history",
    );
}

#[test]
fn insufficient_material_is_judged_in_three_of_them() {
    let judges = |variant: &Variant| {
        Desk::game(variant.name(), "k7/8/8/8/8/8/8/7K w - -")
            .result()
            .contains("insufficient")
    };
    assert_eq!(
        Variant::all()
            .filter(judges)
            .map(Variant::name)
            .collect::<Vec<_>>(),
        ["standard", "chess960", "baseline"]
    );
}
