//! What a shader's setters ask for. They cannot fail, and come in any order, so this is applied when compiling.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_int;

use glslc_rs::{Bindable, Compiler, GlslVersion, Language, RegisterClass, ResourceKind};

use super::Failure;
use crate::enums;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Switch {
    AutoMapBindings,
    AutoMapLocations,
    NanClamp,
    DiscardIsTerminate,
    CombineSamplers,
    InvertW,
    InvertY,
    RelaxedRules,
    NoStorageFormat,
    FlattenUniformArrays,
    BindingsPerResourceType,
}

impl Switch {
    fn apply(self, compiler: Compiler) -> Result<Compiler, Failure> {
        Ok(match self {
            Self::AutoMapBindings => compiler.auto_bind_uniforms(true),
            Self::AutoMapLocations => compiler.auto_map_locations(true),
            Self::NanClamp => compiler.nan_clamp(true),
            Self::DiscardIsTerminate => compiler.discard_is_terminate(true),
            Self::CombineSamplers => compiler.auto_combine_samplers(true),
            Self::InvertW => compiler.invert_w(true),
            Self::InvertY => compiler.invert_y(true),
            Self::RelaxedRules => compiler.relaxed_rules(true),
            Self::NoStorageFormat | Self::FlattenUniformArrays | Self::BindingsPerResourceType => {
                return Err(Failure::because(format_args!("the option {self:?} is not provided by glslc-rs")));
            }
        })
    }
}

/// The values of `glslang_resource_type_t`, each with the register that it is in HLSL.
const RESOURCE_TYPES: [(Option<ResourceKind>, Option<RegisterClass>); 8] = [
    (Some(ResourceKind::Sampler), Some(RegisterClass::Sampler)),
    (Some(ResourceKind::Texture), Some(RegisterClass::Texture)),
    (Some(ResourceKind::Image), None),
    (Some(ResourceKind::UniformBuffer), Some(RegisterClass::ConstantBuffer)),
    (Some(ResourceKind::StorageBuffer), None),
    (None, Some(RegisterClass::Unordered)),
    (Some(ResourceKind::CombinedSampler), None),
    (Some(ResourceKind::AccelerationStructure), None),
];

#[derive(Clone, Default)]
pub struct Options {
    pub switches: BTreeSet<Switch>,
    pub preamble: String,
    /// Or 0.
    pub version: c_int,
    /// This and the other names are empty by default.
    pub entry_point: String,
    pub source_entry_point: String,
    pub uniform_block: String,
    pub uniform_set: Option<u32>,
    pub uniform_binding: Option<u32>,
    pub counter_block: Option<(String, u32)>,
    /// By set, if any, and type of resource. So a shift for one set comes after that for all, and overrides it.
    pub shifts: BTreeMap<(Option<u32>, c_int), u32>,
    pub set_bindings: Vec<String>,
}

impl Options {
    pub fn apply(&self, compiler: Compiler, language: Language) -> Result<Compiler, Failure> {
        let mut compiler = self.switches.iter().try_fold(compiler, |compiler, switch| switch.apply(compiler))?;
        if !self.preamble.is_empty() {
            compiler = compiler.preamble(&self.preamble);
        }
        if self.version != 0 {
            let version = GlslVersion::from_name(&self.version.to_string());
            let unknown = || Failure::because(format_args!("there is no GLSL version {}", self.version));
            compiler = compiler.glsl_version(version.ok_or_else(unknown)?);
        }
        self.name_entry_point(self.place_blocks(compiler), language)
    }

    fn name_entry_point(&self, compiler: Compiler, language: Language) -> Result<Compiler, Failure> {
        let compiler = if self.entry_point.is_empty() { compiler } else { compiler.entry_point(&self.entry_point) };
        match (&*self.source_entry_point, language) {
            ("", _) | ("main", Language::Glsl) => Ok(compiler),
            (name, Language::Glsl) => Err(Failure::because(format_args!("GLSL starts at `main`, and not at `{name}`"))),
            (name, _) => Ok(compiler.source_entry_point(name)),
        }
    }

    fn place_blocks(&self, mut compiler: Compiler) -> Compiler {
        let or = |name: &str, default: &str| if name.is_empty() { default } else { name }.to_owned();
        let name = or(&self.uniform_block, "gl_DefaultUniformBlock");
        compiler = compiler.default_uniform_block(name, self.uniform_set, self.uniform_binding);
        if let Some((name, set)) = &self.counter_block {
            compiler = compiler.atomic_counter_block(or(name, "gl_AtomicCounterBlock"), *set);
        }
        compiler
    }

    /// What takes effect only if the program maps its inputs and outputs.
    pub fn map(&self, compiler: Compiler, language: Language) -> Result<Compiler, Failure> {
        let shift = |compiler: Compiler, (&(set, ty), &base): (&(Option<u32>, c_int), &u32)| match (
            enums::row(&RESOURCE_TYPES, ty).unwrap_or_default(),
            set,
        ) {
            ((Some(kind), _), None) => Ok(compiler.binding_base(None, kind, base)),
            ((_, Some(class)), _) if language == Language::Hlsl => {
                Ok(compiler.register_shift(None, class, set, base).shift_automatic_bindings(true))
            }
            ((None, Some(_)), _) => Ok(compiler),
            _ if base == 0 => Ok(compiler),
            (_, Some(_)) => Err(Failure::because("a shift for one set is provided only for HLSL's registers")),
            (_, None) => Err(Failure::because(format_args!("resources of type {ty} cannot be shifted"))),
        };
        self.bind_registers(self.shifts.iter().try_fold(compiler, shift)?).ok_or_else(|| {
            Failure::because("a resource set binding is one set, or triples of register, set and binding")
        })
    }

    fn bind_registers(&self, compiler: Compiler) -> Option<Compiler> {
        match self.set_bindings.as_chunks() {
            ([], [set]) => Some(compiler.default_set(None, set.parse().ok()?)),
            (triples, []) => triples.iter().try_fold(compiler, |compiler, [register, set, binding]| {
                Some(compiler.bind(Bindable::from_register(register, None)?, set.parse().ok()?, binding.parse().ok()?))
            }),
            _ => None,
        }
    }
}
