//! The kinds of file, as messages name them, and those that their first bytes give away.

use std::fmt;

use memchr::memmem;

use crate::sheet::Alphabet;
use crate::text::without_byte_order_mark;

/// How a history begins.
pub const HISTORY_TITLE: &str = "boardedit history ";
pub(super) const GZIP: &[u8] = b"\x1f\x8b";
pub(super) const ZIP: &[u8] = b"PK\x03\x04";
/// The length of a zip's header. A zip cut off before its first file name is taken for a workbook.
const ZIP_HEADER: usize = 30;
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
/// File names that mark a zip as a workbook. A zip has each name in plain text before its data.
const WORKBOOK_PARTS: [&str; 4] = [
    "[Content_Types].xml",
    "xl/worksheets/",
    "content.xml",
    "mimetypeapplication/",
];
/// Where a tar's first header has its mark.
const TAR_MARK: usize = 257;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    /// CSV of numbers, with any notes round it.
    Board,
    /// What looks meant as a board, and cannot be read as one.
    FaultyBoard,
    /// A board in another form, which is read but never written back.
    Diagram(Alphabet),
    /// One line of FEN or EPD, sound or not.
    Fen,
    Pgn,
    /// A game in each row, be it CSV, a worksheet or a list of FENs.
    Table,
    Workbook,
    /// A .gz, a .zst or a .zip.
    Archive,
    History,
    Json,
    Foreign(Foreign),
    Unknown,
}

/// A binary format that is not read, but named so that the user can convert it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foreign {
    Bzip2,
    Xz,
    Lz4,
    SevenZip,
    Rar,
    Tar,
    Parquet,
    Feather,
    Sqlite,
}

impl FileKind {
    pub(super) fn by_first_bytes(head: &[u8]) -> Option<FileKind> {
        let has_part = |part: &str| memmem::find(head, part.as_bytes()).is_some();
        let is_zip = head.starts_with(ZIP);
        let text = without_byte_order_mark(head);
        let is_workbook = || head.len() <= ZIP_HEADER || WORKBOOK_PARTS.into_iter().any(has_part);
        if head.starts_with(COMPOUND_FILE) || is_zip && is_workbook() {
            Some(FileKind::Workbook)
        } else if is_zip || head.starts_with(GZIP) || is_zstd(head) {
            Some(FileKind::Archive)
        } else if text.starts_with(HISTORY_TITLE.as_bytes()) {
            Some(FileKind::History)
        } else {
            Foreign::by_first_bytes(head).map(FileKind::Foreign)
        }
    }
}

impl Foreign {
    fn by_first_bytes(head: &[u8]) -> Option<Foreign> {
        // A table's first name could begin as Parquet or Feather does.
        let is_binary = || head.contains(&0);
        let has_tar_mark = head
            .get(TAR_MARK..)
            .is_some_and(|mark| mark.starts_with(b"ustar"));
        Some(match head {
            [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..] if rest.starts_with(b"1AY&SY") => {
                Foreign::Bzip2
            }
            _ if head.starts_with(b"\xfd7zXZ") => Foreign::Xz,
            _ if head.starts_with(b"\x04\x22\x4d\x18") => Foreign::Lz4,
            _ if head.starts_with(b"7z\xbc\xaf") => Foreign::SevenZip,
            _ if head.starts_with(b"Rar!\x1a") => Foreign::Rar,
            _ if head.starts_with(b"SQLite format 3\0") => Foreign::Sqlite,
            _ if head.starts_with(b"PAR1") && is_binary() => Foreign::Parquet,
            _ if (head.starts_with(b"ARROW1") || head.starts_with(b"FEA1")) && is_binary() => {
                Foreign::Feather
            }
            _ if has_tar_mark && is_binary() => Foreign::Tar,
            _ => return None,
        })
    }

    pub fn is_compressed(self) -> bool {
        use Foreign::*;
        matches!(self, Bzip2 | Xz | Lz4 | SevenZip | Rar)
    }
}

/// A .zst may begin with a skippable frame, as those of `pzstd`, which packs Lichess's files, do.
fn is_zstd(head: &[u8]) -> bool {
    matches!(
        head,
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
    )
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            FileKind::Board => "a board file",
            FileKind::FaultyBoard => "a board with a fault",
            FileKind::Diagram(alphabet) => {
                return write!(f, "a diagram or array in {}", alphabet.name());
            }
            FileKind::Fen => "a FEN",
            FileKind::Pgn => "PGN",
            FileKind::Table => "a table of positions or games",
            FileKind::Workbook => "a workbook (.xlsx, .xls or .ods)",
            FileKind::Archive => "a compressed archive",
            FileKind::History => "a board's history",
            FileKind::Json => "JSON",
            FileKind::Foreign(Foreign::Bzip2) => "a bzip2 archive",
            FileKind::Foreign(Foreign::Xz) => "an xz archive",
            FileKind::Foreign(Foreign::Lz4) => "an LZ4 archive",
            FileKind::Foreign(Foreign::SevenZip) => "a 7z archive",
            FileKind::Foreign(Foreign::Rar) => "a RAR archive",
            FileKind::Foreign(Foreign::Tar) => "a tar archive",
            FileKind::Foreign(Foreign::Parquet) => "a Parquet file",
            FileKind::Foreign(Foreign::Feather) => "a Feather file",
            FileKind::Foreign(Foreign::Sqlite) => "an SQLite database",
            FileKind::Unknown => "of no known kind",
        })
    }
}
