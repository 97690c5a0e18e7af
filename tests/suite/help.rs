//! The help of the program, of each command, and at the prompt.

use crate::desk::{Desk, assert_says};
use crate::exchange::mock::{install, talker};

fn help(words: &str) -> String {
    Desk::empty().call(words, "").exits(0).out
}

/// Every command that the program's help lists.
fn commands() -> Vec<String> {
    let text = help("--help");
    let listing = &text[text.find("\nPlay:").unwrap()..text.find("\nFlags").unwrap()];
    let entries = listing.lines().filter_map(|line| line.strip_prefix("  "));
    let names = entries.map(|entry| entry.split([' ', ',']).next().unwrap().into());
    names.collect()
}

/// A game in which White can mate, accept a draw or redo a step, and the files that examples name.
fn desk_for_examples() -> Desk {
    let desk = Desk::scripted("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 draw?\nnote Careless.\nundo\n");
    desk.write("copy.csv", desk.read("board.csv"));
    desk.write("next.csv", desk.call("- g1 f3", desk.read("board.csv")).out);
    desk.write("script.txt", "Qxf7\n");
    desk.write("games.pgn", include_str!("../../samples/miniatures.pgn"));
    desk.write("puzzles.csv", include_str!("../../samples/puzzles.csv"));
    desk.write("queries.txt", include_str!("../../samples/query-in.txt"));
    let answer = "echo info depth 12 score mate 1 pv h5f7; echo bestmove h5f7";
    install(&desk, &talker(answer));
    std::fs::rename(desk.path("engine"), desk.path("stockfish")).unwrap();
    desk
}

#[track_caller]
fn assert_works(desk: &Desk, example: &str) {
    let printed = desk.shell(&format!("PATH=$PWD:$PATH; {example} && echo worked"));
    assert!(printed.ends_with("worked\n"), "{example}: {printed}");
}

fn example_in(help: &str) -> &str {
    help.split_once("\nExample:\n").unwrap().1.trim()
}

#[test]
fn every_command_has_an_example_that_works() {
    let manual = help("man").replace("\\-", "-").replace("\\(aq", "'");
    let commands = commands();
    assert!(commands.len() > 40);
    for command in commands {
        let text = help(&format!("help {command}"));
        assert!(!text.starts_with("Usage"), "{command} is not described");
        let example = example_in(&text);
        assert!(example.split(' ').any(|word| word == command), "{example}");
        assert_works(&desk_for_examples(), example);
        assert_says(&manual, example);
    }
}

#[test]
fn the_first_examples_work_in_their_order() {
    let (desk, text) = (desk_for_examples(), help("--help"));
    let examples = text.lines().filter(|it| it.starts_with("  boardedit "));
    let examples: Vec<&str> = examples.filter_map(|it| it.split("  ").nth(1)).collect();
    assert_eq!(examples.len(), 9);
    examples.iter().for_each(|it| assert_works(&desk, it));
}

#[test]
fn the_first_screen_starts_a_game_and_the_last_says_how() {
    let text = help("--help");
    let lines: Vec<&str> = text.lines().collect();
    let (first, last) = (lines[..23].join("\n"), lines[lines.len() - 23..].join("\n"));
    for step in [
        "csv new",
        "csv e2 e4",
        "csv show",
        "csv undo",
        "boardedit help",
    ] {
        assert_says(&first, step);
    }
    for step in ["csv new", "csv e2 e4", "boardedit help"] {
        assert_says(&last, step);
    }
}

#[test]
fn help_fits_a_terminal() {
    let pages = commands().into_iter().map(|name| format!("{name} -h"));
    let mut text: String = pages.map(|words| help(&words)).collect();
    text += &help("--help");
    text += &help("help new");
    text += &help("help fields");
    let too_long = text.lines().find(|line| line.chars().count() > 80);
    assert_eq!(too_long, None);
}

#[test]
fn a_command_shows_only_the_flags_that_apply_to_it() {
    let desk = Desk::after("e4");
    for (command, shown, hidden) in [
        ("show", "--at", "--offer-draw"),
        ("undo", "--dry-run", "--at"),
        ("note", "--at", "--free"),
        ("line", "--at", "--offer-draw"),
        ("amend", "--offer-draw", "--at"),
    ] {
        for text in [
            help(&format!("help {command}")),
            desk.ok(&format!("{command} --help")),
            desk.ok(&format!("{command} -h")),
            desk.feed("run", format!("help {command}")).out,
            desk.feed("play", format!("{command} -h")).out,
        ] {
            assert!(text.contains(shown) && !text.contains(hidden), "{text}");
        }
    }
    assert_says(&help("puzzles.csv each solve 2 --help"), "--at");
    assert!(!help("help man").contains("--json"));
    desk.ok("show --dry-run");
}

#[test]
fn an_example_at_the_prompt_can_be_typed_there() {
    let desk = desk_for_examples();
    for command in ["line", "svg"] {
        let text = desk.feed("run", format!("help {command}")).out;
        desk.feed("run", example_in(&text)).exits(0);
    }
}
