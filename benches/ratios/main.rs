//! Times boardedit beside a yardstick for each kind of work. `make bench` runs it, and
//! `docs/performance.md` has the method.

mod games;
mod growth;
mod merging;
mod perft;
mod programs;
mod query;
mod saving;
mod script;
mod solve;
mod tables;
mod timing;

use std::env;

type Work = fn(usize);

fn main() {
    let scale: usize =
        env::var("SCALE").map_or(1, |scale| scale.parse().expect("SCALE is a whole number"));
    let only: Vec<String> = env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let all: [(&str, Work); 8] = [
        ("save", saving::run),
        ("script", script::run),
        ("growth", growth::run),
        ("merge", merging::run),
        ("perft", perft::run),
        ("solve", solve::run),
        ("tables", tables::run),
        ("query", query::run),
    ];
    timing::print_header();
    for (name, work) in all {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            work(scale);
        }
    }
}
