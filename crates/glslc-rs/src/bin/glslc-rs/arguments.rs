//! Takes a command line apart. A parsing library would cost more time than a compilation.

use std::ffi::OsString;

use glslc_rs::{GlslVersion, Stage};

use crate::messages::Failure;

pub struct Arguments(std::vec::IntoIter<OsString>);

impl Arguments {
    pub fn new(arguments: impl IntoIterator<Item = OsString>) -> Self {
        Self(Vec::from_iter(arguments).into_iter())
    }

    pub fn next(&mut self) -> Option<OsString> {
        self.0.next()
    }

    pub fn next_if(&mut self, fits: impl FnOnce(&str) -> bool) -> Option<String> {
        let word = self.0.as_slice().first()?.to_str().filter(|word| fits(word))?.to_owned();
        self.next().map(|_| word)
    }

    pub fn number(&mut self, flag: &str) -> Result<u32, Failure> {
        number(flag, &self.text(flag, flag)?)
    }

    /// The value of `flag`, which is the rest of `argument` or else the next argument.
    pub fn value(&mut self, argument: &str, flag: &str) -> Result<OsString, Failure> {
        match &argument[flag.len()..] {
            "" => self.next().ok_or_else(|| format!("`{flag}` needs a value")),
            joined => Ok(joined.into()),
        }
    }

    pub fn text(&mut self, argument: &str, flag: &str) -> Result<String, Failure> {
        self.value(argument, flag)?.into_string().map_err(|_| format!("the value of `{flag}` is not UTF-8"))
    }

    /// `[STAGE] NUMBER`, which follows the flags for binding bases.
    pub fn binding_base(&mut self, flag: &str) -> Result<(Option<Stage>, u32), Failure> {
        let first = self.text(flag, flag)?;
        let stage = Stage::from_name(&first);
        let base = if stage.is_some() { self.text(flag, flag)? } else { first };
        Ok((stage, number(flag, &base)?))
    }
}

/// Says what `flag` takes, if its `value` could not be read.
pub fn choice<T>(read: Option<T>, flag: &str, value: &str, expected: &str) -> Result<T, Failure> {
    read.ok_or_else(|| format!("invalid value `{value}` for `{flag}`: expected {expected}"))
}

pub fn number<T: std::str::FromStr>(flag: &str, value: &str) -> Result<T, Failure> {
    choice(value.parse().ok(), flag, value, "a number")
}

pub fn stage(flag: &str, value: &str) -> Result<Stage, Failure> {
    choice(Stage::from_name(value), flag, value, "a stage, such as vert, frag or comp")
}

pub fn glsl_version(flag: &str, value: &str) -> Result<GlslVersion, Failure> {
    choice(GlslVersion::from_name(value), flag, value, "a version such as 450, 150compatibility or 310es")
}

/// Suggests the nearest of the flags that `help` mentions.
pub fn unknown(argument: &str, help: &str) -> Failure {
    let known = help.split(|c: char| c.is_whitespace() || ",=[]".contains(c)).filter(|word| word.starts_with('-'));
    match source::closest(argument.split_once('=').map_or(argument, |(name, _)| name), known) {
        Some(nearest) => format!("unknown flag `{argument}`: did you mean `{nearest}`?"),
        None => format!("unknown flag `{argument}`: `--help` lists the flags"),
    }
}
