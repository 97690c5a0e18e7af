//! Random conditions on random games, against an evaluation that takes no shortcut.

use std::cmp::Ordering;

use boardedit::{Collection, Color, Condition, Game, Move, Position, Role, Square, Variant};
use fastrand::Rng;

use super::{asking, rows};

struct Sample {
    name: &'static str,
    elo: Option<i64>,
    /// The year, and the month if it is known.
    date: (i64, Option<i64>),
    positions: Vec<Position>,
    moves: Vec<Move>,
    pgn: String,
}

/// Whether a condition holds for a game at a ply.
type Meaning = Box<dyn Fn(&Sample, usize) -> bool>;

struct Question {
    text: String,
    holds: Meaning,
}

#[derive(Clone, Copy)]
enum Scope {
    Game,
    Position,
}

const SIGNS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];

fn sample(rng: &mut Rng, start: Position, plies: usize) -> Sample {
    let mut game = Game::new(&start);
    let mut positions = vec![start];
    while positions.len() <= plies && game.outcome().is_none() {
        let mut moves = game.position().legal_moves();
        if rng.bool() && moves.iter().any(|&mv| game.position().is_capture(mv)) {
            moves.retain(|&mv| game.position().is_capture(mv));
        }
        game.play(rng.choice(moves).unwrap()).unwrap();
        positions.push(game.position().clone());
    }
    let name = rng.choice(["Ann", "Joanna", "Bo"]).unwrap();
    let elo = (rng.u8(..4) > 0).then(|| 500 * rng.i64(1..5));
    let date = (rng.i64(2022..2025), rng.bool().then(|| rng.i64(1..4)));
    let month = date.1.map_or("??".into(), |it| format!("{it:02}"));
    let rating = elo.map_or(String::new(), |it| format!("[Elo \"{it}\"]\n"));
    let tags = format!(
        "[Name \"{name}\"]\n[Played \"{}.{month}.??\"]\n{rating}",
        date.0
    );
    Sample {
        name,
        elo,
        date,
        positions,
        moves: game.moves(),
        pgn: format!("{tags}{}\n", game.pgn()),
    }
}

fn question(text: String, holds: impl Fn(&Sample, usize) -> bool + 'static) -> Question {
    Question {
        text,
        holds: Box::new(holds),
    }
}

/// `order` is how the field stands to the value, if it is known.
fn ordered(
    rng: &mut Rng,
    name: &str,
    value: &str,
    order: impl Fn(&Sample, usize) -> Option<Ordering> + 'static,
) -> Question {
    let sign = rng.choice(SIGNS).unwrap();
    question(format!("{name} {sign} {value}"), move |game, ply| {
        match (sign, order(game, ply)) {
            ("!=", order) => order != Some(Ordering::Equal),
            (_, Some(Ordering::Less)) => sign.contains('<'),
            (_, Some(Ordering::Equal)) => sign.contains('='),
            (_, Some(Ordering::Greater)) => sign.contains('>'),
            (_, None) => false,
        }
    })
}

fn numeric(
    rng: &mut Rng,
    name: &str,
    value: i64,
    field: fn(&Sample, usize) -> Option<i64>,
) -> Question {
    ordered(rng, name, &value.to_string(), move |game, ply| {
        Some(field(game, ply)?.cmp(&value))
    })
}

fn sum(position: &Position, worth: impl Fn(Color, Role) -> i64) -> Option<i64> {
    Some(
        position
            .pieces()
            .map(|(_, piece)| worth(piece.color, piece.role))
            .sum(),
    )
}

fn test_of_game(rng: &mut Rng) -> Question {
    let n = rng.i64(0..4);
    match rng.u8(..7) {
        0 => numeric(rng, "elo", 500 * n, |game, _| game.elo),
        1 => numeric(
            rng,
            "plies",
            10 * n,
            |game, _| Some(game.moves.len() as i64),
        ),
        2 => question("Elo".into(), |game, _| game.elo.is_some()),
        3 => question("Name ~ ANN".into(), |game, _| game.name != "Bo"),
        4 => ordered(rng, "Played", "2023", |game, _| {
            Some(game.date.0.cmp(&2023))
        }),
        5 => ordered(rng, "Played", "2023-02", |game, _| match game.date {
            (2023, month) => Some(month?.cmp(&2)),
            (year, _) => Some(year.cmp(&2023)),
        }),
        _ => question("moves ~ Nx".into(), |game, _| {
            let mut played = game.positions.iter().zip(&game.moves);
            played.any(|(position, &mv)| position.san(mv).starts_with("Nx"))
        }),
    }
}

fn test_of_position(rng: &mut Rng) -> Question {
    let n = rng.i64(0..6);
    match rng.u8(..9) {
        0 => numeric(rng, "ply", 5 * n, |_, ply| Some(ply as i64)),
        1 => numeric(rng, "men", 32 - n, |game, ply| {
            sum(&game.positions[ply], |_, _| 1)
        }),
        2 => numeric(rng, "bP", 8 - n / 2, |game, ply| {
            sum(&game.positions[ply], |color, role| {
                (color == Color::Black && role == Role::Pawn).into()
            })
        }),
        3 => numeric(rng, "balance", n - 3, |game, ply| {
            sum(&game.positions[ply], |color, role| {
                [1, 3, 3, 5, 9, 0][role as usize] * if color == Color::White { 1 } else { -1 }
            })
        }),
        4 => question("check".into(), |game, ply| game.positions[ply].is_check()),
        5 => question("turn = black".into(), |_, ply| ply % 2 == 1),
        6 => question("g1 != wN".into(), |game, ply| {
            game.positions[ply].cells()[7][6] != 2
        }),
        7 => question("captured".into(), |game, ply| {
            game.moves
                .get(ply)
                .is_some_and(|&mv| game.positions[ply].is_capture(mv))
        }),
        _ => question("moved = N".into(), |game, ply| {
            let from: Option<Square> = game.moves.get(ply).and_then(|mv| mv.origin());
            from.and_then(|it| game.positions[ply].piece_at(it))
                .is_some_and(|it| it.role == Role::Knight)
        }),
    }
}

fn condition(rng: &mut Rng, scope: Scope, depth: u8) -> Question {
    if depth == 0 {
        return match scope {
            Scope::Position if rng.u8(..3) > 0 => test_of_position(rng),
            _ => test_of_game(rng),
        };
    }
    let kind = rng.u8(..6);
    let inner_scope = if kind == 0 { Scope::Position } else { scope };
    let Question { text, holds } = condition(rng, inner_scope, depth - 1);
    let other_depth = rng.u8(..depth);
    let Question {
        text: other_text,
        holds: other,
    } = condition(rng, scope, other_depth);
    match kind {
        0 => question(format!("reaches({text})"), move |game, _| {
            (0..game.positions.len()).any(|ply| holds(game, ply))
        }),
        1 => question(format!("not ({text})"), move |game, ply| !holds(game, ply)),
        2 | 3 => question(format!("({text}) and ({other_text})"), move |game, ply| {
            holds(game, ply) && other(game, ply)
        }),
        _ => question(format!("{text} or {other_text}"), move |game, ply| {
            holds(game, ply) || other(game, ply)
        }),
    }
}

fn collection(rng: &mut Rng) -> (Vec<Sample>, String) {
    let games: Vec<Sample> = (0..12)
        .map(|it| sample(rng, Variant::STANDARD.start(), 3 * it))
        .collect();
    let pgn = games.iter().map(|it| it.pgn.as_str()).collect();
    (games, pgn)
}

#[test]
fn games_and_the_library_keep_what_a_plain_evaluation_keeps() {
    let rng = &mut Rng::with_seed(1);
    let (games, pgn) = collection(rng);
    let entries: Vec<_> = Collection::new(pgn.as_bytes())
        .unwrap()
        .map(Result::unwrap)
        .collect();
    for round in 0..400 {
        let Question { text, holds } = condition(rng, Scope::Game, 1 + (round % 4) as u8);
        let parsed: Condition = text.parse().unwrap();
        let mut kept = Vec::new();
        for (entry, game) in entries.iter().zip(&games) {
            assert_eq!(
                parsed.matches(entry).unwrap(),
                holds(game, 0),
                "{text}\n{}",
                game.pgn
            );
            kept.extend(holds(game, 0).then(|| entry.number().to_string()));
        }
        if round % 7 == 0 {
            assert_eq!(
                rows(&asking(&pgn, "games --select game", &text).exits(0)),
                kept.join(" "),
                "{text}"
            );
        }
    }
}

#[test]
fn positions_keeps_what_a_plain_evaluation_keeps() {
    let rng = &mut Rng::with_seed(2);
    let (games, pgn) = collection(rng);
    for round in 0..80 {
        let Question { text, holds } = condition(rng, Scope::Position, round % 4);
        let mut kept = Vec::new();
        for (number, game) in (1..).zip(&games) {
            let plies = (0..game.positions.len()).filter(|&ply| holds(game, ply));
            kept.extend(plies.map(|ply| format!("{number},{ply}")));
        }
        let ran = asking(&pgn, "positions --select game,ply", &text).exits(0);
        assert_eq!(rows(&ran), kept.join(" "), "{text}");
    }
}

#[test]
fn in_every_variant_a_field_equals_what_it_prints() {
    let rng = &mut Rng::with_seed(3);
    let same = "san = {uci} and uci = {san} and fen = {epd} and epd = {epd} \
        and pieces = {pieces} and line = {line} and start = {start} and e4 = {e4} and captured = {captured}";
    for variant in Variant::all() {
        let start = |rng: &mut Rng| {
            variant
                .numbered_start(rng.u16(..960))
                .unwrap_or(variant.start())
        };
        let pgn: String = (0..4)
            .map(|_| {
                let start = start(rng);
                sample(rng, start, 80).pgn
            })
            .collect();
        let ran = asking(
            &pgn,
            "positions --select fen,san,uci",
            &format!("not ({same})"),
        )
        .exits(0);
        assert_eq!(rows(&ran), "", "{}", variant.name());
    }
}
