//! The resource limits, which shaders see as `gl_Max...` constants.

use catalog::Word;

/// A limit of the device that shaders are checked against, such as `MaxDrawBuffers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limit {
    pub(crate) constant: Word,
    pub(crate) component: usize,
}

impl Limit {
    /// Every limit.
    pub fn all() -> impl Iterator<Item = Self> {
        let is_limit = |word: &Word| word.name().starts_with("gl_Max") || word.name().starts_with("gl_Min");
        let components = |constant| (0..component_count(constant)).map(move |component| Self { constant, component });
        Word::all().filter(is_limit).flat_map(components)
    }

    /// Finds a limit by the name that `-flimit` takes.
    pub fn from_name(name: &str) -> Option<Self> {
        let whole = Word::find(format!("gl_{name}").as_bytes()).filter(|&word| component_count(word) == 1);
        let whole = whole.filter(|_| name.starts_with("Max") || name.starts_with("Min"));
        whole.map(|constant| Self { constant, component: 0 }).or_else(|| Self::all().find(|limit| limit.name() == name))
    }

    /// The constant's name without `gl_`, with the axis if it is a vector: `MaxComputeWorkGroupSizeX`.
    pub fn name(self) -> String {
        let (name, axis) = (&self.constant.name()["gl_".len()..], ['X', 'Y', 'Z'][self.component]);
        if component_count(self.constant) == 1 {
            return name.to_owned();
        }
        match name.split_at(name.trim_end_matches(char::is_uppercase).len()) {
            (name, "") => format!("{name}{axis}"),
            (name, vendor) => format!("{name}{axis}_{vendor}"),
        }
    }

    /// The value unless [`Compiler::limit`](crate::Compiler::limit) sets another. It is glslc's.
    pub fn default_value(self) -> i32 {
        self.constant.constants().first().map_or(0, |row| row.values[self.component] as i32)
    }
}

fn component_count(word: Word) -> usize {
    word.constants().first().and_then(|row| row.ty.as_numeric()).map_or(0, |numeric| numeric.rows.into())
}
