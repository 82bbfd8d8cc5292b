//! The programs that do the work. Each takes many shaders at once, as starting costs more than a shader does.

mod compiler;
pub mod process;
mod validator;

use std::collections::BTreeMap;

use anyhow::Result;

pub use compiler::{Compiled, Compiler};
pub use validator::validate;

/// Calls `work` once for the items of each key, and returns its answers in the order of the items.
fn by_group<T, K: Ord, R>(
    items: &[T],
    key: impl Fn(&T) -> K,
    mut work: impl FnMut(K, &[&T]) -> Result<Vec<R>>,
) -> Result<Vec<R>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (index, item) in items.iter().enumerate() {
        groups.entry(key(item)).or_default().push(index);
    }
    let mut answers = BTreeMap::new();
    for (key, indices) in groups {
        let members: Vec<&T> = indices.iter().map(|&index| &items[index]).collect();
        answers.extend(indices.into_iter().zip(work(key, &members)?));
    }
    Ok(answers.into_values().collect())
}

/// The name, without extension, of the file for a batch's item.
fn stem(index: usize) -> String {
    format!("item{index}")
}

/// Finds the first file of a batch that a line of output names, and returns what follows its name.
fn named_item(line: &str) -> Option<(usize, &str)> {
    let (index, rest) = line.split_once("item")?.1.split_once('.')?;
    Some((index.parse().ok()?, rest.split_once(':')?.1))
}
