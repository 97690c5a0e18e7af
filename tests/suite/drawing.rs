//! Pictures and scores from the library.

use boardedit::{Arrow, BoardFile, Circle, Color, Game, Markup, Tint, Variant};

use crate::desk::Desk;

#[test]
fn the_library_draws_what_the_program_draws() {
    let desk = Desk::empty();
    let mut file = BoardFile::create(desk.path("board.csv"), &Variant::STANDARD.start()).unwrap();
    file.import(&b"1. e4 {[%csl Rd5]} *"[..]).unwrap();
    file.save().unwrap();
    assert_eq!(desk.run("svg").out, file.game().svg());

    let [from, to] = ["g8", "f6"].map(|name| name.parse().unwrap());
    let tint = Tint::Blue;
    let mut markup = Markup::default();
    markup.arrows = vec![
        Arrow { from, to, tint },
        Arrow {
            from,
            to: from,
            tint,
        },
    ];
    markup.circles.push(Circle { square: to, tint });
    markup.caption = Some("R&D".into());
    let drawn = desk.run("svg --flip --arrow Bg8f6 --mark Bf6 --caption R&D");
    assert_eq!(drawn.out, file.game().svg_with(Color::Black, &markup));
}

#[test]
fn only_the_first_mark_is_joined_to_a_move() {
    let game = Game::from_pgn("1. e4 $16 $1 $2 $5 e5 *").unwrap();
    assert_eq!(game.score(), "1. e4! $2 !? ± e5 <here>\n");
}
