//! The .ods. Two hidden sheets are linked to the board file and the panel's file, a third works
//! out what they come to, and the sheet in sight shows that.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};

use quick_xml::escape::escape;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::panel::{Panel, PanelField};
use crate::board::{Bitboard, Color, Piece, Square};
use crate::notation::Tint;
use crate::sheet::{CellAddress, Sheet};
use crate::workbook::colors::{DARK, FAINT_INK, INK, LIGHT};

const MEDIA_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";
/// AMJ, the last column that every LibreOffice has.
pub const LAST_COLUMN: usize = 1024;
const REGEX: &str = "ORG.LIBREOFFICE.REGEX";
// Encodings and languages, as the options of LibreOffice's CSV filter number them.
const UTF_8: u16 = 76;
const UTF_16: u16 = 65535;
const ENGLISH: u16 = 1033;

/// The text of the panel's first linked cell until an update replaces it.
const NOT_UPDATING: &str = "Not updating: click “Allow updating” to follow the game";
const EXPORT_AGAIN: &str = "Export again: the board file’s layout has changed";
/// "Export again" in place of the pieces, a letter to a square.
const EXPORT_AGAIN_ROWS: [&str; 8] = ["", "", "", " EXPORT", " AGAIN", "", "", ""];

// The cells of the sheet Work below its board of letters, in the order of `work_rows`.
const PIECES: &str = "[$Work.$A$9]";
const IS_MATCHING: &str = "[$Work.$A$10]";
const HAS_MOVED: &str = "[$Work.$A$11]";
const LAST_MOVE: &str = "[$Work.$A$12]";
const CHECK: &str = "[$Work.$A$13]";
const MARKS: &str = "[$Work.$A$14]";
const HOLES: &str = "[$Work.$A$15]";

/// The two files, as seen from the view's folder.
pub struct Links {
    pub board: PathBuf,
    pub panel: PathBuf,
}

pub fn live_view(panel: &Panel, links: &Links, bottom: Color) -> io::Result<Vec<u8>> {
    let content = format!(
        include_str!("content.xml"),
        light = LIGHT,
        dark = DARK,
        ink = INK,
        faint_ink = FAINT_INK,
        light_rules = colour_rules("MovedLight"),
        dark_rules = colour_rules("MovedDark"),
        board = board_rows(panel, bottom),
        link = linked_rows(panel.sheet, &links.board),
        panel = panel_rows(panel, &links.panel),
        work = work_rows(panel),
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // The format asks for the media type first, and uncompressed.
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in [
        ("mimetype", MEDIA_TYPE),
        ("META-INF/manifest.xml", include_str!("manifest.xml")),
        ("styles.xml", include_str!("styles.xml")),
        ("settings.xml", include_str!("settings.xml")),
        ("content.xml", &content),
    ] {
        archive.start_file(name, stored)?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// When a square takes another style than its own. The first rule that holds is followed.
fn colour_rules(moved_style: &str) -> String {
    // A square's name is put together from the coordinates beside it.
    let is_in =
        |list, initial: &str| format!(r#"ISNUMBER(FIND("{initial}"&[.B$1]&[.$A2];{list}))"#);
    let rule = |condition: &str, style: &str| {
        format!(
            r#"  <style:map style:condition="of:is-true-formula({})" style:apply-style-name="{style}" style:base-cell-address="Board.B2"/>
"#,
            escape(condition)
        )
    };
    let marked = Tint::ALL.map(|tint| {
        let initial = tint.initial().to_string();
        rule(&is_in(MARKS, &initial), &format!("Mark{initial}"))
    });
    [
        rule(HAS_MOVED, "Lettering"),
        rule(&is_in(HOLES, ""), "Hole"),
        marked.concat(),
        rule(&is_in(CHECK, ""), "Check"),
        rule(&is_in(LAST_MOVE, ""), moved_style),
    ]
    .concat()
}

/// The board in B2:I9 with its coordinates round it, and the panel in the columns K and L.
fn board_rows(panel: &Panel, bottom: Color) -> String {
    let label = |text: char| text_cell("label", &text.to_string());
    let letters = (0..8).map(|column| label(Square::seen_by(bottom, column, 0).file_letter()));
    let files = format!("{0}{1}{0}", label(' '), letters.collect::<String>());

    let mut rows = row("margin", &format!("{files}{}", notice_cell()));
    for (offset, words) in (0..8).zip(EXPORT_AGAIN_ROWS) {
        let rank = label(Square::seen_by(bottom, 0, offset).rank_digit());
        let cell = |column| {
            let letter = words.chars().nth(usize::from(column)).unwrap_or(' ');
            square_cell(panel.sheet, Square::seen_by(bottom, column, offset), letter)
        };
        let squares: String = (0..8).map(cell).collect();
        let beside = panel_cells(panel, offset);
        rows += &row("rank", &format!("{rank}{squares}{rank}{beside}"));
    }
    rows + &row("margin", &files)
}

/// The cell that shows a square. `letter` takes the piece's place once the layout has changed.
fn square_cell(sheet: &Sheet, square: Square, letter: char) -> String {
    let letters: String = Piece::all().map(Piece::letter).collect();
    let glyphs: String = Piece::all()
        .map(|it| format!(r#""{}";"#, it.glyph()))
        .collect();
    let glyph = format!(
        r#"CHOOSE(FIND({};"{letters}. ?");{glyphs}"";"";"?")"#,
        work_cell(square)
    );
    let formula = format!(r#"IF({HAS_MOVED};TRIM("{letter}");{glyph})"#);
    let shade = if Bitboard::DARK.contains(square) {
        "dark"
    } else {
        "light"
    };
    let shown = sheet.board().piece_at(square).map(Piece::glyph);
    cell(
        shade,
        &formula_attribute(&formula),
        &shown.unwrap_or_default(),
    )
}

fn notice_cell() -> String {
    let formula = format!(
        r#"IF(EXACT({};"{NOT_UPDATING}");"{NOT_UPDATING}";IF({HAS_MOVED};"{EXPORT_AGAIN}";""))"#,
        panel_line(1)
    );
    cell(
        "notice",
        &(formula_attribute(&formula) + &span(2, 1)),
        NOT_UPDATING,
    )
}

/// What stands beside a row of the board.
fn panel_cells(panel: &Panel, row: u8) -> String {
    let shown = |style, field, span: String| {
        let attributes = formula_attribute(&while_matching(field)) + &span;
        cell(style, &attributes, &panel.text(field))
    };
    match row {
        0 => {
            shown("players", PanelField::Players, span(1, 1))
                + &shown("variant", PanelField::Variant, span(1, 1))
        }
        1 => {
            shown("status", PanelField::Status, span(1, 1))
                + &shown("line", PanelField::Line, span(1, 1))
        }
        2 => moves_cell(panel, &span(2, 2)),
        4 => shown("note", PanelField::Note, span(2, 4)),
        _ => String::new(),
    }
}

/// The latest moves, in which no line ends after a move's number or within `O-O`.
fn moves_cell(panel: &Panel, span: &str) -> String {
    let (mut formula, mut text) = (
        while_matching(PanelField::Moves),
        panel.text(PanelField::Moves),
    );
    for (breaking, unbroken) in [(". ", ".\u{a0}"), ("-", "\u{2011}")] {
        formula = format!(r#"SUBSTITUTE({formula};"{breaking}";"{unbroken}")"#);
        text = text.replace(breaking, unbroken);
    }
    cell("moves", &(formula_attribute(&formula) + span), &text)
}

/// A letter for each square: a dot for 0, a space for a blank, and `?` for what is no piece.
fn work_rows(panel: &Panel) -> String {
    let sheet = panel.sheet;
    let addresses: BTreeMap<Square, CellAddress> = sheet.addresses().collect();
    let letter = |number| Piece::from_number(number).map_or('.', Piece::letter);
    let letters: String = (-6..=6).map(|it| format!(r#";"{}""#, letter(it))).collect();
    let formula_cell = |formula: &str| format!("<table:table-cell{}/>", formula_attribute(formula));
    let square_cell = |square| {
        let cell = linked_cell(sheet, addresses[&square]);
        // A sheet may have typographic minus signs and decimal commas.
        let plain = format!(r#"SUBSTITUTE({REGEX}({cell};"[−–]";"-";"g");",";".")"#);
        let piece = format!(r#"CHOOSE(7+NUMBERVALUE({plain};"."){letters})"#);
        formula_cell(&format!(r#"IFERROR(IF(TRIM({cell})="";" ";{piece});"?")"#))
    };
    let mut rows = String::new();
    for rank in 0..8 {
        let squares = (0..8).map(|file| Square::seen_by(Color::White, file, rank));
        rows += &row("margin", &squares.map(square_cell).collect::<String>());
    }

    let odd_cells = format!(r#"LEN({PIECES})-LEN(SUBSTITUTE({PIECES};"?";""))"#);
    let (layout, exported) = (
        field_text(PanelField::Layout),
        panel.text(PanelField::Layout),
    );
    let is_same_board = format!(
        r#"EXACT(SUBSTITUTE({PIECES};" ";".");{})"#,
        field_text(PanelField::Pieces)
    );
    let is_same_layout = format!(r#"EXACT({layout};"{exported}")"#);
    let is_saved_otherwise = format!(
        r#"AND(EXACT({};"{}"&{layout});NOT({is_same_layout}))"#,
        field_line(PanelField::Layout),
        PanelField::Layout.label()
    );
    // Another program leaves the panel's file as it was. One odd cell is a typo, and more are not.
    let is_edited_otherwise = format!("OR({odd_cells}>1;{})", is_shifted(sheet));
    for formula in [
        "COM.MICROSOFT.CONCAT([.A1:.H8])".into(),
        format!("AND({is_same_board};{is_same_layout})"),
        format!("OR({is_saved_otherwise};{is_edited_otherwise})"),
        while_matching(PanelField::LastMove),
        while_matching(PanelField::Check),
        while_matching(PanelField::Marks),
        field_text(PanelField::Holes),
    ] {
        rows += &row("margin", &formula_cell(&formula));
    }
    rows
}

/// Whether the board's first row or column has no number left, and the one after its last has
/// eight, as when a row or a column is inserted before it.
fn is_shifted(sheet: &Sheet) -> String {
    let cells: Vec<CellAddress> = sheet.addresses().map(|(_, address)| address).collect();
    let (top, left) = (cells[0].row, cells[0].column);
    let (bottom, right) = (cells[63].row, cells[63].column);
    let in_row = |row| format!("COUNT({}:{})", link_at(row, left), link_at(row, right));
    let in_column = |column| {
        format!(
            "COUNT({}:{})",
            link_at(top, column),
            link_at(bottom, column)
        )
    };
    format!(
        "OR(AND({}=0;{}=8);AND({}=0;IFERROR({};0)=8))",
        in_row(top),
        in_row(bottom + 1),
        in_column(left),
        in_column(right + 1)
    )
}

fn link_at(row: usize, column: usize) -> String {
    format!("INDEX([$Link.$A$1:.$AMJ$1048576];{row};{column})")
}

fn work_cell(square: Square) -> String {
    let column = square.file_letter().to_ascii_uppercase();
    format!("[$Work.${column}${}]", 8 - square.rank())
}

/// A field's text, or none while the panel is about other pieces than the board file has.
fn while_matching(field: PanelField) -> String {
    format!(r#"IF({IS_MATCHING};{};"")"#, field_text(field))
}

fn field_text(field: PanelField) -> String {
    let line = field_line(field);
    format!("MID({line};{};9999)", field.label().len() + 1)
}

/// Lines count from 1, and the heading comes first.
fn field_line(field: PanelField) -> String {
    panel_line(field as usize + 2)
}

fn panel_line(number: usize) -> String {
    format!("INDEX([$Panel.$A$1:.$A$1048576];{number})")
}

/// The panel's file as it is now, but for the heading.
fn panel_rows(panel: &Panel, link: &Path) -> String {
    let line = |text: &str| row("margin", &text_cell("Default", text));
    let fields =
        PanelField::ALL.map(|field| line(&format!("{}{}", field.label(), panel.text(field))));
    let last = CellAddress {
        row: fields.len() + 1,
        column: 1,
    };
    let options = format!("44,34,{UTF_8},1,1/2,{ENGLISH}");
    linked(
        &(line(NOT_UPDATING) + &fields.concat()),
        link,
        &options,
        last,
    )
}

/// The formula for a cell of the board file. Where spaces separate cells, a whole line is linked as
/// one cell, since padding would shift LibreOffice's columns.
fn linked_cell(sheet: &Sheet, CellAddress { row, column }: CellAddress) -> String {
    match sheet.separator() {
        b' ' => format!(r#"{REGEX}({};"[^ ]+";;{column})"#, link_at(row, 1)),
        _ => link_at(row, column),
    }
}

/// The board's cells as they are now.
fn linked_rows(sheet: &Sheet, link: &Path) -> String {
    let mut ranks: BTreeMap<usize, BTreeMap<usize, i8>> = BTreeMap::new();
    for (square, address) in sheet.addresses() {
        let number = sheet.board().piece_at(square).map_or(0, Piece::number);
        ranks
            .entry(address.row)
            .or_default()
            .insert(address.column, number);
    }
    ranks.entry(1).or_default();

    let mut rows = String::new();
    let mut last = CellAddress { row: 0, column: 1 };
    for (&number, rank) in &ranks {
        if let skipped @ 1.. = number - last.row - 1 {
            rows += &format!(
                r#"<table:table-row table:number-rows-repeated="{skipped}"><table:table-cell/></table:table-row>"#
            );
        }
        let width = rank.keys().last().copied().unwrap_or(1);
        let text = |column| rank.get(&column).unwrap_or(&0).to_string();
        let mut texts: Vec<String> = (1..=width).map(text).collect();
        if sheet.separator() == b' ' {
            texts = vec![texts.join(" ")];
        }
        let cells: String = texts
            .iter()
            .map(|text| text_cell("Default", text))
            .collect();
        rows += &row("margin", &cells);
        last = CellAddress {
            row: number,
            column: texts.len(),
        };
    }
    let separator = match sheet.separator() {
        b' ' => String::new(),
        separator => separator.to_string(),
    };
    let encoding = if sheet.is_utf_16() { UTF_16 } else { UTF_8 };
    linked(
        &rows,
        link,
        &format!("{separator},34,{encoding},1,,{ENGLISH}"),
        last,
    )
}

/// Puts a link into the first cell of some rows, which reach to `last`.
fn linked(rows: &str, link: &Path, filter_options: &str, last: CellAddress) -> String {
    // To a link, the view itself is a folder.
    let address: String = link.components().map(escaped).collect();
    let source = format!(
        r#"<table:cell-range-source table:name="CSV_all" xlink:type="simple" xlink:href="..{address}"
 table:filter-name="Text - txt - csv (StarCalc)" table:filter-options="{filter_options}"
 table:last-column-spanned="{}" table:last-row-spanned="{}" table:refresh-delay="PT1S"/>"#,
        last.column, last.row
    );
    rows.replacen("<text:p>", &format!("{source}<text:p>"), 1)
}

/// A slash, and one part of a path as a URL has it.
fn escaped(part: Component) -> String {
    let mut text = String::from("/");
    for &byte in part.as_os_str().as_encoded_bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            text.push(byte.into());
        } else {
            text += &format!("%{byte:02X}");
        }
    }
    text
}

fn row(style: &str, cells: &str) -> String {
    format!("<table:table-row table:style-name=\"{style}\">{cells}</table:table-row>\n")
}

fn text_cell(style: &str, text: &str) -> String {
    cell(style, "", text)
}

/// If the cell has a formula, `text` is the result that stands until it is calculated.
fn cell(style: &str, attributes: &str, text: &str) -> String {
    format!(
        r#"<table:table-cell table:style-name="{style}"{attributes} office:value-type="string" office:string-value="{0}"><text:p>{0}</text:p></table:table-cell>"#,
        escape(text)
    )
}

/// A cell's formula, which never holds a user's text.
fn formula_attribute(formula: &str) -> String {
    format!(r#" table:formula="of:={}""#, escape(formula))
}

fn span(columns: u8, rows: u8) -> String {
    format!(r#" table:number-columns-spanned="{columns}" table:number-rows-spanned="{rows}""#)
}
