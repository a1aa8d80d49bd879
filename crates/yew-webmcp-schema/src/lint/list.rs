//! What hosts ask of a page's whole list of tools.

use super::{Lint, LintKind};

/// The most tools that ChatGPT's browser takes.
pub const MAX_LISTED_TOOLS: usize = 100;
/// The most bytes of descriptors that it takes.
pub const MAX_LIST_BYTES: usize = 65_536;
/// The most changes to the list that it takes in one visit.
pub const MAX_LIST_CHANGES: usize = 10;
/// Where Playwright and model APIs cut a name.
pub(super) const MAX_NAME_LENGTH: usize = 64;

const CURE: &str = "offer fewer at a time, or call `limit_listed_tools`";

/// One host's limit, and how much of it a page uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// Who sets the limit.
    pub host: &'static str,
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// The page's count.
    pub used: usize,
    /// The most that the host takes.
    pub limit: usize,
}

/// A page's use of each host's limits.
pub fn usage(tools: usize, bytes: usize, changes: usize) -> Vec<Usage> {
    [
        ("Brave", "tools", tools, 30),
        ("Lighthouse", "tools", tools, 40),
        ("ChatGPT", "tools", tools, MAX_LISTED_TOOLS),
        ("ChatGPT", "bytes", bytes, MAX_LIST_BYTES),
        ("ChatGPT", "changes", changes, MAX_LIST_CHANGES),
    ]
    .map(|(host, unit, used, limit)| Usage { host, unit, used, limit })
    .into()
}

/// The limits that a list passes, and the names in it that a model would take for one.
pub fn list(names: &[&str], usage: &[Usage]) -> Vec<Lint> {
    let mut lints = Vec::new();
    for Usage { host, unit, used, limit } in usage.iter().filter(|usage| usage.used > usage.limit) {
        let message = format!("The list has {used} {unit}, and {host}'s limit is {limit}: {CURE}.");
        lints.push(Lint { kind: LintKind::OverHostLimit, message });
    }
    let as_sent = |name: &str| name.replace('.', "_").chars().take(MAX_NAME_LENGTH).collect();
    let mut sent: Vec<(String, &str)> = names.iter().map(|name| (as_sent(name), *name)).collect();
    sent.sort();
    sent.dedup();
    for pair in sent.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let (first, second) = (pair[0].1, pair[1].1);
        let message = format!(
            "`{first}` and `{second}` become one name once dots are replaced and names are cut to {MAX_NAME_LENGTH} characters: rename one."
        );
        lints.push(Lint { kind: LintKind::Unportable, message });
    }
    lints
}
