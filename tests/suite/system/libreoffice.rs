//! A board through a real spreadsheet.

use crate::desk::{Desk, assert_says};

#[test]
#[ignore = "needs LibreOffice"]
fn a_labelled_endgame_with_blank_squares_survives_an_export() {
    let desk = Desk::after("new --labels --fen '8/8/3k4/2pP4/8/3K4/8/8 w - c6 0 40'");
    desk.write("board.csv", desk.read("board.csv").replace('0', ""));
    let office = format!(
        "-env:UserInstallation=file://{} --headless --convert-to",
        desk.path("profile").display()
    );
    for step in [
        "ods board.csv",
        "'csv:Text - txt - csv (StarCalc):59,34,76' board.ods",
    ] {
        assert!(
            desk.command("soffice", &format!("{office} {step}"))
                .output()
                .expect("soffice")
                .status
                .success()
        );
    }
    assert_eq!(desk.ok("d5 c6"), "dxc6");
    assert_says(&desk.read("board.csv"), "6;;;1;-6;;;;\n5;;;0;0;;;;\n");
    assert_says(
        &desk.call("board.ods show", "").exits(3).err,
        "import board.ods",
    );
}
