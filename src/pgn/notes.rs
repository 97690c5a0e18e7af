//! What the comments on one move say: the clock, an evaluation, and words.

use crate::game::Annotation;
use crate::text::without_commands;

#[derive(Default)]
pub struct MoveNotes {
    /// The time left in seconds, from `[%clk 0:03:00]`.
    pub clock: Option<String>,
    /// The time taken in seconds, from `[%emt 0:00:16]`.
    pub elapsed: Option<String>,
    /// The evaluation in pawns, or a mate such as `#-3`, from `[%eval -0.3]`.
    pub eval: Option<String>,
    pub comment: Option<String>,
}

impl MoveNotes {
    /// Reads the annotations of one move, but not its variations, whose comments are about others.
    pub fn of(annotations: &[Annotation]) -> MoveNotes {
        let (mut text, mut depth) = (String::new(), 0_usize);
        for annotation in annotations {
            match annotation {
                Annotation::Open | Annotation::Continue => depth += 1,
                Annotation::Close => depth -= 1,
                Annotation::Comment(comment) if depth == 0 => text.extend([comment, " "]),
                _ => {}
            }
        }
        let operand = |command: &str| {
            let (_, rest) = text.split_once(command)?;
            Some(rest.split(']').next()?.trim())
        };
        let time = |command| seconds(operand(command)?.split(',').next()?.trim());
        MoveNotes {
            clock: time("[%clk "),
            elapsed: time("[%emt "),
            eval: operand("[%eval ").and_then(evaluation),
            comment: Some(without_commands(&text)).filter(|words| !words.is_empty()),
        }
    }
}

/// An evaluation in pawns or as `#3`, without the depth that may follow: `0.16/16`, `0.16,16` or
/// `#3 20`.
fn evaluation(operand: &str) -> Option<String> {
    let operand = operand.replace(['−', '–'], "-");
    let (score, depth) = operand.split_at(operand.find([',', '/']).unwrap_or(operand.len()));
    // A space may part the score from its sign, and the depth from the score.
    let mut words = score.split_whitespace();
    let mut score = words.next()?.to_owned();
    if matches!(&*score, "+" | "-" | "#") {
        score.extend(words.next());
    }
    let sign = if score.contains('-') { "-" } else { "" };
    let size = score.trim_start_matches(['+', '-', '#', 'M']);
    Some(match size.parse::<u32>() {
        Ok(moves) if score.contains(['#', 'M']) => format!("#{sign}{moves}"),
        // ChessBase counts in hundredths, and gives the depth after a comma.
        Ok(hundredths) if depth.starts_with(',') => {
            format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100)
        }
        _ => score,
    })
}

/// A time such as `1:02:03.5` or `2:03` in seconds, with its decimals as they are.
fn seconds(clock: &str) -> Option<String> {
    let (whole, decimals) = clock.split_at(clock.find('.').unwrap_or(clock.len()));
    let add = |sum: u64, part: &str| sum.checked_mul(60)?.checked_add(part.parse().ok()?);
    Some(format!("{}{decimals}", whole.split(':').try_fold(0, add)?))
}
