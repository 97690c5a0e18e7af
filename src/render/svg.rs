//! The board as a picture. No user's text goes into it.

use super::{View, shapes};
use crate::board::{Color, Piece, Square, Squares};

const SQUARE: u32 = 100;
const MARGIN: u32 = 40;
const INK: &str = "#26211c";
const PAPER: &str = "#fffdf8";

/// The light and the dark shade: pale enough to print, and to write on.
const PLAIN: [&str; 2] = ["#f3e9d6", "#bf9f78"];
const LAST_MOVE: [&str; 2] = ["#eee88f", "#c9bc55"];

pub fn svg(view: &View) -> String {
    let (board, size) = (8 * SQUARE, 8 * SQUARE + 2 * MARGIN);
    let places = || (0..8).flat_map(|row| (0..8).map(move |column| (column, row)));
    let corner = |column: u8, row: u8| {
        (
            MARGIN + u32::from(column) * SQUARE,
            MARGIN + u32::from(row) * SQUARE,
        )
    };
    let squares: String = places()
        .map(|(column, row)| square(view, view.square(column, row), corner(column, row)))
        .collect();
    let labels: String = (0..8)
        .flat_map(|i| {
            let (square, (middle, _)) = (view.square(i, i), corner(i, i));
            let (file, rank) = (
                shapes::FILES[usize::from(square.file())],
                shapes::RANKS[usize::from(square.rank())],
            );
            [(file, middle + 45, size - 30), (rank, 15, middle + 42)]
        })
        .map(|(glyph, x, y)| format!("<path transform=\"translate({x} {y})\" d=\"{glyph}\"/>\n"))
        .collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" width="440" height="440" role="img" stroke-linecap="round" stroke-linejoin="round">
<title>{fen}</title>
<rect width="{size}" height="{size}" rx="12" fill="{PAPER}"/>
{squares}<rect x="{MARGIN}" y="{MARGIN}" width="{board}" height="{board}" fill="none" stroke="{INK}" stroke-width="3"/>
<g class="coordinates" fill="none" stroke="{INK}" stroke-width="2">
{labels}</g>
</svg>
"#,
        fen = view.position.fen()
    )
}

fn square(view: &View, square: Square, (x, y): (u32, u32)) -> String {
    let (class, shades) = if view.last_move.contains(square) {
        ("last-move", LAST_MOVE)
    } else {
        ("square", PLAIN)
    };
    let shade = shades[usize::from(Squares::DARK.contains(square))];
    let mut content = format!(
        r#"<rect class="{class}" width="100" height="100" fill="{shade}" shape-rendering="crispEdges"/>"#
    );
    if view.is_hole(square) {
        content += &format!(
            r#"<circle class="hole" cx="50" cy="50" r="36" fill="{INK}" stroke="{INK}" stroke-opacity=".3" stroke-width="14"/>"#
        );
    }
    if view.king_in_check == Some(square) {
        content +=
            r##"<circle class="check" cx="50" cy="50" r="47" fill="#e2483d" fill-opacity=".8"/>"##;
    }
    content.extend(view.position.piece_at(square).map(piece));
    format!("<g id=\"{square}\" transform=\"translate({x} {y})\">{content}</g>\n")
}

fn piece(piece: Piece) -> String {
    let shape = shapes::piece(piece.role);
    let (fill, contrast) = if piece.color == Color::White {
        (PAPER, INK)
    } else {
        (INK, PAPER)
    };
    let mut paths: String = shape
        .parts
        .iter()
        .map(|part| format!(r#"<path d="{part}"/>"#))
        .collect();
    if !shape.details.is_empty() {
        paths += &format!(
            r#"<path d="{}" fill="none" stroke="{contrast}" stroke-width="2.5"/>"#,
            shape.details
        );
    }
    format!(r#"<g class="{piece}" fill="{fill}" stroke="{INK}" stroke-width="3">{paths}</g>"#)
}
