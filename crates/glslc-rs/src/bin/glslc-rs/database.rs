//! A program's reflection in the form of glslang's `-q`, which has OpenGL's names and numbers.

use glslc_rs::Stage;
use glslc_rs::reflect::{DescriptorKind, Member, ProgramReflection, Reflection, Struct, Variable};

/// OpenGL's enumerants, each with the types that it and the numbers after it stand for.
const TYPES: [(u32, &str); 11] = [
    (0x1404, "int uint float"),
    (0x140A, "double"),
    (
        0x8B50,
        "vec2 vec3 vec4 ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler1D sampler2D sampler3D samplerCube \
              sampler1DShadow sampler2DShadow sampler2DRect sampler2DRectShadow mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3",
    ),
    (
        0x8DC0,
        "sampler1DArray sampler2DArray samplerBuffer sampler1DArrayShadow sampler2DArrayShadow samplerCubeShadow uvec2 \
              uvec3 uvec4 isampler1D isampler2D isampler3D isamplerCube isampler2DRect isampler1DArray isampler2DArray \
              isamplerBuffer usampler1D usampler2D usampler3D usamplerCube usampler2DRect usampler1DArray usampler2DArray \
              usamplerBuffer",
    ),
    (0x8F46, "dmat2 dmat3 dmat4 dmat2x3 dmat2x4 dmat3x2 dmat3x4 dmat4x2 dmat4x3"),
    (0x8FFC, "dvec2 dvec3 dvec4"),
    (0x900C, "samplerCubeArray samplerCubeArrayShadow isamplerCubeArray usamplerCubeArray"),
    (
        0x904C,
        "image1D image2D image3D image2DRect imageCube imageBuffer image1DArray image2DArray imageCubeArray image2DMS \
              image2DMSArray iimage1D iimage2D iimage3D iimage2DRect iimageCube iimageBuffer iimage1DArray iimage2DArray \
              iimageCubeArray iimage2DMS iimage2DMSArray uimage1D uimage2D uimage3D uimage2DRect uimageCube uimageBuffer \
              uimage1DArray uimage2DArray uimageCubeArray uimage2DMS uimage2DMSArray",
    ),
    (0x9108, "sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray usampler2DMSArray"),
    (0x92DB, "atomic_uint"),
    (0x8D66, "samplerExternalOES"),
];

/// The stages in the order of their bits.
const STAGES: [&str; 14] = [
    "vert", "tesc", "tese", "geom", "frag", "comp", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh",
];

fn type_number(name: &str) -> u32 {
    let find =
        |(first, names): (u32, &str)| Some(first + names.split_whitespace().position(|known| known == name)? as u32);
    TYPES.into_iter().find_map(find).unwrap_or(0)
}

#[derive(Default)]
struct Entry {
    name: String,
    offset: i64,
    ty: u32,
    size: u64,
    index: i64,
    binding: i64,
    stages: u32,
    rest: String,
}

#[derive(Default)]
struct Section(Vec<Entry>);

impl Section {
    /// Gives the entry's index. A name is listed once, with all its stages.
    fn add(&mut self, entry: Entry, stage: Stage) -> usize {
        let index = self.0.iter().position(|known| known.name == entry.name).unwrap_or(self.0.len());
        self.0.extend((index == self.0.len()).then_some(entry));
        self.0[index].stages |= 1 << STAGES.iter().position(|known| *known == stage.extension()).unwrap_or(0);
        index
    }

    fn add_variable(&mut self, variable: &Variable, offset: i64, index: i64, stage: Stage) {
        let (name, ty) = (variable.name.clone(), type_number(&variable.type_name));
        let size = variable.array.first().map_or(1, |&length| length.into());
        self.add(Entry { name, offset, ty, size, index, binding: -1, ..Entry::default() }, stage);
    }

    /// Of an array of structs, only the first element is listed.
    fn add_member(&mut self, prefix: &str, member: &Member, (start, index): (u64, i64), stage: Stage) {
        let (name, offset) = (format!("{prefix}{}", member.name), start.saturating_add(member.offset));
        if let Some(inner) = &member.structure {
            let prefix = format!("{name}{}.", "[0]".repeat(member.array.len()));
            return inner.members.iter().for_each(|member| self.add_member(&prefix, member, (offset, index), stage));
        }
        let (ty, array) = (type_number(&member.type_name), member.array.first());
        let size = array.map_or(1, |array| array.length.unwrap_or(0).into());
        let rest = array.map_or(String::new(), |array| format!(", arrayStride {}", array.stride));
        self.add(Entry { name, offset: offset as i64, ty, size, index, binding: -1, stages: 0, rest }, stage);
    }

    fn print(&self, title: &str) -> String {
        let line = |Entry { name, offset, ty, size, index, binding, stages, rest }: &Entry| {
            format!(
                "{name}: offset {offset}, type {ty:x}, size {size}, index {index}, binding {binding}, stages {stages}{rest}\n"
            )
        };
        format!("{title} reflection:\n{}\n", self.0.iter().map(line).collect::<String>())
    }
}

#[derive(Default)]
struct Database {
    uniforms: Section,
    blocks: Section,
    inputs: Section,
    outputs: Section,
}

impl Database {
    fn add_block(&mut self, instance: &str, block: &Struct, binding: i64, stage: Stage) {
        let (name, size, rest) = (block.name.clone(), block.size, format!(", numMembers {}", block.members.len()));
        let entry =
            Entry { name, offset: -1, ty: u32::MAX, size, index: self.blocks.0.len() as i64, binding, stages: 0, rest };
        let index = self.blocks.add(entry, stage) as i64;
        let prefix = if instance == block.name { String::new() } else { format!("{}.", block.name) };
        block.members.iter().for_each(|member| self.uniforms.add_member(&prefix, member, (0, index), stage));
    }

    fn add_resources(&mut self, own: &Reflection) {
        for binding in own.bindings.iter().filter(|binding| binding.is_used) {
            if let Some(block) = &binding.block {
                self.add_block(&binding.name, block, binding.binding.into(), own.stage);
            } else if binding.kind != DescriptorKind::Other {
                let (name, ty, size) =
                    (binding.name.clone(), type_number(&binding.type_name), binding.count.unwrap_or(0).into());
                let entry = Entry {
                    name,
                    offset: -1,
                    ty,
                    size,
                    index: -1,
                    binding: binding.binding.into(),
                    ..Entry::default()
                };
                self.uniforms.add(entry, own.stage);
            }
        }
        let is_bound = |uniform: &&Variable| {
            own.bindings.iter().any(|binding| binding.name == uniform.name && binding.kind != DescriptorKind::Other)
        };
        own.uniforms
            .iter()
            .filter(|uniform| !is_bound(uniform))
            .for_each(|uniform| self.uniforms.add_variable(uniform, -1, -1, own.stage));
        for pushed in own.push_constants.iter().filter(|pushed| pushed.is_used) {
            self.add_block(&pushed.name, &pushed.block, -1, own.stage);
        }
    }
}

pub fn print(program: &ProgramReflection) -> String {
    let mut database = Database::default();
    for own in &program.stages {
        database.add_resources(own);
        match own.stage {
            Stage::Vertex => own.inputs.iter().for_each(|input| database.inputs.add_variable(input, 0, 0, own.stage)),
            Stage::Fragment => {
                own.outputs.iter().for_each(|output| database.outputs.add_variable(output, 0, 0, own.stage))
            }
            _ => {}
        }
    }
    // As by default in glslang, buffers are listed among the uniforms.
    let Database { uniforms, blocks, inputs, outputs } = database;
    let empty = Section::default();
    let sections = [&uniforms, &blocks, &empty, &empty, &inputs, &outputs];
    let titles = ["Uniform", "Uniform block", "Buffer variable", "Buffer block", "Pipeline input", "Pipeline output"];
    sections.iter().zip(titles).map(|(section, title)| section.print(title)).collect()
}
