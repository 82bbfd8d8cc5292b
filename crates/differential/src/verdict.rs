//! What a compiler made of a shader, and what it means when two compilers differ.

use std::fmt;

use anyhow::Result;

use crate::shader::Shader;
use crate::tools::{Compiled, Compiler, validate};

#[derive(Clone)]
pub enum Verdict {
    Valid(Vec<u8>),
    Invalid(String),
    Refused(String),
    Crashed(String),
}

impl Verdict {
    /// Compiles the shaders, and validates the modules.
    pub fn of_each(compiler: &Compiler, shaders: &[&Shader], flags: &[&str]) -> Result<Vec<Self>> {
        let compiled = compiler.compile(shaders, flags)?;
        let modules = shaders.iter().zip(&compiled).filter_map(|(&shader, compiled)| match compiled {
            Compiled::Module(module) => Some((shader, &module[..])),
            _ => None,
        });
        let mut complaints = validate(&modules.collect::<Vec<_>>())?.into_iter();
        let verdict = |compiled| match compiled {
            Compiled::Module(module) => complaints.next().flatten().map_or(Self::Valid(module), Self::Invalid),
            Compiled::Refused(message) => Self::Refused(message),
            Compiled::Crashed(message) => Self::Crashed(message),
        };
        Ok(compiled.into_iter().map(verdict).collect())
    }

    /// What is to be said about this verdict, given the reference's.
    pub fn against(&self, reference: &Self) -> Option<Finding> {
        let (class, message) = match (self, reference) {
            (Self::Crashed(message), _) => (Class::Crash, message),
            (Self::Invalid(message), _) => (Class::Invalid, message),
            (Self::Refused(message), Self::Valid(_)) => (Class::Refused, message),
            (Self::Valid(_), Self::Refused(message)) => (Class::Lenient, message),
            _ => return None,
        };
        // Then a valid module exists, and an error is no cure.
        let note = if class == Class::Invalid && matches!(reference, Self::Valid(_)) { "(only ours) " } else { "" };
        Some(Finding { class, message: format!("{note}{message}") })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// We crashed, hung or reported an internal error.
    Crash,
    /// The validator refuses our module, whatever it says of the reference's.
    Invalid,
    /// Our module writes other values than the reference's.
    Wrong,
    /// We refuse what the reference compiles to a valid module.
    Refused,
    /// As `Refused`, or `Invalid` like the reference's, with a reason in the allow-list.
    Allowed,
    /// We compile to a valid module what the reference refuses.
    Lenient,
    /// Nothing is wrong with our modules, but the reference gave nothing to compare their meaning with.
    Unjudged,
}

impl Class {
    pub fn is_failure(self) -> bool {
        self <= Self::Refused
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub class: Class,
    pub message: String,
}

/// What findings of one cause have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signature {
    pub class: Class,
    pub pattern: String,
}

impl Finding {
    pub fn signature(&self) -> Signature {
        let message = self.message.split(" (help: ").next().unwrap_or_default();
        Signature { class: self.class, pattern: without_ids(&without_quotations(message)) }
    }
}

/// Blanks what is in backticks, and the names that the validator gives after ids.
fn without_quotations(message: &str) -> String {
    let outside: Vec<&str> = message.split('`').step_by(2).collect();
    let mut parts = outside.join("`_`").split("[%").map(str::to_owned).collect::<Vec<_>>();
    for part in parts.iter_mut().skip(1) {
        part.drain(..part.find(']').map_or(0, |end| end + 1));
    }
    parts.concat()
}

/// Replaces each number, unless it is part of a name such as `vec4`, `1.3` or `VUID-None-04633`.
fn without_ids(message: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let replace = |piece: &str| {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        if word.parse::<i64>().is_ok() { format!("N{}", &piece[word.len()..]) } else { piece.to_owned() }
    };
    message.split_inclusive(|c| !is_in_word(c)).map(replace).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signatures_drop_ids_and_names() {
        let pattern = |text: &str| Finding { class: Class::Invalid, message: text.to_owned() }.signature().pattern;
        assert_eq!(pattern("[VUID-None-04633] ID '12[%a_1]' is no vec4"), "[VUID-None-04633] ID 'N' is no vec4");
        assert_eq!(pattern("`flat` is wrong (help: drop it) [E0600]"), "`_` is wrong");
    }
}
