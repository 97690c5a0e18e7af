//! The board file and its history: reading them as people leave them, and saving so that nothing
//! is lost.

mod board_file;
mod commit;
mod disk;
mod error;
mod history;
mod lock;
mod panel_file;
mod paths;

pub use board_file::BoardFile;
pub use disk::Replacement;
pub use error::{Error, FileErrorKind, HistoryError, OverwriteError};
#[cfg(fuzzing)]
pub use history::format as history_format;
pub use lock::{Access, Lock};
pub use panel_file::create_panel;
pub use paths::Paths;
