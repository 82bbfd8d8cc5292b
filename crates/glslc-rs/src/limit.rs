//! The resource limits, which shaders see as `gl_Max...` constants.

use catalog::{Word, limit};

use crate::Compiler;

/// Where glslang's defaults are not glslc's.
const GLSLANG_VALUES: [(Word, i32); 17] = [
    (limit::MaxAtomicCounterBufferSize, 16384),
    (limit::MaxComputeUniformComponents, 1024),
    (limit::MaxDrawBuffers, 32),
    (limit::MaxFragmentAtomicCounterBuffers, 1),
    (limit::MaxFragmentUniformComponents, 4096),
    (limit::MaxFragmentUniformVectors, 16),
    (limit::MaxGeometryUniformComponents, 1024),
    (limit::MaxGeometryVaryingComponents, 64),
    (limit::MaxLights, 32),
    (limit::MaxTextureCoords, 32),
    (limit::MaxTextureImageUnits, 32),
    (limit::MaxTextureUnits, 32),
    (limit::MaxVaryingFloats, 64),
    (limit::MaxVaryingVectors, 8),
    (limit::MaxVertexAttribs, 64),
    (limit::MaxVertexTextureImageUnits, 32),
    (limit::MaxVertexUniformVectors, 128),
];

impl Compiler {
    /// Gives the limits the values that they have in glslang, where those are not glslc's.
    pub fn glslang_limits(self) -> Self {
        GLSLANG_VALUES
            .into_iter()
            .fold(self, |compiler, (constant, value)| compiler.limit(Limit { constant, component: 0 }, value))
    }
}

/// A limit of the device that shaders are checked against, such as `MaxDrawBuffers`. Those in lower case, such as
/// `whileLoops`, are 0 if a device lacks what ES 100 makes optional.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limit {
    pub(crate) constant: Word,
    pub(crate) component: usize,
}

impl Limit {
    /// Every limit.
    pub fn all() -> impl Iterator<Item = Self> {
        let components = |&constant| (0..component_count(constant)).map(move |component| Self { constant, component });
        catalog::limit::ALL.iter().flat_map(components)
    }

    /// Finds a limit by the name that `-flimit` takes.
    pub fn from_name(name: &str) -> Option<Self> {
        let stem = |limit: &Self| limit.constant.name()["gl_".len()..].trim_end_matches(char::is_uppercase);
        Self::all().find(|limit| name.starts_with(stem(limit)) && limit.name() == name)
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

    /// The value after [`Compiler::glslang_limits`].
    pub fn glslang_value(self) -> i32 {
        GLSLANG_VALUES.iter().find(|row| row.0 == self.constant).map_or(self.default_value(), |row| row.1)
    }
}

impl std::fmt::Debug for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name())
    }
}

fn component_count(word: Word) -> usize {
    word.constants().first().and_then(|row| row.ty.as_numeric()).map_or(0, |numeric| numeric.rows.into())
}
