//! The board as text.

use anstyle::{Ansi256Color, Style as Paint};

use super::View;
use crate::board::{Color, Square, Squares};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Grid,
    Letters,
    Unicode,
}

/// Colour adds the squares' shades, the last move and check. The text is the same without it.
pub fn diagram(view: &View, style: Style, colored: bool) -> String {
    let files = (0..8)
        .map(|column| view.square(column, 0).file_letter().to_string())
        .collect::<Vec<_>>();
    let (head, foot) = match style {
        Style::Grid => {
            let (files, rule) = (
                format!("    {}\n", files.join("  ")),
                format!("   {}|\n", "|--".repeat(8)),
            );
            (files.clone() + &rule, rule + &files)
        }
        Style::Letters | Style::Unicode => (String::new(), format!("  {}\n", files.join(" "))),
    };
    let rank = |row| {
        let digit = view.square(0, row).rank_digit();
        let cell = |column| {
            let square = view.square(column, row);
            let paint = if colored {
                paint(view, square, style)
            } else {
                Paint::new()
            };
            let gap = if style == Style::Grid || column == 7 && !colored {
                ""
            } else {
                " "
            };
            format!("{paint}{}{gap}{paint:#}", symbol(view, square, style))
        };
        let cells: Vec<String> = (0..8).map(cell).collect();
        match style {
            Style::Grid => format!("  {digit}|{}|{digit}\n", cells.join("|")),
            Style::Letters | Style::Unicode => format!("{digit} {}\n", cells.concat()),
        }
    };
    head + &(0..8).map(rank).collect::<String>() + &foot
}

fn symbol(view: &View, square: Square, style: Style) -> String {
    match (view.position.piece_at(square), view.is_hole(square), style) {
        (Some(piece), _, Style::Grid) => {
            [piece.color.letter(), piece.role.letter()].iter().collect()
        }
        (Some(piece), _, Style::Letters) => piece.letter().into(),
        (Some(piece), _, Style::Unicode) => piece.figurine().into(),
        (None, true, Style::Grid) => "##".into(),
        (None, true, Style::Letters) => "#".into(),
        (None, true, Style::Unicode) => "●".into(),
        (None, false, Style::Grid) => "__".into(),
        (None, false, Style::Letters) => ".".into(),
        (None, false, Style::Unicode) => "·".into(),
    }
}

/// Both colours are set on every square, so that it reads the same on a light and a dark terminal.
fn paint(view: &View, square: Square, style: Style) -> Paint {
    let dark = Squares::DARK.contains(square);
    let ground = match (
        view.king_in_check == Some(square),
        view.last_move.contains(square),
        dark,
    ) {
        (true, ..) => 167,
        (_, true, true) => 100,
        (_, true, false) => 143,
        (_, _, true) => 94,
        (_, _, false) => 137,
    };
    let ink = match view.position.piece_at(square).map(|piece| piece.color) {
        // White's figurines are outlines, which are drawn in black as in print.
        Some(Color::White) if style != Style::Unicode => 231,
        None if !view.is_hole(square) => ground,
        _ => 16,
    };
    Ansi256Color(ink).on(Ansi256Color(ground)).bold()
}
