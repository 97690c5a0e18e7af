use super::*;

const PIECES: &str = "4k3/8/8/8/8/8/4P3/R3K3";

fn read(form: &str) -> Result<Position, String> {
    let text = form.replace("PIECES", PIECES);
    assert!(looks_like_fen(&text), "{text}");
    Position::from_fen(&text).map_err(|error| error.to_string())
}

/// The FEN as read, and the text after it.
fn leading(form: &str) -> Result<(String, String), String> {
    let text = form.replace("PIECES", PIECES);
    let fen = Fen::read(&text, Variant::STANDARD).map_err(|error| error.to_string())?;
    let rest = split_fen(&text).1.trim_start_matches([' ', ',', ';']);
    Ok((fen.position.fen(), rest.into()))
}

#[test]
fn a_leading_fen_may_end_after_any_field() {
    for (form, state, rest) in [
        ("PIECES mate in 2", "w Q - 0 1", "mate in 2"),
        ("PIECES b", "b Q - 0 1", ""),
        ("PIECES b a hard one", "b Q - 0 1", "a hard one"),
        ("PIECES b -", "b - - 0 1", ""),
        ("PIECES b – – 7 9", "b - - 7 9", ""),
        ("PIECES b - - 7", "b - - 7 1", ""),
        ("PIECES b - - 7 0", "b - - 7 1", ""),
        ("PIECES b - - 1-0", "b - - 0 1", "1-0"),
        ("PIECES w - - 1. e4", "w - - 0 1", "1. e4"),
        ("PIECES b - - 3 9 12 moves", "b - - 3 9", "12 moves"),
        ("PIECES b - - 3 9, easy", "b - - 3 9", "easy"),
        ("PIECES b - - ;D1 5 ;D2 80", "b - - 0 1", "D1 5 ;D2 80"),
        (
            "PIECES b - - id \"a_b\"; fmvn 4;",
            "b - - 0 4",
            "id \"a_b\"; fmvn 4;",
        ),
    ] {
        let expected = (format!("{PIECES} {state}"), rest.into());
        assert_eq!(leading(form), Ok(expected), "{form}");
    }
}

#[test]
fn a_faulty_field_is_not_taken_for_words_after_the_fen() {
    for (form, says) in [
        ("PIECES B", "turn"),
        ("PIECES black Q - 0 1", "turn"),
        ("PIECES Q - 0 1", "turn"),
        ("PIECES b Qx - 0 1", "castling"),
        ("PIECES b Q e9 0 1", "en passant"),
        ("PIECES b Q 0 1", "en passant"),
        ("PIECES b Q - 0 99999999999", "whole number"),
    ] {
        let message = leading(form).unwrap_err();
        assert!(message.contains(says), "{form}: {message}");
    }
}

#[test]
fn a_fen_with_a_slip_looks_like_one() {
    for text in [
        "4k3/8/8/8/8/8/4P2/R3K3",
        "4k3/8/8/8/8/8/4X3/R3K3",
        "4k3/8/8/8/8/8/4P3/R3K2?",
        "4k3/8/8/8/8/4P3/R3K3",
        "4k3/8/8/8/8/8/8/4P3/R3K3/",
        "4k3/8/R3K3 w - -",
    ] {
        assert!(looks_like_fen(text), "{text}");
    }
}

#[test]
fn every_form_gives_the_same_position() {
    for form in [
        "\u{feff} PIECES b Q - 3 9\r\n",
        "PIECES b Q - 3 9;",
        "PIECES b Q — 3 9",
        "PIECES b Q - 3 9 bm Ke7",
        "FEN: PIECES b Q - 3 9",
        "\"PIECES b Q - 3 9\"\n",
        "PIECES b Q - 3 9 ;D1 5 ;D2 80",
        "PIECES b Q - 3 9 bm Ke7;",
        "PIECES_b_Q_-_3_9",
        "PIECES%20b%20Q%20-%203%209",
        r#"PIECES b Q - c0 "not; hmvc 7;"; bm Ke7; hmvc 3; fmvn 9;"#,
        "https://lichess.org/editor/PIECES_b_Q_-_3_9?color=black",
        "lichess.org/analysis/PIECES%20b%20Q%20-%203%209#17",
        "https://lichess.org/analysis/standard/PIECES_b_Q_-_3_9",
        "https://lichess.org/analysis/fromPosition/PIECES_b_Q_-_3_9",
        "https://lichess.org/editor?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F4P3%2FR3K3+b+Q+-+3+9",
    ] {
        let fen = read(form).map(|position| position.fen());
        assert_eq!(fen, Ok(format!("{PIECES} b Q - 3 9")), "{form}");
        assert_eq!(leading(form).map(|(fen, _)| fen), fen, "{form}");
    }
}

#[test]
fn the_pieces_alone_are_a_bare_board() {
    for form in ["PIECES", "PIECES;", "https://lichess.org/editor/PIECES"] {
        let position = read(form).unwrap();
        assert_eq!(position.turn(), None);
        assert_eq!(position.fen(), format!("{PIECES} w Q - 0 1"));
    }
}

#[test]
fn what_might_mean_another_position_is_refused() {
    for (form, says) in [
        ("PIECES b Q - 3 9 moves e8e7", "followed by the moves"),
        ("PIECES b Q - hmvc x;", "whole number"),
        ("PIECES b Q - bm Ke7;\nPIECES w Q - bm e4;", "one position"),
        ("https://lichess.org/abcd1234", "no position"),
        ("https://lichess.org/analysis/pgn/e4_e5", "no position"),
        ("lichess.org/analysis/atomic/PIECES_b_-_-", "\"atomic\""),
        ("lichess.org/editor/PIECES?variant=horde", "horde"),
    ] {
        let message = read(form).unwrap_err();
        assert!(message.contains(says), "{form}: {message}");
    }
    let shuffled = format!("lichess.org/analysis/chess960/{PIECES}_b_A_-");
    assert!(Fen::read(&shuffled, Variant::named("chess960").unwrap()).is_ok());
}

#[test]
fn games_diagrams_and_paths_do_not_look_like_fen() {
    for text in [
        "",
        "1/2-1/2",
        "a/b/c/d/e/f.pgn",
        "a/b/c/d/e/f/g/h",
        "/home/me/chess/club/2024/games",
        "2024/10/11/12/13/14.pgn",
        "1. e4 e5",
        "[FEN \"8/8/8/8/8/8/8/8 w - -\"]",
        "{8/8/8/8/8/8/8/8} 1. e4",
        "rnbqkbnr\npppppppp",
        "-4;-2;-3;-5;-6;-3;-2;-4",
    ] {
        assert!(!looks_like_fen(text), "{text}");
    }
}
