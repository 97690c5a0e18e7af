//! Completions, in the real shells.

use crate::desk::{Desk, START, assert_says};

/// What is typed, and something that the tab key has to offer.
const CASES: [(&str, &str); 6] = [
    ("boardedit boa", "board.csv"),
    ("boardedit board.csv und", "undo"),
    ("boardedit --json board.csv whi", "which-move"),
    ("boardedit board.csv show --sty", "--style"),
    ("boardedit board.csv show --style uni", "unicode"),
    ("boardedit board.csv import less", "lesson.pgn"),
];

/// Types at an interactive shell through zsh's pseudo-terminal module, and prints the line as
/// the tab key leaves it.
const TYPIST: &str = r#"
zmodload zsh/zpty
zpty shell "$1"
zpty -w shell "$2; echo REA''DY"
zpty -r shell seen '*READY*'
zpty -wn shell "$3"$'\t'
zpty -w shell $'\C-aecho GO""T \C-e EN""D'
zpty -r shell seen '*GOT*END*'
print -r -- "${seen##*GOT}"
zpty -d shell
"#;

fn desk_for(shell: &str) -> Desk {
    let desk = Desk::bare(START);
    desk.write("lesson.pgn", "");
    desk.write("typist.zsh", TYPIST);
    desk.write(
        "script",
        desk.call(&format!("completions {shell}"), "").exits(0).out,
    );
    desk
}

fn assert_completes(shell: &str, start: &str, set_up: &str) {
    let desk = desk_for(shell);
    for (typed, offered) in CASES {
        let typist = format!(
            "HOME=. TERM=xterm timeout 60 zsh -f typist.zsh '{start}' '{set_up}' '{typed}'"
        );
        assert_says(&desk.shell(&typist), offered);
    }
}

#[test]
#[ignore = "needs bash and zsh"]
fn bash_completes_after_file() {
    assert_completes("bash", "bash --norc -i", "source ./script");
}

#[test]
#[ignore = "needs zsh"]
fn zsh_completes_after_file() {
    assert_completes(
        "zsh",
        "zsh -f -i",
        "bindkey -e; autoload compinit; compinit -uD; source ./script",
    );
}

#[test]
#[ignore = "needs fish"]
fn fish_completes_after_file() {
    let desk = desk_for("fish");
    for (typed, offered) in CASES {
        let asked = format!("HOME=. fish -c 'source script; complete -C \"{typed}\"'");
        assert_says(&desk.shell(&asked), offered);
    }
}
