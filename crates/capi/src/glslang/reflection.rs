//! A program's interface as glslang lists it, which is as OpenGL's queries do: flat, with a path for each member.

use std::ffi::{CString, c_char, c_int, c_uint};

use glslc_rs::Stage;
use glslc_rs::reflect::{
    ArrayDimension, DescriptorKind, Member, ProgramReflection, Reflection, SharedBinding, Struct, Variable,
};

use super::input::STAGES;
use super::program::{Output, Program};
use super::{Failure, gl_types, logged};
use crate::text;

/// Arrays of structs are listed element by element.
const MOST_OBJECTS: usize = 1_000_000;

/// The bits of `glslang_reflection_options_t` that have an effect.
const BASIC_ARRAY_SUFFIX: c_int = 1 << 1;
const SEPARATE_BUFFERS: c_int = 1 << 3;

#[derive(Clone, Copy)]
enum List {
    Uniforms,
    UniformBlocks,
    BufferVariables,
    BufferBlocks,
    Inputs,
    Outputs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
enum Storage {
    In = 3,
    Out,
    Uniform,
    Buffer,
}

/// `glslc_rs_object_t`
#[derive(Clone, Copy)]
#[repr(C)]
struct Object {
    name: *const c_char,
    storage: Storage,
    stages: c_uint,
    gl_type: c_int,
    size: c_int,
    block: c_int,
    offset: c_int,
    member_count: c_int,
    array_stride: c_int,
    top_level_array_stride: c_int,
    set: c_int,
    binding: c_int,
    location: c_int,
    array_length: c_int,
    is_push_constant: bool,
}

impl Object {
    fn new(storage: Storage, stages: &[Stage]) -> Self {
        let bits = (0..).zip(STAGES).filter(|(_, stage)| stages.contains(stage));
        Self {
            name: std::ptr::null(),
            storage,
            stages: bits.map(|(bit, _)| 1 << bit).sum(),
            gl_type: -1,
            size: 1,
            block: -1,
            offset: -1,
            member_count: -1,
            array_stride: 0,
            top_level_array_stride: 0,
            set: -1,
            binding: -1,
            location: -1,
            array_length: 0,
            is_push_constant: false,
        }
    }

    /// `array` is None for a single value, and holds None for an unsized array.
    fn of_type(self, type_name: &str, array: Option<Option<u32>>) -> Self {
        let array_length = int(array.flatten().unwrap_or(0));
        Self {
            gl_type: gl_types::number(type_name),
            size: if array.is_some() { array_length } else { 1 },
            array_length,
            ..self
        }
    }
}

fn int(number: impl TryInto<c_int>) -> c_int {
    number.try_into().unwrap_or(c_int::MAX)
}

type Listed = Result<(), Failure>;

#[derive(Default)]
pub struct Description {
    options: c_int,
    /// Each object points to the name beside it.
    lists: [Vec<(Object, CString)>; 6],
    local_size: [u32; 3],
}

impl Description {
    fn of(program: &ProgramReflection, options: c_int) -> Result<Self, Failure> {
        let mut own = Self { options, ..Self::default() };
        program
            .bindings
            .iter()
            .filter(|shared| !shared.stages.is_empty())
            .try_for_each(|shared| own.binding(shared))?;
        own.push_constants(&program.stages)?;
        own.loose_uniforms(program)?;
        if let (Some(first), Some(last)) = (program.stages.first(), program.stages.last()) {
            first.inputs.iter().try_for_each(|input| own.variable(List::Inputs, Storage::In, &[first.stage], input))?;
            last.outputs
                .iter()
                .try_for_each(|output| own.variable(List::Outputs, Storage::Out, &[last.stage], output))?;
        }
        let workgroup = program.stages.iter().find_map(|stage| stage.workgroup_size);
        own.local_size = workgroup.map_or([0; 3], |size| size.map(|dimension| dimension.size));
        Ok(own)
    }

    fn add(&mut self, list: List, name: &str, object: Object) -> Listed {
        let is_array = object.size != 1 || object.array_length > 0;
        let has_suffix = self.options & BASIC_ARRAY_SUFFIX != 0 && is_array && object.member_count < 0;
        let name = text::to_c(&format!("{name}{}", if has_suffix { "[0]" } else { "" }));
        let list = &mut self.lists[list as usize];
        if list.len() == MOST_OBJECTS {
            return Err(Failure::because(format_args!("reflection is past the limit of {MOST_OBJECTS} objects")));
        }
        list.push((Object { name: name.as_ptr(), ..object }, name));
        Ok(())
    }

    fn binding(&mut self, SharedBinding { binding, stages, .. }: &SharedBinding) -> Listed {
        let storage = if binding.kind == DescriptorKind::StorageBuffer { Storage::Buffer } else { Storage::Uniform };
        let object = Object { set: int(binding.set), binding: int(binding.binding), ..Object::new(storage, stages) };
        let array = (binding.count != Some(1)).then_some(binding.count);
        match &binding.block {
            Some(block) => {
                self.block(&binding.name, block, Object { array_length: int(array.flatten().unwrap_or(0)), ..object })
            }
            None => self.add(List::Uniforms, &binding.name, object.of_type(&binding.type_name, array)),
        }
    }

    fn push_constants(&mut self, stages: &[Reflection]) -> Listed {
        let used = stages.iter().flat_map(|own| own.push_constants.iter().map(|constants| (own.stage, constants)));
        let used: Vec<_> = used.filter(|(_, constants)| constants.is_used).collect();
        for (index, (_, constants)) in used.iter().enumerate() {
            let sharers = used.iter().enumerate().filter(|(_, other)| other.1.block == constants.block);
            let (places, stages): (Vec<usize>, Vec<Stage>) = sharers.map(|(at, other)| (at, other.0)).unzip();
            if places.first() == Some(&index) {
                let object = Object { is_push_constant: true, ..Object::new(Storage::Uniform, &stages) };
                self.block(&constants.name, &constants.block, object)?;
            }
        }
        Ok(())
    }

    /// OpenGL's, but for the samplers and images, which are among the bindings.
    fn loose_uniforms(&mut self, program: &ProgramReflection) -> Listed {
        let mut listed: Vec<&str> = program.bindings.iter().map(|shared| &*shared.binding.name).collect();
        for uniform in program.stages.iter().flat_map(|stage| &stage.uniforms) {
            if !listed.contains(&&*uniform.name) {
                let owners =
                    program.stages.iter().filter(|own| own.uniforms.iter().any(|other| other.name == uniform.name));
                self.variable(List::Uniforms, Storage::Uniform, &Vec::from_iter(owners.map(|own| own.stage)), uniform)?;
                listed.push(&uniform.name);
            }
        }
        Ok(())
    }

    fn variable(&mut self, list: List, storage: Storage, stages: &[Stage], variable: &Variable) -> Listed {
        let object = Object { location: int(variable.location), ..Object::new(storage, stages) };
        self.add(list, &variable.name, object.of_type(&variable.type_name, variable.array.first().copied().map(Some)))
    }

    fn block(&mut self, instance: &str, block: &Struct, object: Object) -> Listed {
        let is_apart = object.storage == Storage::Buffer && self.options & SEPARATE_BUFFERS != 0;
        let (blocks, members) =
            if is_apart { (List::BufferBlocks, List::BufferVariables) } else { (List::UniformBlocks, List::Uniforms) };
        let (index, members_before) = (int(self.lists[blocks as usize].len()), self.lists[members as usize].len());
        let prefix = if instance == block.name { String::new() } else { format!("{}.", block.name) };
        for member in &block.members {
            let top_level_array_stride = member.array.first().map_or(0, |outer| int(outer.stride));
            let own = Object { block: index, offset: 0, top_level_array_stride, set: -1, binding: -1, ..object };
            self.member(members, &prefix, member, own)?;
        }
        // As in OpenGL, the size counts one element of an unsized array.
        let tail = block.members.last().and_then(|last| last.array.first()).filter(|outer| outer.length.is_none());
        let size = int(block.size.saturating_add(tail.map_or(0, |outer| outer.stride)));
        let object = Object { size, member_count: int(self.lists[members as usize].len() - members_before), ..object };
        if object.array_length == 0 {
            return self.add(blocks, &block.name, Object { block: index, ..object });
        }
        (0..object.array_length).try_for_each(|at| {
            self.add(blocks, &format!("{}[{at}]", block.name), Object { block: index.saturating_add(at), ..object })
        })
    }

    /// `outer` has the offset of the struct that holds the member.
    fn member(&mut self, list: List, prefix: &str, member: &Member, outer: Object) -> Listed {
        let object = Object { offset: outer.offset.saturating_add(int(member.offset)), ..outer };
        self.elements(list, &format!("{prefix}{}", member.name), member, &member.array, object)
    }

    fn elements(
        &mut self,
        list: List,
        path: &str,
        member: &Member,
        array: &[ArrayDimension],
        object: Object,
    ) -> Listed {
        match (array, &member.structure) {
            ([], Some(inner)) => {
                inner.members.iter().try_for_each(|own| self.member(list, &format!("{path}."), own, object))
            }
            ([] | [_], None) => {
                let object = Object { array_stride: array.first().map_or(0, |only| int(only.stride)), ..object };
                self.add(list, path, object.of_type(&member.type_name, array.first().map(|only| only.length)))
            }
            ([outer, inner @ ..], _) => (0..outer.length.unwrap_or(1)).try_for_each(|at| {
                let offset = object.offset.saturating_add(int(outer.stride.saturating_mul(at.into())));
                self.elements(list, &format!("{path}[{at}]"), member, inner, Object { offset, ..object })
            }),
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslc_rs_program_reflect(program: Option<&mut Program>, options: c_int) -> bool {
    let Some(Program { linking, log, description, .. }) = program else { return false };
    *description = Description::default();
    let earlier = log.to_string_lossy().into_owned();
    logged(log, || {
        *description = Description::of(linking.program(Output::default())?.reflection(), options)?;
        Ok(earlier)
    })
}

#[unsafe(no_mangle)]
extern "C" fn glslc_rs_program_get_object(program: Option<&Program>, list: c_int, index: usize) -> Option<&Object> {
    Some(&program?.description.lists.get(usize::try_from(list).ok()?)?.get(index)?.0)
}

#[unsafe(no_mangle)]
extern "C" fn glslc_rs_program_get_local_size(program: Option<&Program>, axis: c_int) -> c_uint {
    program.and_then(|program| crate::enums::row(&program.description.local_size, axis)).unwrap_or(0)
}
