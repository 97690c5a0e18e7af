//! `games --format html`: the title, the diagrams and the key.

use super::{FOR_BLACK, FOR_WHITE, on};
use crate::desk::assert_says;

/// The entries of a handout's key.
fn key(page: &str) -> Vec<&str> {
    let entries = page.lines().filter_map(|it| it.strip_prefix("<p><b>No. "));
    entries.map(|it| it.trim_end_matches("</p>")).collect()
}

#[test]
fn a_title_is_text_and_brings_a_line_for_the_name() {
    let page = on(FOR_BLACK, "games --format html --title '<Pins> & more'").exits(0);
    assert_says(&page.out, "<title>&lt;Pins&gt; &amp; more</title>");
    assert_says(&page.out, "&amp; more</h1><p class=\"name\">Name</p>");
    // Black's queen on e8 stands in the bottom row.
    assert_says(&page.out, r##"<use href="#bQ" x="340" y="740"/>"##);
    let plain = on(FOR_BLACK, "games --format html").exits(0).out;
    assert!(!plain.contains("Name") && !plain.contains("Answers"));
    for format in ["csv", "pgn"] {
        let refused = on(FOR_BLACK, &format!("games --format {format} --title Pins"));
        assert_says(&refused.exits(2).err, "--title is for a handout");
    }
}

#[test]
fn the_key_has_all_that_follows_the_puzzle() {
    let game = "{Begin} 1. c4 {flank} (1. d4 d5) e5! $14 {[#] a<b [%clk 0:01:00]} \
                (1... c5 2. g3 (2. b3?)) 2. g3 {[%csl Gd5]} g6 *";
    let from = |ply| on(game, &format!("games --format html --ply {ply}"));
    let rest = "1... e5! += <em>a&lt;b</em> (1... c5 2. g3 (2. b3?)) 2. g3 g6";
    let whole = format!("1</b> <em>Begin</em> 1. c4 <em>flank</em> (1. d4 d5) {rest}");
    assert_eq!(key(&from(0).exits(0).out), [whole]);
    assert_eq!(key(&from(1).exits(0).out), [format!("1</b> {rest}")]);
    assert_eq!(key(&from(2).exits(0).out), ["1</b> 2. g3 g6"]);
    assert!(key(&from(4).exits(0).out).is_empty());
    assert_eq!(from(5).out.matches("<figure").count(), 0);
}

#[test]
fn the_key_of_epd_is_its_best_moves() {
    let epd = "7k/6pp/8/8/8/8/3PP3/1K1Q4 w - - bm e4 d4; id \"two\";\n\
               1k2q3/8/8/8/8/8/6PP/7K b - - bm e8e1;\n\
               1k2q3/8/8/8/8/8/6PP/7K b - - am Qe2;\n\
               1k2q3/8/8/8/8/8/6PP/7K b - - bm Ra1;\n";
    let page = on(epd, "games --format html").exits(0);
    let answers = ["1</b> 1. e4 or 1. d4", "2</b> 1... Qe1#", "4</b> Ra1"];
    assert_eq!(key(&page.out), answers);
    assert_says(&page.err, "game 4: the best move \"Ra1\" is no legal move");
}

#[test]
fn positions_without_kings_need_free() {
    let table = format!("fen,Moves\n{FOR_WHITE},Qd8\n8/8/2n5/8/8/8/8/2R5 w - -,Rxc6\n");
    assert_says(&on(&table, "games --format html").err, "has no king");
    let page = on(&table, "games --format html --free").exits(0);
    assert_eq!(key(&page.out), ["1</b> 1. Qd8#", "2</b> 1. Rxc6"]);
}
