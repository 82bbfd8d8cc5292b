//! Takes a command line apart. A parsing library would cost more time than a compilation.

use std::ffi::OsString;

/// What is wrong with a command line.
pub type Usage = String;

pub struct Arguments(std::vec::IntoIter<OsString>);

impl Arguments {
    pub fn new(arguments: impl IntoIterator<Item = OsString>) -> Self {
        Self(Vec::from_iter(arguments).into_iter())
    }

    pub fn next(&mut self) -> Option<OsString> {
        self.0.next()
    }

    /// The value of `flag`, which is the rest of `argument` or else the next argument.
    pub fn value(&mut self, argument: &str, flag: &str) -> Result<OsString, Usage> {
        match &argument[flag.len()..] {
            "" => self.next().ok_or_else(|| format!("`{flag}` needs a value")),
            joined => Ok(joined.into()),
        }
    }

    pub fn text(&mut self, argument: &str, flag: &str) -> Result<String, Usage> {
        self.value(argument, flag)?.into_string().map_err(|_| format!("the value of `{flag}` is not UTF-8"))
    }
}

/// Says what `flag` takes, if its `value` could not be read.
pub fn choice<T>(read: Option<T>, flag: &str, value: &str, expected: &str) -> Result<T, Usage> {
    read.ok_or_else(|| format!("invalid value `{value}` for `{flag}`: expected {expected}"))
}
