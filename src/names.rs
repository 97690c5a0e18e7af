//! Giving every column, key or tag a name of its own.

use std::collections::{HashMap, HashSet};

/// `names`, changed so that none comes twice or is `reserved`.
///
/// A reserved name gets `prefix` before it, and a second `N` is `N_2`. The number rises until the
/// name is free, so a name that clashes with nothing never changes.
pub fn distinct(names: &[impl AsRef<str>], reserved: &[&str], prefix: &str) -> Vec<String> {
    let names = || names.iter().map(AsRef::as_ref);
    let reserved: HashSet<&str> = reserved.iter().copied().collect();
    let all = names().chain(reserved.iter().copied());
    let mut taken = Taken(all.map(|name| (name.into(), 1)).collect());
    let mut seen = HashSet::new();
    let rename = |name| {
        if !seen.insert(name) {
            taken.claim(name)
        } else if reserved.contains(name) {
            taken.claim(&format!("{prefix}{name}"))
        } else {
            name.to_owned()
        }
    };
    names().map(rename).collect()
}

/// The first two names that differ in letter case alone.
pub fn case_clash<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<[&'a str; 2]> {
    let mut by_lowercase = HashMap::new();
    let with_earlier =
        |name: &'a str| Some([by_lowercase.insert(name.to_lowercase(), name)?, name]);
    names.into_iter().find_map(with_earlier)
}

/// The names in use, each with the last number that was put after it.
struct Taken(HashMap<String, usize>);

impl Taken {
    fn claim(&mut self, stem: &str) -> String {
        let mut number = self.0.get(stem).copied().unwrap_or(1);
        let mut name = stem.to_owned();
        while self.0.contains_key(&name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        self.0.insert(name.clone(), 1);
        self.0.insert(stem.into(), number);
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_comes_twice_and_only_those_that_clash_change() {
        let pool = ["N", "N_2", "N_3", "N_2_2", "game", "tag:game", "game_2", ""];
        let mut rng = fastrand::Rng::with_seed(26);
        for _ in 0..500 {
            let pick = |_| pool[rng.usize(..pool.len())];
            let names: Vec<&str> = (0..7).map(pick).collect();
            let renamed = distinct(&names, &["game"], "tag:");
            let all: HashSet<&str> = renamed.iter().map(String::as_str).chain(["game"]).collect();
            assert_eq!(all.len(), names.len() + 1, "{names:?}");
            for (at, name) in names.iter().enumerate() {
                let clashes = *name == "game" || names[..at].contains(name);
                assert_eq!(renamed[at] != *name, clashes, "{names:?}");
            }
        }
    }
}
