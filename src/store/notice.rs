use std::fmt;

use crate::board::Squares;
use crate::text::{counted, listing};

/// Something that the user should hear about, though nothing failed.
#[derive(Clone, Debug)]
pub enum Notice {
    PlayedByHand(String),
    /// To this many steps ago.
    Restored(usize),
    /// With these squares changed.
    SetUp(Squares),
    Doubt(crate::sheet::Doubt),
    OpenInLibreOffice,
    /// The change is made, but a step after the commit failed.
    Unconfirmed(String),
}

impl Notice {
    pub fn is_warning(&self) -> bool {
        !matches!(
            self,
            Notice::PlayedByHand(_) | Notice::Restored(_) | Notice::SetUp(_)
        )
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const UNDO: &str = "`undo` takes that back";
        match self {
            Notice::PlayedByHand(san) => write!(f, "{san} was played by hand in the board file; {UNDO}"),
            Notice::Restored(steps) => write!(
                f,
                "the board file is back at an earlier position, {} ago (was a sheet saved without reloading?), \
                 so the game goes on from there; {UNDO}",
                counted(*steps, "step")
            ),
            Notice::SetUp(changed) => write!(
                f,
                "the board file changed on {}, which is not one legal move, so it counts as a new set-up \
                 and the turn and move number start afresh; {UNDO}",
                if changed.len() <= 6 { listing(*changed, "and") } else { counted(changed.len(), "square") }
            ),
            Notice::Doubt(doubt) => doubt.fmt(f),
            Notice::OpenInLibreOffice => {
                f.write_str("LibreOffice has the board file open, and shows the old position until File > Reload")
            }
            Notice::Unconfirmed(cause) => write!(f, "the change is saved, but may not survive a power cut: {cause}"),
        }
    }
}
