//! The picture.

use crate::desk::{Desk, assert_says};

fn square<'a>(svg: &'a str, name: &str) -> &'a str {
    svg.lines()
        .find(|line| line.starts_with(&format!("<g id=\"{name}\"")))
        .unwrap()
}

#[test]
fn it_marks_the_last_move_and_check_and_needs_no_font() {
    let desk = Desk::after("1. e4 f6 2. Qh5");
    let svg = desk.ok("svg");
    for (name, class) in [
        ("d1", "last-move"),
        ("h5", "last-move"),
        ("h5", "white queen"),
        ("e8", "check"),
    ] {
        assert_says(square(&svg, name), &format!("class=\"{class}\""));
    }
    assert!(
        !["<text", "font", "href"]
            .iter()
            .any(|outside| svg.contains(outside))
    );
    assert_says(square(&svg, "a8"), "translate(40 40)");
    assert_says(square(&desk.ok("svg --flip"), "h1"), "translate(40 40)");
}

#[test]
fn it_draws_what_is_asked_for_and_what_the_comment_holds() {
    let desk = Desk::imported("1. e4 {[%cal Gg8f6,Rd1h5, nonsense] [%csl Yf7]} *");
    let svg = desk.ok("svg --arrow e7e5 --mark B2 --mark Bb2");
    let count = |class| svg.matches(&format!("class=\"{class}\"")).count();
    assert_eq!([count("arrow"), count("mark"), count("turn")], [3, 3, 1]);
    assert_says(&svg, "Black to move");
    assert!(!desk.ok("svg --at start").contains("arrow"));
    desk.fails("svg --arrow e2e2", 2, "usage", "two different squares");
}

#[test]
fn a_caption_stays_text() {
    let svg = Desk::after("e4").ok("svg --caption '</text><script>a & \x1b b'");
    assert_says(&svg, ">&lt;/text&gt;&lt;script&gt;a &amp; b</tspan>");
}
