//! Workbooks: reading a board or a table from one, and drawing a board in one.

mod captions;
mod carried;
mod error;
mod live;
mod moment;
mod prescan;
mod read;
// Only the program depends on the crate that writes workbooks.
#[cfg(feature = "cli")]
mod xlsx;

pub use error::WorkbookError;
pub use live::{LAST_COLUMN, Links, PANEL_HEADING, Panel, live_view};
pub use read::{Reading, SIZE_LIMIT, hush_panics, read, read_rows};
#[cfg(feature = "cli")]
pub use xlsx::xlsx;

/// The colours of both kinds of workbook, as `0xRRGGBB`.
mod colors {
    /// The squares' shades: pale enough for black outlines to stand out, and to print.
    pub const LIGHT: u32 = 0xf3e9d6;
    pub const DARK: u32 = 0xcfb08a;
    pub const INK: u32 = 0x1a1612;
    /// The coordinates are small and grey, so that a rank's number is not taken for a piece.
    pub const FAINT_INK: u32 = 0x7a6f63;
}
