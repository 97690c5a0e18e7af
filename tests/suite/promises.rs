//! What scripts and stored files rely on. A change that fails a test here breaks a promise to users.

use serde_json::{Value, json};

use crate::desk::{AFTER_E4, Desk, START, csv};

/// New keys may appear; these must stay, with these values.
#[track_caller]
fn assert_has(answer: &Value, promised: Value) {
    for (key, value) in promised.as_object().unwrap() {
        assert_eq!(answer.get(key), Some(value), "{key}");
    }
}

#[test]
fn json_of_changes_and_status() {
    let desk = Desk::bare(START);
    let status = json!({
        "fen": AFTER_E4, "variant": "standard", "turn": "black", "moves_left": 1, "check": false, "result": null,
        "reason": null, "can_claim_draw": false, "draw_offered": false,
        "captured": { "white": [], "black": [] }, "material": { "white": 39, "black": 39 },
    });
    let moved = desk.json("e2 e4");
    assert_eq!(moved["moves"], json!([{ "san": "e4", "uci": "e2e4" }]));
    desk.ok("undo");
    for answer in [
        moved,
        desk.json("redo"),
        desk.json("status"),
        desk.json("turn black"),
    ] {
        assert_has(&answer, status.clone());
    }
}

#[test]
fn json_of_questions() {
    let desk = Desk::bare(START);
    desk.write("other.csv", csv(AFTER_E4));
    let first_step = json!({ "step": 0, "side": null, "action": "start", "san": null, "uci": null, "fen": START });
    for (words, promised) in [
        (
            "at e2",
            json!({ "square": "e2", "piece": { "color": "white", "role": "pawn" }, "hole": false }),
        ),
        ("at e4", json!({ "piece": null })),
        (
            "legal b1",
            json!({ "moves": [{ "san": "Na3", "uci": "b1a3" }, { "san": "Nc3", "uci": "b1c3" }] }),
        ),
        ("validate", json!({ "valid": true })),
        (
            "which-move other.csv",
            json!({ "san": "e4", "uci": "e2e4" }),
        ),
        ("fen", json!({ "fen": START })),
        ("perft 2", json!({ "depth": 2, "nodes": 400 })),
        ("history", json!({ "steps": [first_step] })),
        (
            "show",
            json!({ "diagram": desk.run("show").out, "fen": START }),
        ),
        ("pgn", json!({ "pgn": desk.run("pgn").out })),
        ("svg", json!({ "svg": desk.run("svg").out })),
    ] {
        assert_has(&desk.json(words), promised);
    }
    assert_eq!(desk.json("perft 2 --divide")["divide"]["e2e4"], 20);
    assert_has(
        &desk.json("d4 d5 d6")["error"],
        json!({ "code": "no-piece" }),
    );
    assert_eq!(
        desk.call("query - out.txt --json", "1 1:\n").out,
        "{\"answers\":1}\n"
    );
}

fn version_1() -> Desk {
    let desk = Desk::with(include_bytes!("../fixtures/history-v1/board.csv"));
    desk.write(
        "board.csv.history",
        include_bytes!("../fixtures/history-v1/board.csv.history"),
    );
    desk
}

/// The fixture holds every kind of step, replaced steps, and steps to redo.
#[test]
fn a_version_1_history_opens_whole() {
    let desk = version_1();
    assert_eq!(desk.json("status")["variant"], "madhouse");
    desk.ok("redo");
    assert_eq!(
        desk.run("history").out,
        include_str!("../fixtures/history-v1/history.csv")
    );
    let steps = desk.json("history")["steps"].as_array().unwrap().len();
    desk.ok(&format!("undo {}", steps - 1));
    desk.is_at(START);
    assert_eq!(desk.json("redo")["draw_offered"], true);
}

#[test]
fn version_1_is_what_is_written() {
    let written = Desk::after("e2 e4 draw?").read("board.csv.history");
    assert!(
        include_str!("../fixtures/history-v1/board.csv.history").starts_with(&written),
        "{written}"
    );
}
