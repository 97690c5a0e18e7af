//! The live view: an .ods that LibreOffice keeps up to date from two linked files.

mod panel;
mod view;

pub use panel::{PANEL_HEADING, Panel};
pub use view::{LAST_COLUMN, Links, live_view};
