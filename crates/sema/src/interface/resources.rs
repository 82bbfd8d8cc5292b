//! Uniforms and descriptors: their rules, sets and bindings.

use catalog::spv::StorageClass;
use catalog::{Dim, Feature, LayoutFlag, Slot, codes};
use ir::{Annotation, Contents, GlobalId, Type, Value};
use preprocess::Position;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spirv::{Decoration, StorageClass as Class};

use super::locations::Range;
use crate::checker::Checker;
use crate::decl::Declared;
use crate::expr::Operand;
use crate::scopes::{Space, Variable};

/// More than any device has.
const MOST_BINDINGS: u32 = 1024;

#[derive(Default)]
pub(super) struct Resources {
    /// Each with its set, and its binding if it has one.
    descriptors: SmallVec<[(GlobalId, u32, Option<u32>); 8]>,
    /// The one push constant block, and the one shader record.
    unbound: Vec<(StorageClass, Position)>,
    /// For each binding of atomic counters, the next offset and the bytes that are taken.
    counters: FxHashMap<u32, (u32, Vec<std::ops::Range<u32>>)>,
}

impl Resources {
    pub fn names_binding(&self, id: GlobalId) -> bool {
        self.descriptors.iter().any(|descriptor| descriptor.0 == id && descriptor.2.is_some())
    }
}

impl Checker<'_> {
    pub(super) fn uniform_variable(&mut self, mut declared: Declared, initializer: Option<Operand>) -> Variable {
        let Declared { at, qualifiers, .. } = declared;
        let contents = self.types().contents(declared.ty);
        declared.ty = self.formatted(declared.ty, qualifiers);
        if qualifiers.layout.flag(LayoutFlag::DescriptorHeap).is_some() {
            return self.heap_array(declared);
        }
        let class = match qualifiers.layout.flag(LayoutFlag::TileAttachment) {
            Some(_) => Class::TileAttachmentQCOM,
            None if contents.contains(Contents::ATOMIC_COUNTER) => Class::AtomicCounter,
            None => Class::UniformConstant,
        };
        let fits = class != Class::TileAttachmentQCOM || self.image_in(declared.ty).is_some() || declared.ty.is_error();
        self.ensure(fits, codes::BAD_TYPE, at, "only an image or a sampler can be a tile attachment");
        let id = self.new_global(declared, class);
        if self.is_vulkan() && contents.intersects(Contents::DATA | Contents::OBJECT) {
            self.error(codes::INTERFACE, at, "in Vulkan, a uniform that is not opaque must be in a block")
                .help("put it inside `layout(binding = N) uniform Name { ... };`");
        } else if contents.contains(Contents::ATOMIC_COUNTER) {
            self.add_counter(id, declared);
        } else if contents.intersects(Contents::HANDLE | Contents::SPIRV)
            && (self.is_vulkan()
                || self.options.auto_bind
                || !contents.contains(Contents::STRUCT)
                || qualifiers.layout.get(Slot::Binding).is_some())
        {
            self.check_image(id, declared);
            self.add_descriptor(id, declared);
        }
        if !contents.intersects(Contents::HANDLE | Contents::SPIRV) {
            self.bind_plain_uniform(id, contents);
        }
        self.check_uniform_layout(declared, contents);
        self.locate_uniform(id, declared, contents);
        if let Some(value) = initializer.filter(|value| !value.is_error()) {
            self.ensure(
                self.ir.known(value.value).is_some(),
                codes::NOT_CONSTANT,
                value.range,
                "the initializer of a uniform must be a constant expression",
            );
            self.ir.module.globals[id].initializer = value.value.as_const();
        }
        self.new_variable(declared, Value::Global(id), Space::Uniform)
    }

    fn check_uniform_layout(&mut self, declared: Declared, contents: Contents) {
        let is_subpass = self.image_in(declared.ty).is_some_and(|image| image.dim == Dim::Subpass);
        let is_vulkan_struct = self.is_vulkan() && contents.contains(Contents::STRUCT);
        let rules = [
            (
                Slot::Binding,
                contents.intersects(Contents::HANDLE | Contents::SPIRV) && !is_vulkan_struct,
                "a block or an opaque type",
            ),
            (Slot::Offset, contents.contains(Contents::ATOMIC_COUNTER), "a block's member or an atomic counter"),
            (Slot::InputAttachmentIndex, is_subpass, "a subpass input"),
        ];
        for (slot, _, wanted) in rules.into_iter().filter(|rule| !rule.1 && !declared.ty.is_error()) {
            if let Some(entry) = declared.qualifiers.layout.entry(slot) {
                self.error(codes::LAYOUT, entry.at, format!("`{}` needs {wanted}", self.text(entry.at)));
            }
        }
    }

    fn locate_uniform(&mut self, id: GlobalId, declared: Declared, contents: Contents) {
        match declared.qualifiers.layout.entry(Slot::Location) {
            Some(entry) if self.is_vulkan() => self.lint_idle(entry.at, "a uniform in Vulkan"),
            Some(entry) => {
                self.require(Feature::UniformLocations, entry.at);
                self.claim(Range::Uniform, entry.value, declared.ty, declared.qualifiers, declared.at);
                self.ir.module.globals[id].annotations.push(Annotation::word(Decoration::Location, entry.value));
            }
            None if self.is_vulkan() || contents.contains(Contents::ATOMIC_COUNTER) => {}
            None if contents.intersects(Contents::DATA) || self.options.auto_locate => {
                self.add_unplaced(Range::Uniform, id, declared.ty)
            }
            None => {}
        }
    }

    /// Plain data has no use for a set or a binding. But glslang counts a struct when it hands them out, which
    /// shifts those of the rest.
    fn bind_plain_uniform(&mut self, id: GlobalId, contents: Contents) {
        if self.options.auto_bind && contents.contains(Contents::STRUCT) {
            self.interface.resources.descriptors.push((id, 0, None));
        } else if self.options.auto_bind || self.options.auto_locate {
            self.ir.module.globals[id].annotations.push(Annotation::word(Decoration::DescriptorSet, 0));
        }
    }

    pub fn add_descriptor(&mut self, id: GlobalId, declared: Declared) {
        if self.drop_sampler(id) {
            return;
        }
        let Declared { at, qualifiers, ty, .. } = declared;
        if let Some(entry) = qualifiers.layout.entry(Slot::DescriptorStride) {
            self.error(codes::LAYOUT, entry.at, "`descriptor_stride` needs `descriptor_heap`");
        }
        let (set, binding) = (qualifiers.layout.entry(Slot::Set), qualifiers.layout.get(Slot::Binding));
        if let Some(set) = set.filter(|set| set.value != 0 && !self.is_vulkan()) {
            self.error(codes::NEEDS_TARGET, set.at, "OpenGL has no descriptor sets");
        }
        let is_optional = qualifiers.layout.flag(LayoutFlag::BufferReference).is_some()
            || self.types().contents(ty).contains(Contents::HANDLE)
                && !(self.is_vulkan() && self.types().as_generic(self.types().innermost(ty)).is_none());
        if binding.is_none() && !self.options.auto_bind && !is_optional && !self.allows(Feature::UnboundDescriptors, at)
        {
            self.error(codes::MISSING_LAYOUT, at, format!("`{}` needs a binding", self.text(at)))
                .help("add `layout(binding = N)`, or compile with `-fauto-bind-uniforms`");
        }
        if let Some(binding) = binding.filter(|_| !self.is_vulkan() && self.image_in(ty).is_some()) {
            let end = i64::from(binding).saturating_add_unsigned(self.types().leaves(ty));
            self.check_limit(end, catalog::limit::MaxCombinedTextureImageUnits, at, "the binding");
        }
        let binding = binding.map(|binding| binding.saturating_add(self.binding_base(id)));
        self.interface.resources.descriptors.push((id, set.map_or(0, |set| set.value), binding));
    }

    /// A push constant block or a shader record.
    pub fn check_unbound_block(&mut self, declared: Declared, class: StorageClass) {
        let what = if class == Class::PushConstant { "a push constant block" } else { "a shader record" };
        for entry in [Slot::Set, Slot::Binding].into_iter().filter_map(|slot| declared.qualifiers.layout.entry(slot)) {
            self.error(codes::LAYOUT, entry.at, format!("`{}` cannot be used on {what}", self.text(entry.at)));
        }
        if self.types().is_array(declared.ty) {
            self.error(codes::INTERFACE, declared.at, format!("{what} cannot be an array"));
        }
        let is_banked = !declared.qualifiers.annotations().is_empty();
        match self.interface.resources.unbound.iter().find(|other| other.0 == class) {
            Some(&(_, earlier)) if !is_banked => self.conflict(
                codes::INTERFACE,
                declared.at,
                format!("the shader already has {what}"),
                earlier,
                "declared here",
            ),
            _ => self.interface.resources.unbound.push((class, declared.at)),
        }
    }

    fn add_counter(&mut self, id: GlobalId, declared: Declared) {
        let Declared { at, qualifiers, ty, .. } = declared;
        let Some(binding) = qualifiers.layout.get(Slot::Binding) else {
            self.error(codes::MISSING_LAYOUT, at, "an atomic counter needs a binding");
            return;
        };
        self.check_limit(i64::from(binding) + 1, catalog::limit::MaxAtomicCounterBindings, at, "the binding");
        self.ensure(!self.is_unsized(ty), codes::ARRAY_SIZE, at, "an array of atomic counters needs a size");
        let size = u32::try_from(self.types().leaves(ty)).unwrap_or(u32::MAX).saturating_mul(4);
        let (next, taken) = self.interface.resources.counters.entry(binding).or_default();
        let start = qualifiers.layout.get(Slot::Offset).unwrap_or(*next);
        *next = start.saturating_add(size);
        let overlaps = taken.iter().any(|other| other.start < *next && start < other.end);
        taken.push(start..*next);
        self.ensure(!overlaps, codes::OVERLAP, at, "the counter's offset is already used");
        self.ensure(start % 4 == 0, codes::LAYOUT, at, "the offset of an atomic counter must be a multiple of 4");
        self.ir.module.globals[id].annotations.push(Annotation::word(Decoration::Offset, start));
        // Counters have binding points of their own, which take none from the other resources.
        let annotations = &mut self.ir.module.globals[id].annotations;
        annotations.extend(self.options.auto_bind.then(|| Annotation::word(Decoration::DescriptorSet, 0)));
        annotations.push(Annotation::word(Decoration::Binding, binding));
    }

    /// Each resource without a binding gets the lowest that is free in its set, or 0 if no code uses it.
    pub(super) fn finish_resources(&mut self) {
        let mut descriptors = std::mem::take(&mut self.interface.resources.descriptors);
        if self.options.auto_bind && !self.has_errors() {
            self.assign_bindings(&mut descriptors);
        }
        for (id, set, binding) in descriptors {
            let contents = self.types().contents(self.ir.module.globals[id].ty);
            let annotations = &mut self.ir.module.globals[id].annotations;
            annotations.push(Annotation::word(Decoration::DescriptorSet, set));
            if contents.intersects(Contents::HANDLE | Contents::SPIRV | Contents::BLOCK) {
                annotations.push(Annotation::word(Decoration::Binding, binding.unwrap_or(0)));
            }
        }
    }

    fn assign_bindings(&self, descriptors: &mut [(GlobalId, u32, Option<u32>)]) {
        let (module, live) = (&self.ir.module, self.ir.module.live_globals());
        // In OpenGL, each element of an array has a binding of its own.
        let width = |id: GlobalId| match module.types.get(module.globals[id].ty) {
            Type::Array(_, length) if !self.is_vulkan() => {
                module.default_length(length).unwrap_or(1).clamp(1, MOST_BINDINGS)
            }
            _ => 1,
        };
        let explicit = descriptors.iter().filter_map(|&(id, set, first)| Some((set, first?..first? + width(id))));
        let mut taken: FxHashSet<(u32, u32)> =
            explicit.flat_map(|(set, bindings)| bindings.map(move |binding| (set, binding))).collect();
        let mut lowest_free: FxHashMap<(u32, u32), u32> = FxHashMap::default();
        for (id, set, binding) in
            descriptors.iter_mut().filter(|(id, _, binding)| binding.is_none() && live[id.index()])
        {
            let base = self.binding_base(*id);
            let lowest = lowest_free.entry((*set, base)).or_insert(base);
            *lowest = (*lowest..).find(|&number| !taken.contains(&(*set, number))).unwrap_or(0);
            let first = (*lowest..)
                .find(|&first| (first..first + width(*id)).all(|number| !taken.contains(&(*set, number))))
                .unwrap_or(0);
            taken.extend((first..first + width(*id)).map(|number| (*set, number)));
            *binding = Some(first);
        }
    }
}
