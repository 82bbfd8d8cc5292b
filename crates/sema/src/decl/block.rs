//! Interface blocks, and the layout of those that lie in memory.

use catalog::{Auxiliary, Feature, LayoutFlag, Memory, Packing, Qualifier, Slot, Storage, codes};
use grammar::ast;
use ir::layout::{Layouts, Rules};
use ir::{Contents, Member, ModuleFeatures, Struct, StructId, Type, TypeId, Value};
use preprocess::Position;
use source::{List, Severity};
use spirv::StorageClass;

use super::Declared;
use crate::checker::Checker;
use crate::qualifiers::{Flags, Qualifiers, Sites, is_for_sampling, is_for_varyings};
use crate::scopes::{Binding, Space, Variable};
use crate::types::DeclaredMember;

const DEFAULT_REFERENCE_ALIGNMENT: u32 = 16;

impl Checker<'_> {
    pub(super) fn block(&mut self, written: ast::Block) {
        let mut qualifiers = self.qualifiers(written.qualifiers);
        let Some((storage, member_site)) = self.check_block_qualifiers(&mut qualifiers, written.name) else {
            return self.poison_block(written);
        };
        let reference = qualifiers.layout.flag(LayoutFlag::BufferReference).map(|_| self.reference_type(written.name));
        let mut members = self.block_members(written.members, &qualifiers, storage, member_site);
        if self.is_builtin_block(written.name) {
            return self.redeclare_block(written, &qualifiers, &mut members);
        }
        let mut ty = self.block_type(written.name, &qualifiers, &mut members, reference);
        let is_type = qualifiers.layout.flag(LayoutFlag::BufferType).is_some();
        match reference {
            None if is_type => self.declare_name(written.name, Binding::Type(ty)),
            None => self.claim_block_name(written.name, storage),
            // An instance lies in another storage class than the references point to, and gets a type of its own.
            Some(id) if written.instance.is_some() => {
                let definition = self.types().structs[id].clone();
                ty = self.types_mut().add_struct(definition);
            }
            Some(_) => {}
        }
        if reference.is_none() && !is_type || written.instance.is_some() {
            self.block_instance(written, ty, &qualifiers, &members);
        }
    }

    /// A block without a name, as a member of a heap: a descriptor, or a reference.
    pub fn inner_block(
        &mut self,
        mut qualifiers: Qualifiers,
        lines: List<ast::Variables>,
        site: Sites,
        at: Position,
    ) -> TypeId {
        let is_allowed = self.require(Feature::HeapBlocks, at)
            && self.ensure(site == Sites::HEAP_MEMBER, codes::INTERFACE, at, "only a heap can hold a block");
        let Some((storage @ (Storage::Uniform | Storage::Buffer), site)) =
            self.check_block_qualifiers(&mut qualifiers, at).filter(|_| is_allowed)
        else {
            self.ensure(self.has_errors(), codes::INTERFACE, at, "a block inside a heap must be `uniform` or `buffer`");
            return TypeId::ERROR;
        };
        let reference = qualifiers.layout.flag(LayoutFlag::BufferReference).map(|_| self.new_reference(at));
        let Some(mut members) = self.nested(at, |this| this.block_members(lines, &qualifiers, storage, site)) else {
            return TypeId::ERROR;
        };
        let ty = self.block_type(at, &qualifiers, &mut members, reference);
        reference.map_or(ty, |id| self.types_mut().intern(Type::Reference(id)))
    }

    fn block_members(
        &mut self,
        lines: List<ast::Variables>,
        block: &Qualifiers,
        storage: Storage,
        site: Sites,
    ) -> Vec<DeclaredMember> {
        let mut members = self.members(lines, site);
        members.iter_mut().for_each(|member| self.inherit(member, block, storage));
        members
    }

    /// `declared` is the struct that references to the block already name.
    fn block_type(
        &mut self,
        name: Position,
        qualifiers: &Qualifiers,
        members: &mut [DeclaredMember],
        declared: Option<StructId>,
    ) -> TypeId {
        let (storage, count) = (qualifiers.storage.unwrap_or(Storage::Uniform), members.len());
        let packing = self.block_packing(qualifiers, storage);
        for (index, member) in members.iter_mut().enumerate() {
            member.member.ty = self.member_type(member, storage, index + 1 == count);
        }
        if matches!(storage, Storage::In | Storage::Out) {
            self.prepare_varying_members(members, qualifiers, name);
        }
        let alignment = qualifiers.layout.get(Slot::ReferenceAlign).unwrap_or(DEFAULT_REFERENCE_ALIGNMENT);
        let (names_packing, is_storage) = (qualifiers.layout.packing().is_some(), storage == Storage::Buffer);
        let block = ir::Block { packing, names_packing, is_storage, is_inline: false, alignment };
        let (id, ty) = self.define_block(name, block, members, declared);
        if let Some(packing) = packing {
            // Elsewhere, glslang silently rounds a misaligned offset up.
            let is_strict = names_packing || qualifiers.layout.flag(LayoutFlag::PushConstant).is_some();
            self.check_offsets(id, packing, members, if is_strict { Severity::Error } else { Severity::Lint });
        }
        ty
    }

    fn poison_block(&mut self, written: ast::Block) {
        let members = self.ast[written.members].iter().flat_map(|line| &self.ast[line.declarators]);
        let names: Vec<Position> = written
            .instance
            .map_or_else(|| members.map(|member| member.name).collect(), |instance| vec![instance.name]);
        names.into_iter().for_each(|name| self.scopes.declare(self.unit.symbol(name), Binding::Poisoned, name));
    }

    fn check_block_qualifiers(&mut self, qualifiers: &mut Qualifiers, name: Position) -> Option<(Storage, Sites)> {
        let is_task_memory = qualifiers.auxiliary.contains(Auxiliary::PER_TASK);
        let (site, member_site, feature) = match qualifiers.storage.filter(|_| self.scopes.is_global()) {
            Some(Storage::In | Storage::Out) if is_task_memory => (Sites::SHARED_BLOCK, Sites::MEMORY_MEMBER, None),
            Some(Storage::In) => (Sites::IN_BLOCK, Sites::IN_MEMBER, Some(Feature::IoBlocks)),
            Some(Storage::Out) => (Sites::OUT_BLOCK, Sites::OUT_MEMBER, Some(Feature::IoBlocks)),
            Some(Storage::Uniform) => (Sites::UNIFORM_BLOCK, Sites::MEMORY_MEMBER, None),
            Some(Storage::Buffer) => (Sites::BUFFER_BLOCK, Sites::MEMORY_MEMBER, None),
            Some(Storage::Shared) => (Sites::SHARED_BLOCK, Sites::MEMORY_MEMBER, Some(Feature::SharedBlocks)),
            Some(Storage::Pipeline(_)) => (Sites::PIPELINE, Sites::OTHER, None),
            Some(Storage::ResourceHeap | Storage::SamplerHeap) => (Sites::HEAP, Sites::HEAP_MEMBER, None),
            _ => {
                self.error(
                    codes::INTERFACE,
                    name,
                    "a block must be global, and `uniform`, `buffer`, `in`, `out` or `shared`",
                );
                return None;
            }
        };
        if let Some(feature) = feature.filter(|_| !self.is_builtin_block(name)) {
            self.require(feature, name);
        }
        self.check_layout_site(qualifiers, site);
        let is_varying = matches!(qualifiers.storage, Some(Storage::In | Storage::Out));
        self.ignore_foreign_qualifiers(qualifiers);
        self.ignore(qualifiers, "this block", |qualifier| match qualifier {
            Qualifier::Precision(_) | Qualifier::NonUniform => true,
            Qualifier::Memory(_) => is_varying,
            Qualifier::Auxiliary(flag) => !is_varying && flag.intersects(Auxiliary::PATCH | Auxiliary::PER_PRIMITIVE),
            _ => false,
        });
        self.forbid(qualifiers, "this block", |qualifier| match qualifier {
            Qualifier::Auxiliary(flag) => !is_varying || flag.intersects(Auxiliary::CENTROID | Auxiliary::SAMPLE),
            Qualifier::Storage(storage) => storage == Storage::Const,
            qualifier => !matches!(qualifier, Qualifier::Precise | Qualifier::Memory(_)),
        });
        Some((qualifiers.storage?, member_site))
    }

    /// Checks a member's qualifiers, and gives it those of its block.
    fn inherit(&mut self, declared: &mut DeclaredMember, block: &Qualifiers, storage: Storage) {
        let is_varying = matches!(storage, Storage::In | Storage::Out);
        let holds_references = self.types().contents(declared.member.ty).contains(Contents::REFERENCE);
        self.ignore_foreign_qualifiers(&mut declared.qualifiers);
        self.ignore(&mut declared.qualifiers, "a member of this block", |qualifier| match qualifier {
            Qualifier::Memory(_) => is_varying && !holds_references,
            Qualifier::Auxiliary(Auxiliary::PER_PRIMITIVE) => !is_varying,
            qualifier => storage == Storage::Shared && is_for_sampling(qualifier),
        });
        declared.member.memory = declared.qualifiers.memory;
        self.forbid(&declared.qualifiers, "a member of this block", |qualifier| match qualifier {
            Qualifier::Storage(own) => own != storage,
            Qualifier::Precision(_) | Qualifier::Precise | Qualifier::Memory(_) => false,
            qualifier => !is_varying || !is_for_varyings(qualifier),
        });
        let (own, member) = (&mut declared.qualifiers, &mut declared.member);
        own.auxiliary |= block.auxiliary - Auxiliary::PER_VERTEX;
        own.storage = Some(storage);
        member.memory |= block.memory;
        member.is_precise |= block.has(Flags::PRECISE);
        member.annotations = own.annotations();
        own.auxiliary |= block.auxiliary;
        (member.offset, member.align) =
            (own.layout.get(Slot::Offset), own.layout.get(Slot::Align).or(block.layout.get(Slot::Align)));
        let default_order = self.interface.defaults.for_storage(storage).row_major;
        member.row_major = own.layout.row_major().or(block.layout.row_major()).unwrap_or(default_order);
    }

    fn block_packing(&mut self, qualifiers: &Qualifiers, storage: Storage) -> Option<Packing> {
        let is_push_constant = qualifiers.layout.flag(LayoutFlag::PushConstant).is_some();
        match (qualifiers.layout.packing(), storage) {
            (Some((Packing::Std430, at)), Storage::Uniform) if !is_push_constant => {
                self.require(Feature::UniformStd430, at);
                Some(Packing::Std430)
            }
            (Some((packing, _)), _) => Some(packing),
            _ if is_push_constant || qualifiers.auxiliary.contains(Auxiliary::PER_TASK) => Some(Packing::Std430),
            (None, Storage::Uniform | Storage::Buffer | Storage::Shared) => {
                Some(self.interface.defaults.for_storage(storage).packing)
            }
            _ => None,
        }
    }

    fn member_type(&mut self, declared: &DeclaredMember, storage: Storage, is_last: bool) -> TypeId {
        let (at, contents) = (declared.at, self.types().contents(declared.member.ty));
        let is_heap = matches!(storage, Storage::ResourceHeap | Storage::SamplerHeap);
        let descriptors = if is_heap { Contents::empty() } else { Contents::HANDLE | Contents::BLOCK };
        let is_forbidden =
            contents.intersects(descriptors | Contents::OBJECT | Contents::COOPERATIVE | Contents::SUB_BYTE);
        if is_forbidden {
            return self.fail_type(
                codes::BAD_TYPE,
                at,
                format!("a block cannot hold a `{}`", self.type_name(declared.member.ty)),
            );
        }
        let is_per_view = declared.qualifiers.auxiliary.contains(Auxiliary::PER_VIEW);
        let ty = if is_per_view { declared.member.ty } else { self.inner_sized(declared.member.ty, at) };
        match storage {
            _ if !contents.contains(Contents::UNSIZED) => ty,
            Storage::Buffer | Storage::ResourceHeap | Storage::SamplerHeap if is_last => ty,
            Storage::Uniform if is_last && self.allows(Feature::UnsizedUniformArrays, at) => ty,
            _ if self.is_es() && !is_per_view => self.sized(ty, at),
            _ => self.opened(ty),
        }
    }

    /// The reference type of this name, which is declared now if it has not been.
    pub(super) fn reference_type(&mut self, name: Position) -> StructId {
        let symbol = self.unit.symbol(name);
        if let Some(Binding::Type(ty)) = self.scopes.lookup_here(symbol).map(|entry| entry.binding)
            && let Type::Reference(id) = self.types().get(ty)
            && self.types().structs[id].block.is_none()
        {
            return id;
        }
        let id = self.new_reference(name);
        let ty = self.types_mut().intern(Type::Reference(id));
        self.declare_name(name, Binding::Type(ty));
        id
    }

    fn new_reference(&mut self, name: Position) -> StructId {
        self.ir.module.features |= ModuleFeatures::STORAGE_BUFFER_CLASS;
        self.ir.module.require(spirv::Capability::PhysicalStorageBufferAddresses, Some(name));
        let declared = Struct::new(self.unit.symbol(name), Vec::new());
        self.types_mut().structs.add(declared)
    }

    /// A stage may hold a reference to a block that only another stage defines. It then points to nothing.
    pub fn define_empty_block(&mut self, name: Position, declared: StructId) {
        let (packing, alignment) = (Some(Packing::Std430), DEFAULT_REFERENCE_ALIGNMENT);
        let block = ir::Block { packing, names_packing: false, is_storage: true, is_inline: false, alignment };
        self.lint(codes::NONSTANDARD, name, format!("the buffer reference `{}` is never defined", self.text(name)));
        self.define_block(name, block, &[], Some(declared));
    }

    fn define_block(
        &mut self,
        name: Position,
        block: ir::Block,
        members: &[DeclaredMember],
        declared: Option<StructId>,
    ) -> (StructId, TypeId) {
        let members: Vec<Member> = members.iter().map(|declared| declared.member.clone()).collect();
        let (definition, types) =
            (Struct { name: self.unit.symbol(name), members, block: Some(block), at: Some(name) }, self.types_mut());
        let id = declared.unwrap_or_else(|| types.structs.add(Struct { members: Vec::new(), ..definition }));
        types.structs[id] = definition;
        (id, types.intern(Type::Struct(id)))
    }

    fn check_offsets(&mut self, id: StructId, packing: Packing, members: &[DeclaredMember], misaligned: Severity) {
        if members.iter().all(|declared| declared.member.offset.is_none()) {
            return;
        }
        let (mut layouts, rules) = (Layouts::default(), Rules { packing, row_major: false });
        let offsets = layouts.of_struct(&self.ir.module, id, rules);
        let mut ranges = Vec::new();
        for (index, declared) in members.iter().enumerate() {
            let (module, ty) = (&self.ir.module, declared.member.ty);
            let extent = layouts.member_extent(module, id, index, rules);
            ranges.push((offsets.offsets[index], offsets.offsets[index].saturating_add(extent.size), declared.at));
            if let Some(entry) = declared
                .qualifiers
                .layout
                .entry(Slot::Offset)
                .filter(|entry| u64::from(entry.value) % extent.alignment != 0)
            {
                let message =
                    format!("the offset of a `{}` must be a multiple of {}", self.type_name(ty), extent.alignment);
                self.report(misaligned, codes::LAYOUT, entry.at.into(), message);
            }
        }
        ranges.sort_unstable();
        for pair in ranges.windows(2).filter(|pair| pair[1].0 < pair[0].1) {
            let (earlier, later) = (pair[0].2.min(pair[1].2), pair[0].2.max(pair[1].2));
            let message = format!("`{}` overlaps `{}` at offset {}", self.text(later), self.text(earlier), pair[1].0);
            self.conflict(codes::OVERLAP, later, message, earlier, "the other member");
        }
    }

    /// Blocks of different interfaces can share a name; nothing else can share it.
    fn claim_block_name(&mut self, name: Position, storage: Storage) {
        let symbol = self.unit.symbol(name);
        if let Some(earlier) = self.interface.block_names.insert((symbol, std::mem::discriminant(&storage)), name) {
            self.conflict(
                codes::REDECLARED,
                name,
                format!("there already is a block `{}`", self.text(name)),
                earlier,
                "first declared here",
            );
        } else if !matches!(self.scopes.lookup_here(symbol).map(|entry| entry.binding), Some(Binding::Block)) {
            self.declare_name(name, Binding::Block);
        }
    }

    fn block_instance(&mut self, written: ast::Block, ty: TypeId, qualifiers: &Qualifiers, members: &[DeclaredMember]) {
        let at = written.instance.map_or(written.name, |instance| instance.name);
        let ty = self.with_sizes(ty, written.instance.map(|instance| instance.sizes).unwrap_or_default());
        let ty = self.inner_sized(ty, at);
        let is_stage_sized = self.arrayed_extent(qualifiers).is_some();
        let ty = if self.is_es() && !is_stage_sized && !self.allows(Feature::RuntimeDescriptorArrays, at) {
            self.sized(ty, written.name)
        } else {
            ty
        };
        let declared = Declared { at, ty: self.opened(ty), precision: Default::default(), qualifiers };
        let has_initializer = written.instance.is_some_and(|instance| instance.initializer.is_some());
        self.ensure(!has_initializer, codes::INITIALIZER, at, "a block cannot have an initializer");
        // What is wrong with the block as a whole is reported at its name.
        let variable = Variable { at, ..self.block_variable(Declared { at: written.name, ..declared }, members) };
        if let Value::Global(id) = variable.value
            && variable.traits.contains(crate::expr::Traits::PLACE)
        {
            self.ir.module.globals[id].name = written.instance.map_or(source::Symbol::EMPTY, |_| self.unit.symbol(at));
        }
        if written.instance.is_some() {
            members.iter().for_each(|member| self.check_reserved(member.at));
            self.declare_variable(variable);
            return;
        }
        let id = self.scopes.variables.add(variable);
        (0..).zip(members).for_each(|(index, member)| self.declare_name(member.at, Binding::Member(id, index)));
    }

    fn block_variable(&mut self, declared: Declared, members: &[DeclaredMember]) -> Variable {
        let (class, space): (catalog::spv::StorageClass, _) = match declared.qualifiers.storage {
            Some(Storage::In | Storage::Out) => return self.varying(declared, members),
            Some(Storage::Shared) => return self.shared_variable(declared, None),
            Some(Storage::ResourceHeap | Storage::SamplerHeap) => return self.heap_block(declared),
            _ if declared.qualifiers.layout.flag(LayoutFlag::DescriptorHeap).is_some() => {
                return self.heap_array(declared);
            }
            Some(Storage::Pipeline(class)) => return self.pipeline_variable(declared, class),
            _ if declared.qualifiers.layout.flag(LayoutFlag::PushConstant).is_some() => {
                (StorageClass::PushConstant.into(), Space::Uniform)
            }
            _ if declared.qualifiers.layout.flag(LayoutFlag::ShaderRecord).is_some() => {
                let class = StorageClass::ShaderRecordBufferKHR.into();
                (class, Space::Pipeline(class))
            }
            Some(Storage::Buffer) => (StorageClass::StorageBuffer.into(), Space::Buffer),
            _ => (StorageClass::Uniform.into(), Space::Uniform),
        };
        let id = self.new_global(declared, class);
        if class == StorageClass::Uniform || class == StorageClass::StorageBuffer {
            self.add_descriptor(id, declared);
        } else {
            self.check_unbound_block(declared, class);
        }
        Variable { memory: Memory::empty(), ..self.new_variable(declared, Value::Global(id), space) }
    }
}
