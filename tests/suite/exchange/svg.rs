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
