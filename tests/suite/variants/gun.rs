use super::leads_to;
use crate::desk::{Desk, csv};

#[test]
fn a_king_may_shoot_a_defended_piece() {
    leads_to(
        "gun",
        "3rk3/8/8/8/8/8/3q4/4K3 w - - 7 1",
        "Kxd2",
        "3rk3/8/8/8/8/8/8/4K3 b - - 0 1",
    );
}

#[test]
fn a_pinned_piece_may_fire() {
    leads_to(
        "gun",
        "4k3/4r3/8/8/8/2p5/4N3/4K3 w - -",
        "Nxc3",
        "4k3/4r3/8/8/8/8/4N3/4K3 b - - 0 1",
    );
}

#[test]
fn a_shot_may_not_open_a_line_to_the_shooters_king() {
    Desk::game("gun", "4k3/4r3/8/4b3/8/3N4/8/4K3 w - -").refuses(
        "d3 e5",
        "king-in-check",
        "the rook on e7",
    );
}

#[test]
fn en_passant_removes_the_victim_only() {
    leads_to(
        "gun",
        "4k3/8/8/3pP3/8/8/8/4K3 w - d6",
        "exd6",
        "4k3/8/8/4P3/8/8/8/4K3 b - - 0 1",
    );
}

#[test]
fn shooting_at_the_last_rank_does_not_promote() {
    let fen = "1r2k3/P7/8/8/8/8/8/4K3 w - -";
    Desk::game("gun", fen).refuses("axb8=Q", "bad-promotion", "no pawn onto the last rank");
    leads_to("gun", fen, "a7 b8", "4k3/P7/8/8/8/8/8/4K3 b - - 0 1");
}

#[test]
fn a_shooter_keeps_its_castling_right_and_its_victim_does_not() {
    leads_to(
        "gun",
        "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -",
        "Rxa8",
        "4k2r/8/8/8/8/8/8/R3K2R b KQk - 0 1",
    );
}

#[test]
fn two_shooters_leave_the_same_board() {
    let desk = Desk::game("gun", "4k3/8/8/3p4/2P1P3/8/8/4K3 w - -");
    desk.write("other.csv", csv("4k3/8/8/8/2P1P3/8/8/4K3"));
    desk.refuses("which-move other.csv", "ambiguous", "cxd5 or exd5");
}
