//! Permissions, links, locks and other writers.

use std::fs::{self, File};
use std::thread;

use boardedit::BoardFile;

use crate::desk::{AFTER_E4, Desk, START, csv};

#[cfg(unix)]
#[test]
fn permissions_and_symlinks_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for mode in [0o600, 0o666] {
        let desk = Desk::bare(START);
        fs::set_permissions(desk.path("board.csv"), PermissionsExt::from_mode(mode)).unwrap();
        fs::create_dir(desk.path("links")).unwrap();
        symlink("../board.csv", desk.path("links/link.csv")).unwrap();
        desk.call("links/link.csv e2 e4", "").exits(0);
        desk.is_at(AFTER_E4);
        assert!(desk.path("links/link.csv").is_symlink());
        for name in ["board.csv", "board.csv.history"] {
            assert_eq!(
                fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777,
                mode
            );
        }
    }
}

#[test]
fn a_read_only_board_is_refused() {
    let desk = Desk::bare(START);
    let mut permissions = fs::metadata(desk.path("board.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("board.csv"), permissions).unwrap();
    for words in ["e2 e4", "resign", "new --force"] {
        desk.fails(words, 4, "read-only", "read-only");
    }
}

#[test]
fn what_a_crash_left_is_cleared_away() {
    let desk = Desk::bare(START);
    desk.write(".board.csv.tmp", "half a bo");
    desk.ok("e4");
    assert_eq!(
        desk.names(),
        [".board.csv.lock", "board.csv", "board.csv.history"]
    );
}

#[test]
fn a_save_by_another_program_is_not_overwritten() {
    let desk = Desk::after("new");
    let mut file = BoardFile::open(desk.path("board.csv")).unwrap();
    file.play(file.game().position().legal_moves()[0]).unwrap();
    desk.write("board.csv", csv(AFTER_E4));
    let stored = desk.stored();
    assert_eq!(file.save().unwrap_err().code(), "changed");
    assert!(desk.stored() == stored);
    desk.write("board.csv", csv(START));
    file.save().unwrap();
}

#[test]
fn a_lock_that_is_never_released_is_given_up_on() {
    let desk = Desk::after("e4");
    let lock = File::open(desk.path(".board.csv.lock")).unwrap();
    lock.lock().unwrap();
    desk.fails("e5", 4, "locked", "10 seconds");
}

#[test]
fn eight_writers_lose_no_move() {
    let desk = &Desk::game("standard", "4k3/8/8/8/8/8/PPPPPPPP/4K3 w - -");
    thread::scope(|scope| {
        for file in 'a'..='h' {
            scope.spawn(move || {
                (2..6).for_each(|rank| {
                    drop(desk.ok(&format!("{file}{rank} {file}{} --free", rank + 1)))
                })
            });
        }
    });
    assert_eq!(desk.read("board.csv"), csv("4k3/8/PPPPPPPP/8/8/8/8/4K3"));
    desk.ok("undo 32");
    desk.is_at("4k3/8/8/8/8/8/PPPPPPPP/4K3 w - - 0 1");
}
