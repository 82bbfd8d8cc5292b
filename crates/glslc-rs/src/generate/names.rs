//! Makes Rust's identifiers of a shader's.

use std::collections::BTreeSet;

const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum extern false final \
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true \
    try type typeof unsafe unsized use virtual where while yield";

/// The names of one namespace of Rust.
#[derive(Clone)]
pub struct Names(BTreeSet<String>);

impl Names {
    /// `reserved` are separated by spaces.
    pub fn new(reserved: &str) -> Self {
        Self(KEYWORDS.split(' ').chain(reserved.split(' ')).map(str::to_owned).collect())
    }

    /// What is taken gets an underscore after it, and from then on a number.
    pub fn claim(&mut self, wanted: &str) -> String {
        let words: Vec<_> = wanted
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let plain = if words.is_empty() { "unnamed".to_owned() } else { words.join("_") };
        let mut forms =
            [plain.clone(), format!("{plain}_")].into_iter().chain((2..).map(|number| format!("{plain}_{number}")));
        forms.find(|form| self.0.insert(form.clone())).unwrap_or_default()
    }

    /// `inPos` becomes `IN_POS`.
    pub fn claim_constant(&mut self, wanted: &str) -> String {
        let previous = [' '].into_iter().chain(wanted.chars());
        let parts = previous.zip(wanted.chars()).flat_map(|(previous, letter)| {
            (previous.is_ascii_lowercase() && letter.is_ascii_uppercase())
                .then_some('_')
                .into_iter()
                .chain([letter.to_ascii_uppercase()])
        });
        self.claim(&parts.collect::<String>())
    }
}
