//! The board file and its history: reading them as people leave them, and saving so that nothing is lost.

mod board_file;
mod commit;
mod disk;
mod error;
mod history;
mod lock;
mod notice;
mod paths;
mod replace;

pub use board_file::{Access, BoardFile, read_board};
pub use error::Error;
use error::Fault;
pub use lock::Lock;
pub use notice::Notice;
pub use paths::Paths;
pub use replace::Replacement;
