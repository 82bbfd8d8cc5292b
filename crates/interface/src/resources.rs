//! Uniforms and descriptors: their rules, and their explicit sets and bindings.

use catalog::{Dim, Feature, Gates, LayoutFlag, Limits, Slot, codes};
use ir::{Annotation, Contents, GlobalId, Module, Value};
use rustc_hash::FxHashMap;
use source::{Position, Reporter};
use spirv::{Decoration, StorageClass};

use crate::assign::{Bindings, Descriptor};
use crate::declared::Declared;
use crate::layout::LayoutList;
use crate::options::Options;

pub(crate) struct Resources<'a> {
    report: Reporter<'a>,
    gates: &'a Gates<'a>,
    limits: Limits<'a>,
    options: &'a Options,
    bindings: Bindings,
    /// The one push constant block, and the one shader record.
    unbound: Vec<(catalog::spv::StorageClass, Position)>,
    /// For each binding of atomic counters, the next offset and the bytes that are taken.
    counters: FxHashMap<u32, (u32, Vec<std::ops::Range<u32>>)>,
}

impl<'a> Resources<'a> {
    pub(crate) fn new(gates: &'a Gates<'a>, limits: Limits<'a>, options: &'a Options) -> Self {
        let counts_elements = !gates.has(Feature::DescriptorSets);
        let is_automatic = options.auto_bind || gates.has(Feature::AutomaticLayouts);
        let bindings = Bindings { is_automatic, counts_elements, ..Bindings::default() };
        Self {
            report: gates.report(),
            gates,
            limits,
            options,
            bindings,
            unbound: Vec::new(),
            counters: FxHashMap::default(),
        }
    }

    pub(crate) fn finish(self, module: &mut Module) -> Bindings {
        for &Descriptor { id, .. } in self.bindings.descriptors.iter().filter(|_| self.has_sets()) {
            self.check_opaque_struct(module, id);
        }
        self.bindings
    }

    /// A descriptor cannot be a member. A shared header may declare such a struct, which stays out if it is not used.
    fn check_opaque_struct(&self, module: &mut Module, id: GlobalId) {
        let global = &mut module.globals[id];
        if !module.types.contents(global.ty).contains(Contents::STRUCT | Contents::HANDLE) || self.report.has_errors() {
            return;
        }
        global.is_kept = false;
        if module.find_reachable(|_, operands| operands.contains(&Value::Global(id))).is_some() {
            self.report
                .error(codes::INTERFACE, module.globals[id].at, "in Vulkan, a struct cannot hold samplers or images")
                .help("declare each member as a uniform of its own");
        }
    }

    fn has_sets(&self) -> bool {
        self.gates.has(Feature::DescriptorSets)
    }

    pub(crate) fn push(&mut self, module: &Module, id: GlobalId, set: Option<u32>, binding: Option<u32>) {
        let base = self.options.binding_base(&module.types, module.globals[id].ty, self.gates.stage());
        let (names_set, set) = (set.is_some(), set.unwrap_or_else(|| self.options.default_set(self.gates.stage())));
        let binding = binding.map(|binding| binding.saturating_add(base));
        self.bindings.descriptors.push(Descriptor { id, set, names_set, binding, base });
    }

    /// Takes a set or a binding that only a later declaration has. Returns whether `id` is a descriptor.
    pub(crate) fn rebind(&mut self, id: GlobalId, layout: &LayoutList) -> bool {
        let has_sets = self.has_sets();
        let Some(own) = self.bindings.descriptors.iter_mut().find(|own| own.id == id) else { return false };
        if let Some(set) = layout.get(Slot::Set).filter(|_| has_sets && !own.names_set) {
            (own.set, own.names_set) = (set, true);
        }
        own.binding = own.binding.or(layout.get(Slot::Binding).map(|binding| binding.saturating_add(own.base)));
        true
    }

    pub(crate) fn add_uniform(&mut self, module: &mut Module, declared: Declared) -> GlobalId {
        let Declared { at, qualifiers, .. } = declared;
        let contents = module.types.contents(declared.ty);
        let class = match qualifiers.layout.flag(LayoutFlag::TileAttachment) {
            Some(_) => StorageClass::TileAttachmentQCOM,
            None if contents.contains(Contents::ATOMIC_COUNTER) => StorageClass::AtomicCounter,
            None => StorageClass::UniformConstant,
        };
        let fits = class != StorageClass::TileAttachmentQCOM
            || module.types.image_in(declared.ty).is_some()
            || declared.ty.is_error();
        self.report.ensure(fits, codes::BAD_TYPE, at, "only an image or a sampler can be a tile attachment");
        let id = declared.add_global(module, class);
        let is_gathered = contents.intersects(Contents::DATA | Contents::STRUCT | Contents::ATOMIC_COUNTER);
        if is_gathered && !contents.contains(Contents::OBJECT) && self.gates.has(Feature::GatheredUniforms) {
            self.leave_to_gathering(module, id, declared);
            self.check_uniform_layout(module, declared, contents);
            return id;
        }
        if contents.intersects(Contents::DATA | Contents::OBJECT) && !self.gates.has(Feature::LooseUniforms) {
            self.report
                .error(codes::INTERFACE, at, "in Vulkan, a uniform that is not opaque must be in a block")
                .help("put it inside `layout(binding = N) uniform Name { ... };`");
        } else if contents.contains(Contents::ATOMIC_COUNTER) {
            self.add_counter(module, id, declared);
        } else if contents.intersects(Contents::HANDLE | Contents::SPIRV)
            && (self.has_sets()
                || self.options.auto_bind
                || !contents.contains(Contents::STRUCT)
                || qualifiers.layout.get(Slot::Binding).is_some())
        {
            if module.types.image_in(declared.ty).is_some_and(|image| image.dim == Dim::Subpass) {
                self.check_subpass_input(module, id, declared);
            }
            self.add_descriptor(module, id, declared);
        }
        if !contents.intersects(Contents::HANDLE | Contents::SPIRV) {
            self.bind_plain_uniform(module, id, contents);
        }
        self.check_uniform_layout(module, declared, contents);
        id
    }

    /// The uniform will be a member of a block, where only a counter's binding and offset still mean something.
    fn leave_to_gathering(&self, module: &mut Module, id: GlobalId, declared: Declared) {
        let layout = &declared.qualifiers.layout;
        let binding = Annotation::word(Decoration::Binding, layout.get(Slot::Binding).unwrap_or(0));
        let offset = layout.get(Slot::Offset).map(|offset| Annotation::word(Decoration::Offset, offset));
        module.globals[id].annotations = std::iter::once(binding).chain(offset).collect();
    }

    fn check_uniform_layout(&self, module: &Module, declared: Declared, contents: Contents) {
        let is_subpass = module.types.image_in(declared.ty).is_some_and(|image| image.dim == Dim::Subpass);
        let is_vulkan_struct = self.has_sets() && contents.contains(Contents::STRUCT);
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
                self.report.error(codes::LAYOUT, entry.at, format!("`{}` needs {wanted}", self.report.text(entry.at)));
            }
        }
    }

    /// Plain data has no use for a set or a binding. But glslang counts a struct when it hands them out, which
    /// shifts those of the rest.
    fn bind_plain_uniform(&mut self, module: &mut Module, id: GlobalId, contents: Contents) {
        if self.options.auto_bind && contents.contains(Contents::STRUCT) {
            self.push(module, id, None, None);
        } else if self.options.auto_bind || self.options.auto_locate {
            module.globals[id].annotations.push(Annotation::word(Decoration::DescriptorSet, 0));
        }
    }

    pub(crate) fn add_descriptor(&mut self, module: &mut Module, id: GlobalId, declared: Declared) {
        // No texture will need it.
        if self.options.combine_samplers && module.types.is_sampler(module.types.innermost(declared.ty)) {
            module.globals[id].is_kept = false;
            return;
        }
        let Declared { at, qualifiers, ty, .. } = declared;
        if let Some(entry) = qualifiers.layout.entry(Slot::DescriptorStride) {
            self.report.error(codes::LAYOUT, entry.at, "`descriptor_stride` needs `descriptor_heap`");
        }
        let (set, binding) = (qualifiers.layout.entry(Slot::Set), qualifiers.layout.get(Slot::Binding));
        if let Some(set) = set.filter(|set| set.value != 0 && !self.has_sets()) {
            self.report.error(codes::NEEDS_TARGET, set.at, "OpenGL has no descriptor sets");
        }
        let is_optional = qualifiers.layout.flag(LayoutFlag::BufferReference).is_some()
            || module.types.contents(ty).contains(Contents::HANDLE)
                && !(self.has_sets() && module.types.as_generic(module.types.innermost(ty)).is_none());
        if binding.is_none()
            && !self.bindings.is_automatic
            && !is_optional
            && !self.gates.allows(Feature::UnboundDescriptors, at)
        {
            self.report
                .error(codes::MISSING_LAYOUT, at, format!("`{}` needs a binding", self.report.text(at)))
                .help("add `layout(binding = N)`, or compile with `-fauto-bind-uniforms`");
        }
        if let Some(binding) = binding.filter(|_| !self.has_sets() && module.types.image_in(ty).is_some()) {
            let end = i64::from(binding).saturating_add_unsigned(module.types.leaves(ty));
            self.limits.check(end, catalog::limit::MaxCombinedTextureImageUnits, at, "the binding");
        }
        self.push(module, id, set.map(|set| set.value), binding);
    }

    /// A push constant block or a shader record.
    pub(crate) fn add_unbound_block(&mut self, module: &Module, declared: Declared, class: catalog::spv::StorageClass) {
        let what = if class == StorageClass::PushConstant { "a push constant block" } else { "a shader record" };
        for entry in [Slot::Set, Slot::Binding].into_iter().filter_map(|slot| declared.qualifiers.layout.entry(slot)) {
            self.report.error(
                codes::LAYOUT,
                entry.at,
                format!("`{}` cannot be used on {what}", self.report.text(entry.at)),
            );
        }
        if module.types.is_array(declared.ty) {
            self.report.error(codes::INTERFACE, declared.at, format!("{what} cannot be an array"));
        }
        let is_banked = !declared.qualifiers.annotations().is_empty();
        match self.unbound.iter().find(|other| other.0 == class) {
            Some(&(_, earlier)) if !is_banked => self.report.conflict(
                codes::INTERFACE,
                declared.at,
                format!("the shader already has {what}"),
                earlier,
                "declared here",
            ),
            _ => self.unbound.push((class, declared.at)),
        }
    }

    fn add_counter(&mut self, module: &mut Module, id: GlobalId, declared: Declared) {
        let Declared { at, qualifiers, ty, .. } = declared;
        let Some(binding) = qualifiers.layout.get(Slot::Binding) else {
            self.report.error(codes::MISSING_LAYOUT, at, "an atomic counter needs a binding");
            return;
        };
        self.limits.check(i64::from(binding) + 1, catalog::limit::MaxAtomicCounterBindings, at, "the binding");
        self.report.ensure(
            !module.types.is_unsized(ty),
            codes::ARRAY_SIZE,
            at,
            "an array of atomic counters needs a size",
        );
        let size = u32::try_from(module.types.leaves(ty)).unwrap_or(u32::MAX).saturating_mul(4);
        let (next, taken) = self.counters.entry(binding).or_default();
        let start = qualifiers.layout.get(Slot::Offset).unwrap_or(*next);
        *next = start.saturating_add(size);
        let overlaps = taken.iter().any(|other| other.start < *next && start < other.end);
        taken.push(start..*next);
        self.report.ensure(!overlaps, codes::OVERLAP, at, "the counter's offset is already used");
        self.report.ensure(
            start % 4 == 0,
            codes::LAYOUT,
            at,
            "the offset of an atomic counter must be a multiple of 4",
        );
        module.globals[id].annotations.push(Annotation::word(Decoration::Offset, start));
        // Counters have binding points of their own, which take none from the other resources.
        let annotations = &mut module.globals[id].annotations;
        annotations.extend(self.options.auto_bind.then(|| Annotation::word(Decoration::DescriptorSet, 0)));
        annotations.push(Annotation::word(Decoration::Binding, binding));
    }

    fn check_subpass_input(&self, module: &mut Module, id: GlobalId, declared: Declared) {
        let Declared { at, qualifiers, .. } = declared;
        let is_fragment = self.gates.stage() == catalog::Stage::Fragment;
        self.report.ensure(
            is_fragment,
            codes::INTERFACE,
            declared.at,
            "only a fragment shader can have subpass inputs",
        );
        let has_tile_images = self.gates.allows(Feature::TileImages, at);
        self.report.ensure(
            !has_tile_images,
            codes::BAD_TYPE,
            at,
            "a shader with `GL_EXT_shader_tile_image` cannot have subpass inputs",
        );
        match qualifiers.layout.get(Slot::InputAttachmentIndex) {
            Some(index) => {
                module.globals[id].annotations.push(Annotation::word(Decoration::InputAttachmentIndex, index))
            }
            None if module.types.is_array(declared.ty) => {
                _ = self.report.error(
                    codes::MISSING_LAYOUT,
                    at,
                    "an array of subpass inputs needs `input_attachment_index`",
                )
            }
            None => _ = self.gates.require(Feature::OptionalAttachmentIndex, at),
        }
    }
}
