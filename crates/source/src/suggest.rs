//! Finds the spelling that was probably meant.

const LONGEST_NAME: usize = 64;

/// The candidate that is fewest edits away from `wrong`, if it is near enough to be a slip.
pub fn closest<S: AsRef<str>>(wrong: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let allowed = (wrong.len() / 3).min(3);
    let near = |name: &str| name != wrong && name.len().abs_diff(wrong.len()) <= allowed && name.len() <= LONGEST_NAME;
    let scored = candidates.into_iter().filter(|name| near(name.as_ref()));
    let scored = scored.map(|name| (distance(wrong.as_bytes(), name.as_ref().as_bytes()), name));
    scored.filter(|(edits, _)| *edits <= allowed).min_by_key(|(edits, _)| *edits).map(|(_, name)| name)
}

/// Counts insertions, deletions, changes and swaps of neighbours. Case is free.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let mut rows = [[0; LONGEST_NAME + 1]; 3];
    rows[0] = std::array::from_fn(|j| j);
    for i in 1..=a.len() {
        let (row, above, two_above) = (i % 3, (i + 2) % 3, (i + 1) % 3);
        rows[row][0] = i;
        for j in 1..=b.len() {
            let change = rows[above][j - 1] + usize::from(!a[i - 1].eq_ignore_ascii_case(&b[j - 1]));
            let mut best = change.min(rows[above][j] + 1).min(rows[row][j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                best = best.min(rows[two_above][j - 2] + 1);
            }
            rows[row][j] = best;
        }
    }
    rows[a.len() % 3][b.len()]
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn suggests_only_near_spellings() {
        let names = ["length", "normalize", "x"];
        assert_eq!(closest("lenght", names), Some("length"));
        assert_eq!(closest("Normalise", names), Some("normalize"));
        assert_eq!(closest("y", names), None);
        assert_eq!(closest("unrelated", names), None);
    }
}
