//! What one program draws on. Each takes only some features, so that those meet each other often.

use catalog::Scalar;
use fastrand::Rng;

use crate::shader::Target;

pub struct Features {
    pub target: Target,
    /// The scalars that have operators. Some are listed twice, to be drawn more often.
    pub arithmetic: Vec<Scalar>,
    /// Those that can only be kept in blocks, and converted.
    pub stored: Vec<Scalar>,
    pub scalar_layout: bool,
    pub references: bool,
    pub nonuniform: bool,
    pub specialization: bool,
    pub memory_model: bool,
}

/// Scalars that come together, with the extension for their arithmetic and the one for storage alone.
const SIZED: [(&[Scalar], &str, Option<&str>); 5] = [
    (&[Scalar::I8, Scalar::U8], "int8", Some("8bit")),
    (&[Scalar::I16, Scalar::U16], "int16", Some("16bit")),
    (&[Scalar::F16], "float16", Some("16bit")),
    (&[Scalar::I64, Scalar::U64], "int64", None),
    (&[Scalar::F64], "float64", None),
];

impl Features {
    pub fn choose(random: &mut Rng) -> Self {
        let target = Target::ALL[random.usize(Target::Vulkan1_0 as usize..Target::ALL.len())];
        let mut arithmetic = vec![Scalar::Bool, Scalar::I32, Scalar::U32, Scalar::F32, Scalar::F32];
        let mut stored = Vec::new();
        for (scalars, _, storage) in SIZED {
            match random.u8(..6) {
                0 => arithmetic.extend(scalars),
                1 if storage.is_some() => stored.extend(scalars),
                _ => {}
            }
        }
        Self {
            target,
            arithmetic,
            stored,
            scalar_layout: random.bool(),
            references: random.u8(..3) == 0,
            nonuniform: random.u8(..4) == 0,
            specialization: random.bool(),
            // It needs SPIR-V 1.3.
            memory_model: target > Target::Vulkan1_0 && random.u8(..3) == 0,
        }
    }

    pub fn directives(&self) -> Vec<String> {
        let mut extensions = Vec::new();
        for (scalars, arithmetic, storage) in SIZED {
            if self.arithmetic.contains(&scalars[0]) {
                extensions.push(format!("EXT_shader_explicit_arithmetic_types_{arithmetic}"));
            } else if self.stored.contains(&scalars[0]) {
                extensions.extend(storage.map(|width| format!("EXT_shader_{width}_storage")));
            }
        }
        extensions.dedup();
        let optional = [
            (self.arithmetic.contains(&Scalar::I64), "EXT_shader_atomic_int64"),
            (self.scalar_layout, "EXT_scalar_block_layout"),
            (self.references, "EXT_buffer_reference"),
            (self.references, "EXT_buffer_reference_uvec2"),
            (self.nonuniform, "EXT_nonuniform_qualifier"),
            (self.memory_model, "KHR_memory_scope_semantics"),
        ];
        extensions.extend(optional.iter().filter(|(is_used, _)| *is_used).map(|(_, name)| (*name).to_owned()));
        let lines = extensions.iter().map(|name| format!("#extension GL_{name} : require"));
        lines.chain(self.memory_model.then(|| "#pragma use_vulkan_memory_model".to_owned())).collect()
    }
}
