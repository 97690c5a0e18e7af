use std::fmt;

/// Something that the user should hear about, though nothing failed.
#[derive(Clone, Debug)]
pub enum Notice {
    PlayedByHand(String),
    Restored,
    SetUp,
    BlankEdge(&'static str),
    UpsideDown,
    OpenInLibreOffice,
    /// The change is made, but a step after the commit failed.
    Unconfirmed(String),
}

impl Notice {
    pub fn is_warning(&self) -> bool {
        !matches!(self, Notice::PlayedByHand(_) | Notice::Restored | Notice::SetUp)
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const UNDO: &str = "`undo` takes that back";
        match self {
            Notice::PlayedByHand(san) => write!(f, "{san} was played by hand in the board file; {UNDO}"),
            Notice::Restored => {
                write!(f, "the board file is back at an earlier position, so the game goes on from there; {UNDO}")
            }
            Notice::SetUp => {
                write!(f, "the board file was edited by more than a legal move, so it counts as a new set-up; {UNDO}")
            }
            Notice::BlankEdge(edge) => write!(
                f,
                "all of {edge} is blank, and spreadsheets crop blank edges; check the position with `show`, \
                 and fill the edge with 0 or label the board"
            ),
            Notice::UpsideDown => f.write_str(
                "the board looks upside down: Black is negative and starts on rank 8, the first row unless labels say otherwise",
            ),
            Notice::OpenInLibreOffice => {
                f.write_str("LibreOffice has the board file open, and shows the old position until File > Reload")
            }
            Notice::Unconfirmed(cause) => write!(f, "the change is saved, but may not survive a power cut: {cause}"),
        }
    }
}
