//! Reading a run of words as moves: `e2 e4 g7 g8 N`, or `1. e4 e5 2. Nf3`.

use super::written::{San, lone_role, strip_remarks};
use super::{NotAMove, Written};
use crate::board::{Color, Role, Square};
use crate::rules::{Move, Outcome, Reason};

pub const DRAW_OFFER: &str = "draw?";

/// A move that a user asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    pub written: Written,
    pub offers_draw: bool,
}

impl Request {
    pub fn exact(mv: Move) -> Request {
        Request {
            written: Written::Exact(mv),
            offers_draw: false,
        }
    }
}

/// What the words mean never depends on what is legal, so a slip is refused, not read as another move.
pub fn read_moves(words: &str) -> Result<Vec<Request>, NotAMove> {
    let mut requests: Vec<Request> = Vec::new();
    let mut numbered = false;
    let mut unpaired = None;
    for word in words.split_whitespace() {
        let not_a_move = || NotAMove(word.into());
        let text = strip_move_number(word)
            .inspect(|_| numbered = true)
            .unwrap_or(word);
        let (text, offers_draw) = text
            .strip_suffix(DRAW_OFFER)
            .map_or((text, false), |text| (text, true));
        let from = unpaired.take();

        if strip_remarks(text).is_empty() {
            // A move number, or a remark on the move before. A lone `#` would be the start of a comment.
            if requests.is_empty() && (offers_draw || !text.is_empty()) || text.starts_with('#') {
                return Err(not_a_move());
            }
        } else if let Some(last) = requests.last_mut()
            && let Some(longer) = continued(last.written, from.filter(|_| !numbered), text)
        {
            last.written = longer;
        } else {
            unpaired = Square::from_name(text).filter(|_| !numbered && !offers_draw);
            let written = unpaired.map_or_else(|| Written::read(text), |to| Ok(pawn_to(to)));
            let written = written.map_err(|_| not_a_move())?;
            requests.push(Request {
                written: if numbered { written } else { or_exact(written) },
                offers_draw: false,
            });
        }
        if let Some(last) = requests.last_mut() {
            last.offers_draw |= offers_draw;
        }
    }
    Ok(requests)
}

/// What follows `1.`, `12...` or `...`, if the word starts so.
pub fn strip_move_number(word: &str) -> Option<&str> {
    let dotted = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = dotted.trim_start_matches(['.', '…']);
    (rest.len() < dotted.len()).then_some(rest)
}

/// `1-0`, `0-1` or `1/2-1/2`, in any of their spellings.
pub fn read_result(word: &str) -> Option<Outcome> {
    match word {
        "1-0" | "1–0" => Some(Outcome::win(Color::White, Reason::Recorded)),
        "0-1" | "0–1" => Some(Outcome::win(Color::Black, Reason::Recorded)),
        "1/2-1/2" | "1/2" | "½-½" | "½–½" => Some(Outcome::draw(Reason::Recorded)),
        _ => None,
    }
}

/// A result, or the `*` of a game that has none.
pub fn is_result(word: &str) -> bool {
    word == "*" || read_result(word).is_some()
}

/// The move so far with one more word of it: its second square, its promotion or its drop.
fn continued(mut so_far: Written, from: Option<Square>, word: &str) -> Option<Written> {
    if let Some(from) = from
        && word.get(..2).and_then(Square::from_name).is_some()
        && let Ok(pair @ Written::Exact(_)) = Written::read(&format!("{from}{word}"))
    {
        return Some(pair);
    }
    let (Written::Exact(Move::Piece {
        promotion, drop, ..
    })
    | Written::San(San {
        promotion, drop, ..
    })) = &mut so_far
    else {
        return None;
    };
    let word = strip_remarks(word);
    if let Some(square) = word.strip_prefix('@').filter(|_| drop.is_none()) {
        *drop = Some(Square::from_name(square)?);
    } else if promotion.is_none() {
        let by_name = || {
            Role::ALL
                .into_iter()
                .find(|role| word.eq_ignore_ascii_case(role.name()))
        };
        *promotion = Some(lone_role(word.strip_prefix('=').unwrap_or(word)).or_else(by_name)?);
    } else {
        return None;
    }
    Some(so_far)
}

fn or_exact(written: Written) -> Written {
    match written {
        Written::San(
            san @ San {
                role: Role::Bishop,
                file: None,
                rank: Some(rank),
                to,
                promotion,
                drop,
            },
        ) => Written::SanOrExact(
            san,
            Move::Piece {
                from: Square::at(1, rank),
                to,
                promotion,
                drop,
            },
        ),
        _ => written,
    }
}

fn pawn_to(to: Square) -> Written {
    Written::San(San {
        role: Role::Pawn,
        file: None,
        rank: None,
        to,
        promotion: None,
        drop: None,
    })
}
