//! Resource limits as text: names and numbers in turn.

use std::path::Path;

use glslc_rs::Limit;

use crate::arguments::number;
use crate::messages::Failure;
use crate::plan::Plan;

fn list(limits: impl Iterator<Item = Limit>, value: fn(Limit) -> i32) -> String {
    limits.map(|limit| format!("{} {}\n", limit.name(), value(limit))).collect()
}

/// glslc leaves out the switches of ES 100, whose names are in lower case.
pub fn of_glslc() -> String {
    list(Limit::all().filter(|limit| limit.name().starts_with(char::is_uppercase)), Limit::default_value)
}

pub fn of_glslang() -> String {
    list(Limit::all(), Limit::glslang_value)
}

pub fn read_file(plan: &mut Plan, path: &Path) -> Result<(), Failure> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("cannot read `{}`: {error}", path.display()))?;
    read(plan, &text)
}

pub fn read(plan: &mut Plan, text: &str) -> Result<(), Failure> {
    let mut words = text.split_whitespace();
    while let Some(name) = words.next() {
        let value = number(name, words.next().unwrap_or_default());
        match Limit::from_name(name) {
            Some(limit) => value.map(|value| plan.set(|c| c.limit(limit, value)))?,
            None => return Err(format!("there is no limit `{name}`")),
        }
    }
    Ok(())
}
