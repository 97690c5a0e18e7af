//! A workbook to keep: the 64 integers drawn as pieces, and the score.

use std::{io, iter};

use rust_xlsxwriter::{
    ConditionalFormatCell, ConditionalFormatCellRule, DataValidation, DataValidationRule, Format,
    FormatAlign, FormatBorder, IgnoreError, Workbook, Worksheet, XlsxError,
};

use super::captions;
use super::carried;
use super::colors::{DARK, FAINT_INK, INK, LIGHT};
use crate::board::{Bitboard, Color, Piece, Role, Square};
use crate::game::{Game, GameNode};
use crate::pgn;
use crate::rules::Position;

/// With these sizes the sheet `Board` fits a window of 1280x720, under LibreOffice's toolbars.
const SQUARE_PIXELS: u32 = 52;
const MARGIN_PIXELS: u32 = 22;
const SIDE_PIXELS: u32 = 380;
const LEGEND_PIXELS: u32 = 260;
/// The board's first row and column. The title and the coordinates come before them.
const TOP: u32 = 2;
const LEFT: u16 = 1;
/// The column of the turn, the last move and its note.
const SIDE: u16 = LEFT + 9;
/// The column that says how to type, outside what is printed.
const LEGEND: u16 = SIDE + 1;
const TITLE_CHARS: usize = 200;
const LINE_PIXELS: u32 = 17;
/// The width of the notes in digits, as a column's width is counted.
const NOTES_WIDTH: u32 = 58;
/// A cell holds 32,767 UTF-16 units, but a row is at most 409 points high, so a note prints in
/// full only if it goes on in the next row. Two rows of this many lines fill a page.
const LINES_IN_A_ROW: usize = 24;
/// The most rows that a sheet can have, less one for the heading.
const SCORE_ROWS: u32 = (1 << 20) - 1;

pub fn xlsx(game: &Game, bottom: Color) -> io::Result<Vec<u8>> {
    let write = || {
        let mut workbook = Workbook::new();
        // Column widths count in digits of this font. Linux lacks it but has one as wide, so
        // that squares are square there too.
        workbook.set_default_format(&text(), LINE_PIXELS, 72)?;
        let board = workbook.add_worksheet().set_name("Board")?;
        write_squares(board, game.position(), bottom)?;
        write_coordinates(board, bottom)?;
        write_captions(board, game)?;
        write_last_move(board, game.present())?;
        write_legend(board)?;
        board.set_screen_gridlines(false).set_landscape();
        board
            .set_print_fit_to_pages(1, 1)
            .set_print_area(0, 0, TOP + 8, SIDE)?
            .set_print_center_horizontally(true)
            .set_selection(0, 0, 0, 0)?;
        write_score(workbook.add_worksheet().set_name("Moves")?, game)?;
        let hidden = workbook.add_worksheet().set_name(carried::SHEET)?;
        hidden
            .set_hidden(true)
            .write_row_matrix(0, 0, carried::rows(game))?;
        workbook.save_to_buffer()
    };
    write().map_err(io::Error::other::<XlsxError>)
}

fn text() -> Format {
    Format::new().set_font_name("Verdana").set_font_size(10)
}

fn centred() -> Format {
    text()
        .set_align(FormatAlign::Center)
        .set_align(FormatAlign::VerticalCenter)
}

fn write_squares(
    sheet: &mut Worksheet,
    position: &Position,
    bottom: Color,
) -> Result<(), XlsxError> {
    for row in 0..8 {
        sheet.set_row_height_pixels(TOP + u32::from(row), SQUARE_PIXELS)?;
        sheet.set_column_width_pixels(LEFT + u16::from(row), SQUARE_PIXELS)?;
        for column in 0..8 {
            let square = Square::seen_by(bottom, column, row);
            let number = position.piece_at(square).map_or(0, Piece::number);
            let format = framed(square_format(position, square), column, row);
            let (row, column) = (TOP + u32::from(row), LEFT + u16::from(column));
            sheet.write_number_with_format(row, column, number, &format)?;
        }
    }
    let (last_row, last_column) = (TOP + 7, LEFT + 7);
    for piece in Piece::all() {
        let glyph = piece.glyph();
        let drawn = Format::new().set_num_format(format!(r#""{glyph}";"{glyph}";"{glyph}""#));
        let rule = ConditionalFormatCell::new()
            .set_rule(ConditionalFormatCellRule::EqualTo(i32::from(
                piece.number(),
            )))
            .set_format(drawn);
        sheet.add_conditional_format(TOP, LEFT, last_row, last_column, &rule)?;
    }
    let pieces_only = DataValidation::new()
        .allow_whole_number(DataValidationRule::Between(-6, 6))
        .set_error_title("Not a piece")?
        .set_error_message(
            "Type 1 to 6 for White, -1 to -6 for Black, or 0 for an empty square.",
        )?;
    sheet.add_data_validation(TOP, LEFT, last_row, last_column, &pieces_only)?;
    Ok(())
}

/// A square's own number format draws the piece that is there now, for programs that take none from
/// a conditional format.
fn square_format(position: &Position, square: Square) -> Format {
    let drawn = position
        .piece_at(square)
        .map_or(r#"0;-0;"""#.into(), |piece| {
            format!(r#"[={}]"{}";[=0]"";General"#, piece.number(), piece.glyph())
        });
    let shade = if position.variant().holes().contains(square) {
        INK
    } else if Bitboard::DARK.contains(square) {
        DARK
    } else {
        LIGHT
    };
    centred()
        .set_num_format(drawn)
        .set_background_color(shade)
        .set_font_name("Segoe UI Symbol")
        .set_font_color(INK)
        .set_font_size(30)
}

fn framed(format: Format, column: u8, row: u8) -> Format {
    let format = match column {
        0 => format.set_border_left(FormatBorder::Medium),
        7 => format.set_border_right(FormatBorder::Medium),
        _ => format,
    };
    match row {
        0 => format.set_border_top(FormatBorder::Medium),
        7 => format.set_border_bottom(FormatBorder::Medium),
        _ => format,
    }
}

fn write_coordinates(sheet: &mut Worksheet, bottom: Color) -> Result<(), XlsxError> {
    let faint = centred().set_font_color(FAINT_INK);
    for offset in 0..8 {
        let square = Square::seen_by(bottom, offset, offset);
        let (row, column) = (TOP + u32::from(offset), LEFT + u16::from(offset));
        sheet.write_string_with_format(row, LEFT - 1, square.rank_digit(), &faint)?;
        sheet.write_string_with_format(TOP + 8, column, square.file_letter(), &faint)?;
    }
    sheet.ignore_error_range(
        TOP,
        LEFT - 1,
        TOP + 7,
        LEFT - 1,
        IgnoreError::NumberStoredAsText,
    )?;
    sheet.set_column_width_pixels(LEFT - 1, MARGIN_PIXELS)?;
    sheet.set_column_width_pixels(LEFT + 8, MARGIN_PIXELS)?;
    sheet.set_row_height_pixels(TOP - 1, MARGIN_PIXELS / 4)?;
    sheet.set_row_height_pixels(TOP + 8, MARGIN_PIXELS)?;
    Ok(())
}

fn write_captions(sheet: &mut Worksheet, game: &Game) -> Result<(), XlsxError> {
    let plain = text().set_align(FormatAlign::VerticalCenter);
    let bold = plain.clone().set_bold().set_font_size(12);
    sheet.set_column_width_pixels(SIDE, SIDE_PIXELS)?;
    if let Some(players) = game.players() {
        let title: String = players.chars().take(TITLE_CHARS).collect();
        write_text(sheet, 0, LEFT, &title, &bold)?;
    }

    let status = bold.set_text_wrap();
    if let Some(outcome) = game.outcome() {
        let result = format!("{}, {outcome}", outcome.result());
        sheet.write_string_with_format(TOP, SIDE, result, &status)?;
        return Ok(());
    }
    // `import` reads the turn back from these words.
    let turns = Color::BOTH.map(|side| format!("{side} to move"));
    let turn = game.known_turn();
    let stated = turn.map_or("Either side to move", |side| &turns[side as usize]);
    sheet.write_string_with_format(TOP, SIDE, stated, &status)?;
    let either = DataValidation::new().allow_list_strings(&turns)?;
    sheet.add_data_validation(TOP, SIDE, TOP, SIDE, &either)?;
    Ok(())
}

/// Each cell begins with a label, so that no reader takes its words for a square, the turn or a game.
fn write_last_move(sheet: &mut Worksheet, present: GameNode) -> Result<(), XlsxError> {
    let plain = text().set_font_size(12);
    if present.last_move().is_some() {
        let words = format!("Last move: {}", present.marked_name());
        let format = plain.clone().set_align(FormatAlign::VerticalCenter);
        sheet.write_string_with_format(TOP + 1, SIDE, words, &format)?;
    }
    let note = captions::note(present);
    if !note.is_empty() {
        let format = plain.set_align(FormatAlign::Top).set_text_wrap();
        let words = format!("Note: {note}");
        sheet.merge_range(TOP + 2, SIDE, TOP + 7, SIDE, &words, &format)?;
    }
    Ok(())
}

fn write_legend(sheet: &mut Worksheet) -> Result<(), XlsxError> {
    let legend = text()
        .set_align(FormatAlign::VerticalCenter)
        .set_font_color(FAINT_INK)
        .set_indent(1)
        .set_font_size(12);
    sheet.set_column_width_pixels(LEGEND, LEGEND_PIXELS)?;
    for (row, role) in (TOP + 1..).zip(Role::ALL) {
        let [white, black] = Color::BOTH.map(|side| side.piece(role).glyph());
        let number = Color::White.piece(role).number();
        let line = format!("{white} {number}    {black} -{number}    {role}");
        sheet.write_string_with_format(row, LEGEND, line, &legend)?;
    }
    let advice = "Type a number to put a piece, or 0";
    sheet.write_string_with_format(TOP, LEGEND, advice, &legend.set_font_size(9))?;
    Ok(())
}

fn write_score(sheet: &mut Worksheet, game: &Game) -> Result<(), XlsxError> {
    let heading = text().set_bold().set_border_bottom(FormatBorder::Thin);
    let columns = [
        ("Move", 6),
        ("White", 10),
        ("Black", 10),
        ("Notes", NOTES_WIDTH),
    ];
    for (column, (name, width)) in (0..).zip(columns) {
        sheet.write_string_with_format(0, column, name, &heading)?;
        sheet.set_column_width(column, width)?;
    }
    let plain = text()
        .set_align(FormatAlign::Left)
        .set_align(FormatAlign::Top)
        .set_text_wrap();
    let mut rows = 1..=SCORE_ROWS;
    for entry in pgn::score_rows(game.segment()) {
        let Some(row) = rows.next() else { break };
        if let Some(number) = entry.number {
            sheet.write_number_with_format(row, 0, number, &plain)?;
        }
        write_text(sheet, row, 1, &entry.white, &plain)?;
        write_text(sheet, row, 2, &entry.black, &plain)?;
        let note_rows = iter::once(row).chain(&mut rows);
        for (lines, row) in wrapped(&entry.notes).chunks(LINES_IN_A_ROW).zip(note_rows) {
            write_text(sheet, row, 3, &lines.concat(), &plain)?;
            sheet.set_row_height_pixels(row, LINE_PIXELS * lines.len() as u32 + 3)?;
        }
    }
    sheet.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?;
    sheet.set_print_fit_to_pages(1, 0);
    Ok(())
}

/// A note in no fewer lines than a spreadsheet will set it in, which together are all of it.
/// LibreOffice does not fit a row to its text when it opens a workbook.
fn wrapped(mut note: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while !note.is_empty() {
        let mut width = 0;
        let overflow = note.find(|character| {
            width += most_tenths_of_a_digit(character);
            width > 10 * NOTES_WIDTH
        });
        let after_word = |end: usize| note[..end].rfind(' ').map_or(end, |space| space + 1);
        let (line, rest) = note.split_at(overflow.map_or(note.len(), after_word));
        lines.push(line);
        note = rest;
    }
    lines
}

/// How wide a character can be in Verdana, or in the font that stands in for it.
fn most_tenths_of_a_digit(character: char) -> u32 {
    match character {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' => 6,
        'f' | 'r' | 't' => 7,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 16,
        'a'..='z' | '0'..='9' => 10,
        ..'\u{2000}' => 13,
        _ => 20,
    }
}

/// A user's text is a string, never a formula, and stays one when the cell is edited.
fn write_text(
    sheet: &mut Worksheet,
    row: u32,
    column: u16,
    text: &str,
    format: &Format,
) -> Result<(), XlsxError> {
    let quoted = format.clone().set_quote_prefix();
    sheet.write_string_with_format(row, column, text, &quoted)?;
    Ok(())
}
