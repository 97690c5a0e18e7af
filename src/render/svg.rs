//! The board as a picture. Only a caption needs a font.

use quick_xml::escape::escape;

use super::{Arrow, Circle, Markup, Shade, Tint, View, shapes};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::game::Game;
use crate::text::one_xml_line;

const SQUARE: u32 = 100;
const MARGIN: u32 = 40;
const BOARD: u32 = 8 * SQUARE;
const WIDTH: u32 = BOARD + 2 * MARGIN;
const INK: &str = "#26211c";
const PAPER: &str = "#fffdf8";
const CAPTION_LINE: u32 = 44;
/// As many characters as fit the board's width in any usual font.
const CAPTION_CHARS: usize = 44;

#[derive(Clone, Copy)]
struct Point {
    x: u32,
    y: u32,
}

impl Game {
    /// The present position as an SVG picture, from White's side. The picture shows the last
    /// move, a check, and the arrows and circles of `[%cal]` and `[%csl]` in the comments.
    ///
    /// ```
    /// let game = boardedit::Game::from_pgn("1. e4 {[%cal Gg1f3]} *")?;
    /// assert!(game.svg().contains(r#"class="arrow""#));
    /// # Ok::<(), boardedit::PgnError>(())
    /// ```
    pub fn svg(&self) -> String {
        self.svg_with(Color::White, &Markup::default())
    }

    /// As [`Game::svg`], with `bottom`'s side of the board nearest, and with more drawn on it.
    pub fn svg_with(&self, bottom: Color, markup: &Markup) -> String {
        let mut markup = markup.clone();
        for comment in self.comments() {
            markup.add_commands(comment);
        }
        svg(&View::of(self, bottom), &markup)
    }
}

fn svg(view: &View, markup: &Markup) -> String {
    let lines = markup.caption.as_deref().map(wrap).unwrap_or_default();
    let height = WIDTH + CAPTION_LINE * lines.len() as u32 + if lines.is_empty() { 0 } else { 16 };
    let mut body =
        format!("<rect width=\"{WIDTH}\" height=\"{height}\" rx=\"12\" fill=\"{PAPER}\"/>\n");
    body.extend(Bitboard::ALL.map(|at| square(view, at)));
    body += &frame(view.bottom);
    body += &overlay(view, markup);
    body += &caption(&lines);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{}" height="{}" role="img" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
{body}</svg>
"#,
        WIDTH / 2,
        height / 2,
        view.position.fen()
    )
}

/// What the pictures of one page have in common, for `inline` to refer to.
pub(super) fn definitions() -> String {
    let mut defs = String::new();
    for it in Piece::all() {
        defs += &format!("<g id=\"{}\">{}</g>\n", piece_id(it), piece(it));
    }
    for bottom in Color::BOTH {
        defs += &format!("<g id=\"frame-{bottom}\">{}</g>\n", frame(bottom));
    }
    let squares = Bitboard::ALL.map(|at| placed(Color::White, at, &ground(at, Bitboard::EMPTY)));
    let squares: String = squares.collect();
    format!(
        "<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n{defs}<g id=\"squares\">{squares}</g></defs></svg>\n"
    )
}

/// A picture with no ids of its own, for an HTML page that has the `definitions`.
pub(super) fn inline(view: &View, markup: &Markup) -> String {
    let mut body = String::from(r##"<use href="#squares"/>"##);
    for at in Bitboard::ALL {
        if view.last_move.contains(at) {
            body += &placed(view.bottom, at, &ground(at, view.last_move));
        }
        body.extend(disc(view, at).map(|disc| placed(view.bottom, at, &disc)));
        if let Some(id) = view.position.piece_at(at).map(piece_id) {
            let Point { x, y } = corner(view.bottom, at);
            body += &format!(r##"<use href="#{id}" x="{x}" y="{y}"/>"##);
        }
    }
    format!(
        r##"<svg viewBox="0 0 {WIDTH} {WIDTH}" role="img" stroke-linecap="round" stroke-linejoin="round"><title>{}</title>
{body}<use href="#frame-{}"/>
{}</svg>"##,
        view.position.fen(),
        view.bottom,
        overlay(view, markup)
    )
}

fn piece_id(piece: Piece) -> String {
    String::from_iter([piece.color.letter(), piece.role.letter()])
}

fn placed(bottom: Color, square: Square, content: &str) -> String {
    let Point { x, y } = corner(bottom, square);
    format!("<g transform=\"translate({x} {y})\">{content}</g>")
}

fn overlay(view: &View, markup: &Markup) -> String {
    let circles = markup.circles.iter().map(|&it| circle(view, it));
    let arrows = markup.arrows.iter().filter(|it| it.from != it.to);
    let arrows = arrows.map(|&it| arrow(view, it));
    turn(view)
        .into_iter()
        .chain(circles)
        .chain(arrows)
        .collect()
}

/// A square's top left.
fn corner(bottom: Color, square: Square) -> Point {
    let (column, row) = match bottom {
        Color::White => (square.file(), 7 - square.rank()),
        Color::Black => (7 - square.file(), square.rank()),
    };
    Point {
        x: MARGIN + u32::from(column) * SQUARE,
        y: MARGIN + u32::from(row) * SQUARE,
    }
}

fn centre(bottom: Color, square: Square) -> Point {
    let Point { x, y } = corner(bottom, square);
    Point {
        x: x + SQUARE / 2,
        y: y + SQUARE / 2,
    }
}

fn square(view: &View, square: Square) -> String {
    let mut content = ground(square, view.last_move);
    content.extend(disc(view, square));
    content.extend(view.position.piece_at(square).map(piece));
    let Point { x, y } = corner(view.bottom, square);
    format!("<g id=\"{square}\" transform=\"translate({x} {y})\">{content}</g>\n")
}

/// A square's colour, pale enough to print and to write on.
fn ground(square: Square, last_move: Bitboard) -> String {
    let (class, fill) = match Shade::of(square) {
        Shade::Light if last_move.contains(square) => ("last-move", "#eee88f"),
        Shade::Dark if last_move.contains(square) => ("last-move", "#c9bc55"),
        Shade::Light => ("square", "#f3e9d6"),
        Shade::Dark => ("square", "#bf9f78"),
    };
    format!(
        r#"<rect class="{class}" width="100" height="100" fill="{fill}" shape-rendering="crispEdges"/>"#
    )
}

/// A hole, or the red behind a king in check.
fn disc(view: &View, square: Square) -> Option<String> {
    const CHECK: &str =
        r##"<circle class="check" cx="50" cy="50" r="47" fill="#e2483d" fill-opacity=".8"/>"##;
    if view.is_hole(square) {
        return Some(format!(
            r#"<circle class="hole" cx="50" cy="50" r="36" fill="{INK}" stroke="{INK}" stroke-opacity=".3" stroke-width="14"/>"#
        ));
    }
    (view.king_in_check == Some(square)).then(|| CHECK.into())
}

fn piece(piece: Piece) -> String {
    let shape = shapes::piece(piece.role);
    let (fill, contrast) = (paint(piece.color), paint(!piece.color));
    let path = |part| format!(r#"<path d="{part}"/>"#);
    let mut paths: String = shape.parts.iter().map(path).collect();
    if !shape.details.is_empty() {
        paths += &format!(
            r#"<path d="{}" fill="none" stroke="{contrast}" stroke-width="2.5"/>"#,
            shape.details
        );
    }
    format!(r#"<g class="{piece}" fill="{fill}" stroke="{INK}" stroke-width="3">{paths}</g>"#)
}

fn paint(side: Color) -> &'static str {
    match side {
        Color::White => PAPER,
        Color::Black => INK,
    }
}

fn frame(bottom: Color) -> String {
    let glyph =
        |path, x, y| format!("<path transform=\"translate({x} {y}) scale(1.4)\" d=\"{path}\"/>\n");
    let mut labels = String::new();
    for square in (0..8).map(|offset| Square::seen_by(bottom, offset, offset)) {
        let Point { x, y } = centre(bottom, square);
        labels += &glyph(shapes::FILES[usize::from(square.file())], x - 7, WIDTH - 33);
        labels += &glyph(shapes::RANKS[usize::from(square.rank())], 13, y - 11);
    }
    format!(
        r#"<rect x="{MARGIN}" y="{MARGIN}" width="{BOARD}" height="{BOARD}" fill="none" stroke="{INK}" stroke-width="3"/>
<g class="coordinates" fill="none" stroke="{INK}" stroke-width="2">
{labels}</g>
"#
    )
}

/// A disc of the mover's colour, beside its end of the board.
fn turn(view: &View) -> Option<String> {
    let position = view.position;
    let side = view.turn.filter(|_| position.ending().is_none())?;
    let x = WIDTH - MARGIN / 2;
    let y = if side == view.bottom {
        MARGIN + BOARD - 15
    } else {
        MARGIN + 15
    };
    Some(format!(
        "<circle class=\"turn\" cx=\"{x}\" cy=\"{y}\" r=\"12\" fill=\"{}\" stroke=\"{INK}\" stroke-width=\"3\">\
         <title>{side} to move</title></circle>\n",
        paint(side)
    ))
}

fn colour(tint: Tint) -> &'static str {
    match tint {
        Tint::Green => "#15781b",
        Tint::Red => "#b3261e",
        Tint::Yellow => "#e08a00",
        Tint::Blue => "#1f4fb0",
    }
}

fn circle(view: &View, circle: Circle) -> String {
    let Point { x, y } = centre(view.bottom, circle.square);
    format!(
        "<circle class=\"mark\" cx=\"{x}\" cy=\"{y}\" r=\"45\" fill=\"none\" stroke=\"{}\" stroke-width=\"7\" opacity=\".8\"/>\n",
        colour(circle.tint)
    )
}

/// An arrow is drawn along the x axis and turned into place. Its tail starts off centre, to leave
/// the piece in sight.
fn arrow(view: &View, arrow: Arrow) -> String {
    const START: f64 = 26.0;
    const HEAD: f64 = 40.0;
    let (from, to) = (
        centre(view.bottom, arrow.from),
        centre(view.bottom, arrow.to),
    );
    let across = f64::from(to.x) - f64::from(from.x);
    let down = f64::from(to.y) - f64::from(from.y);
    let shaft = across.hypot(down) - START - HEAD;
    format!(
        "<path class=\"arrow\" transform=\"translate({} {}) rotate({:.1})\" \
         d=\"M{START} -8h{shaft:.0}v-16l{HEAD} 24l-{HEAD} 24v-16h-{shaft:.0}z\" fill=\"{}\" opacity=\".75\"/>\n",
        from.x,
        from.y,
        down.atan2(across).to_degrees(),
        colour(arrow.tint)
    )
}

/// Each line keeps the space at its end, so that the caption can be copied whole.
fn wrap(caption: &str) -> Vec<String> {
    let caption = one_xml_line(caption);
    let mut lines: Vec<String> = Vec::new();
    for word in caption.split_inclusive(' ') {
        let letters: Vec<char> = word.chars().collect();
        for piece in letters.chunks(CAPTION_CHARS) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() <= CAPTION_CHARS => {
                    line.extend(piece)
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

fn caption(lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let middle = WIDTH / 2;
    let span = |line| {
        format!(
            r#"<tspan x="{middle}" dy="{CAPTION_LINE}">{}</tspan>"#,
            escape(line)
        )
    };
    format!(
        "<text class=\"caption\" y=\"{}\" text-anchor=\"middle\" font-family=\"sans-serif\" font-size=\"32\" fill=\"{INK}\">{}</text>\n",
        WIDTH - 10,
        lines.iter().map(span).collect::<String>()
    )
}
