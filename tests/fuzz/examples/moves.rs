//! A line with a variant and perhaps a FEN, then lines of moves as people type them. A line of one
//! byte picks a legal move, which takes a game further than mutations of text do.

#![no_main]

use boardedit::{Game, Position, Variant};
use boardedit_fuzz::{check_game, check_position};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let start = text.lines().next().and_then(start);
    let mut game = Game::new(&start.unwrap_or_else(|| Variant::STANDARD.start()));
    for line in text.lines() {
        let position = game.position().clone();
        // A null move is read only after its number, so its bare spellings do not read back.
        if let Ok(mv) = position.parse_move(line)
            && mv.to_string() != "0000"
        {
            // On an open turn, SAN such as `O-O` may fit a move of either side.
            if position.turn().is_some() {
                assert_eq!(position.parse_move(&position.san(mv)).ok(), Some(mv));
            }
            assert_eq!(position.parse_move(&mv.to_string()).ok(), Some(mv));
        }
        if let [pick] = *line.as_bytes() {
            let moves = position.legal_moves();
            if let Some(&mv) = moves.get(usize::from(pick) % moves.len().max(1)) {
                let _ = game.play(mv);
            }
        } else if game.play_moves(line).is_err() {
            assert_eq!(game.position(), &position);
            let _ = game.add_line(line);
        }
    }
    check_position(game.position());
    check_game(&game);
});

fn start(line: &str) -> Option<Position> {
    let position = match line.split_once(' ') {
        Some((name, fen)) => Position::from_variant_fen(Variant::named(name)?, fen).ok()?,
        None => Variant::named(line)?.start(),
    };
    position.errors().is_empty().then_some(position)
}
