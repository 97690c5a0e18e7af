//! Interleaved medians, and the table that they are printed in.

use std::time::Instant;

pub enum Target {
    /// Our time over theirs.
    AtMost(f64),
    /// Their time over ours.
    AtLeastAsFast(f64),
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Each contestant times itself, so that it can leave its preparations out. Who goes first rotates.
pub fn medians<const N: usize>(
    rounds: usize,
    contestants: [&mut dyn FnMut() -> f64; N],
) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for round in 0..rounds {
        for turn in 0..N {
            let index = (round + turn) % N;
            times[index].push(contestants[index]());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

pub fn print_header() {
    println!(
        "| Work | Beside | Ours (ms) | Theirs (ms) | Ratio | Target |\n|---|---|---|---|---|---|"
    );
}

pub fn print_row(work: &str, beside: &str, ours: f64, theirs: f64, target: Target) {
    let (ratio, target, holds) = match target {
        Target::AtMost(limit) => (
            format!("{:.2}x the time", ours / theirs),
            format!("at most {limit}x"),
            ours / theirs <= limit,
        ),
        Target::AtLeastAsFast(limit) => (
            format!("{:.2}x as fast", theirs / ours),
            format!("at least {limit}x"),
            theirs / ours >= limit,
        ),
    };
    let verdict = if holds { "" } else { ", MISSED" };
    println!(
        "| {work} | {beside} | {:.2} | {:.2} | {ratio} | {target}{verdict} |",
        ours * 1e3,
        theirs * 1e3
    );
}
