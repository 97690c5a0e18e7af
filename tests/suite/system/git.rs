//! The recipe for git, as the manual gives it.

use crate::desk::{Desk, assert_says};

#[test]
#[ignore = "needs git"]
fn git_keeps_the_game_and_shows_a_move_on_the_board() {
    let page = include_str!("../../../docs/scripting.md");
    let recipe = page.split_once("## Git").unwrap().1.split("```").nth(1);
    let recipe = recipe.unwrap().strip_prefix("sh").unwrap();
    let desk = Desk::after("new");
    let said = desk.shell(&format!(
        "git init -q; {recipe} git add -A; boardedit board.csv e2 e4 -q; git ls-files; git diff"
    ));
    assert_says(&said, ".gitignore\nboard.csv\nboard.csv.history\ndiff");
    assert_says(&said, "\n+4 . . . . P . . .");
}
