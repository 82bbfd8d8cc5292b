//! Interface blocks.

use catalog::{Auxiliary, Feature, LayoutFlag, Packing, Precision, Slot, Storage, codes};
use grammar::ast;
use interface::{Declared, DeclaredMember, Qualifiers, arrayed_extent, check_offsets};
use ir::{Contents, Member, Struct, StructId, Type, TypeId};
use lower::{Variable, VariableId};
use source::{List, Position, Severity, Symbol};

use super::reference::DEFAULT_REFERENCE_ALIGNMENT;
use crate::builtins::is_builtin_block;
use crate::scopes::Binding;
use crate::sites::Sites;
use crate::walk::Walk;

impl Walk<'_> {
    pub fn block(&mut self, written: ast::Block) {
        let mut qualifiers = self.qualifiers(written.qualifiers);
        let Some((storage, member_site)) = self.qualifier_rules().check_block(&mut qualifiers, written.name) else {
            return self.poison_block(written);
        };
        let reference = qualifiers.layout.flag(LayoutFlag::BufferReference).map(|_| self.reference_type(written.name));
        let mut members = self.block_members(written.members, &qualifiers, storage, member_site);
        if is_builtin_block(self.unit.word(written.name)) {
            return self.redeclare_block(written, &qualifiers, &mut members);
        }
        if self.linkage.is_some() && self.link_block(written, &qualifiers, &members) {
            return;
        }
        let packing = self.block_packing(&qualifiers, storage);
        if let Some(linkage) = &mut self.linkage {
            linkage.add_block(self.unit.symbol(written.name), written, &qualifiers, packing, &members);
        }
        let mut ty = self.block_type(written.name, &qualifiers, &mut members, reference);
        let is_type = qualifiers.layout.flag(LayoutFlag::BufferType).is_some();
        match reference {
            None if is_type => self.declare_name(written.name, Binding::Type(ty)),
            None => self.claim_block_name(written.name, storage),
            // An instance lies in another storage class than the references point to, and gets a type of its own.
            Some(id) if written.instance.is_some() => {
                let definition = self.lower.types().structs[id].clone();
                ty = self.lower.types_mut().add_struct(definition);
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
        let is_allowed = self.gates.require(Feature::HeapBlocks, at)
            && self.report.ensure(site == Sites::HEAP_MEMBER, codes::INTERFACE, at, "only a heap can hold a block");
        let Some((storage @ (Storage::Uniform | Storage::Buffer), site)) =
            self.qualifier_rules().check_block(&mut qualifiers, at).filter(|_| is_allowed)
        else {
            self.report.ensure(
                self.report.has_errors(),
                codes::INTERFACE,
                at,
                "a block inside a heap must be `uniform` or `buffer`",
            );
            return TypeId::ERROR;
        };
        let reference = qualifiers.layout.flag(LayoutFlag::BufferReference).map(|_| self.new_reference(at));
        let Some(mut members) = self.nested(at, |this| this.block_members(lines, &qualifiers, storage, site)) else {
            return TypeId::ERROR;
        };
        let ty = self.block_type(at, &qualifiers, &mut members, reference);
        reference.map_or(ty, |id| self.lower.types_mut().intern(Type::Reference(id)))
    }

    fn block_members(
        &mut self,
        lines: List<ast::Variables>,
        block: &Qualifiers,
        storage: Storage,
        site: Sites,
    ) -> Vec<DeclaredMember> {
        let mut members = self.members(lines, site);
        let (rules, row_major) = (self.qualifier_rules(), self.globals.defaults.for_storage(storage).row_major);
        members.iter_mut().for_each(|member| rules.inherit(self.lower.types(), member, block, storage, row_major));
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
        let is_push_constant = qualifiers.layout.flag(LayoutFlag::PushConstant).is_some();
        if let (Some((Packing::Std430, at)), Storage::Uniform, false) =
            (qualifiers.layout.packing(), storage, is_push_constant)
        {
            self.gates.require(Feature::UniformStd430, at);
        }
        for (index, member) in members.iter_mut().enumerate() {
            member.member.ty = self.member_type(member, storage, index + 1 == count);
        }
        if matches!(storage, Storage::In | Storage::Out) {
            self.interface.prepare_varying_members(self.lower.module_mut(), members, qualifiers, name);
        }
        let alignment = qualifiers.layout.get(Slot::ReferenceAlign).unwrap_or(DEFAULT_REFERENCE_ALIGNMENT);
        let (names_packing, is_storage) = (qualifiers.layout.packing().is_some(), storage == Storage::Buffer);
        let block = ir::Block { packing, names_packing, is_storage, is_inline: false, alignment };
        let (id, ty) = self.define_block(name, block, members, declared);
        self.record(|to| self.record_struct(to, ty, name));
        if let Some(packing) = packing {
            self.check_placement_is_allowed(qualifiers, members, packing);
            // Elsewhere, glslang silently rounds a misaligned offset up.
            let is_strict = names_packing || is_push_constant;
            check_offsets(
                self.lower.module(),
                self.report,
                id,
                packing,
                members,
                if is_strict { Severity::Error } else { Severity::Lint },
            );
        }
        ty
    }

    /// `offset` and `align` need a packing that the language defines, and must keep the members in order.
    fn check_placement_is_allowed(&mut self, block: &Qualifiers, members: &[DeclaredMember], packing: Packing) {
        let defaults = self.globals.defaults.for_storage(block.storage.unwrap_or(Storage::Uniform));
        let is_defined = (block.layout.packing().is_some() || defaults.names_packing)
            && !matches!(packing, Packing::Shared | Packing::Packed);
        let mut last_offset = 0;
        for own in std::iter::once(block).chain(members.iter().map(|member| &member.qualifiers)) {
            let Some(entry) = own.layout.entry(Slot::Offset).or(own.layout.entry(Slot::Align)) else { continue };
            if self.gates.require(Feature::MemberOffsets, entry.at) && !self.gates.has(Feature::ImpliedPacking) {
                let rule = "`offset` and `align` need a block with `std140` or `std430`";
                self.report.ensure(is_defined, codes::LAYOUT, entry.at, rule);
            }
            let offset = own.layout.get(Slot::Offset).unwrap_or(last_offset);
            let is_ordered =
                std::mem::replace(&mut last_offset, offset) <= offset || self.gates.has(Feature::UnorderedOffsets);
            self.report.ensure(is_ordered, codes::LAYOUT, entry.at, "a member cannot lie before the one above it");
        }
    }

    pub fn poison_block(&mut self, written: ast::Block) {
        let members = self.ast[written.members].iter().flat_map(|line| &self.ast[line.declarators]);
        let names: Vec<Position> = written
            .instance
            .map_or_else(|| members.map(|member| member.name).collect(), |instance| vec![instance.name]);
        names.into_iter().for_each(|name| self.scopes.declare(self.unit.symbol(name), Binding::Poisoned, name));
    }

    pub fn block_packing(&mut self, qualifiers: &Qualifiers, storage: Storage) -> Option<Packing> {
        let is_push_constant = qualifiers.layout.flag(LayoutFlag::PushConstant).is_some();
        match (qualifiers.layout.packing(), storage) {
            (Some((packing, _)), _) => Some(packing),
            _ if is_push_constant || qualifiers.auxiliary.contains(Auxiliary::PER_TASK) => Some(Packing::Std430),
            (None, Storage::Uniform | Storage::Buffer | Storage::Shared) => {
                Some(self.globals.defaults.for_storage(storage).packing)
            }
            _ => None,
        }
    }

    fn member_type(&mut self, declared: &DeclaredMember, storage: Storage, is_last: bool) -> TypeId {
        let (at, contents) = (declared.at, self.lower.contents_at(declared.member.ty, declared.at));
        let is_heap = matches!(storage, Storage::ResourceHeap | Storage::SamplerHeap);
        let descriptors = if is_heap { Contents::empty() } else { Contents::HANDLE | Contents::BLOCK };
        let is_forbidden =
            contents.intersects(descriptors | Contents::OBJECT | Contents::COOPERATIVE | Contents::SUB_BYTE);
        if is_forbidden {
            return self.fail_type(
                codes::BAD_TYPE,
                at,
                format!("a block cannot hold a `{}`", self.lower.type_name(declared.member.ty)),
            );
        }
        let is_per_view = declared.qualifiers.auxiliary.contains(Auxiliary::PER_VIEW);
        let ty = if is_per_view { declared.member.ty } else { self.inner_sized(declared.member.ty, at) };
        match storage {
            _ if !contents.contains(Contents::UNSIZED) => ty,
            Storage::Buffer | Storage::ResourceHeap | Storage::SamplerHeap if is_last => ty,
            Storage::Uniform if is_last && self.gates.allows(Feature::UnsizedUniformArrays, at) => ty,
            _ if !is_per_view && !self.gates.has(Feature::ImplicitArraySizes) => self.sized(ty, at),
            _ => self.lower.types_mut().opened(ty),
        }
    }

    pub fn define_block(
        &mut self,
        name: Position,
        block: ir::Block,
        members: &[DeclaredMember],
        declared: Option<StructId>,
    ) -> (StructId, TypeId) {
        let members: Vec<Member> = members.iter().map(|declared| declared.member.clone()).collect();
        let (definition, types) = (
            Struct { name: self.unit.symbol(name), members, block: Some(block), at: Some(name) },
            self.lower.types_mut(),
        );
        let id = declared.unwrap_or_else(|| types.structs.add(Struct { members: Vec::new(), ..definition }));
        types.structs[id] = definition;
        (id, types.intern(Type::Struct(id)))
    }

    /// Blocks of different interfaces can share a name; nothing else can share it.
    pub fn claim_block_name(&mut self, name: Position, storage: Storage) {
        let symbol = self.unit.symbol(name);
        if let Some(earlier) = self.globals.block_names.insert((symbol, std::mem::discriminant(&storage)), name) {
            self.report.conflict(
                codes::REDECLARED,
                name,
                format!("there already is a block `{}`", self.report.text(name)),
                earlier,
                "first declared here",
            );
        } else if !matches!(self.scopes.binding_here(symbol), Some(Binding::Block)) {
            self.declare_name(name, Binding::Block);
        }
    }

    fn block_instance(&mut self, written: ast::Block, ty: TypeId, qualifiers: &Qualifiers, members: &[DeclaredMember]) {
        let at = written.instance.map_or(written.name, |instance| instance.name);
        let ty = self.with_sizes(ty, written.instance.map(|instance| instance.sizes).unwrap_or_default());
        let ty = self.inner_sized(ty, at);
        let is_stage_sized = arrayed_extent(self.gates.stage(), qualifiers).is_some();
        let may_lack_size = is_stage_sized
            || self.gates.has(Feature::ImplicitArraySizes)
            || self.gates.allows(Feature::RuntimeDescriptorArrays, at);
        let ty = if may_lack_size { ty } else { self.sized(ty, written.name) };
        let name = written.instance.map_or(Symbol::EMPTY, |_| self.unit.symbol(at));
        // What is wrong with the block as a whole is reported at its name.
        let declared = Declared {
            name,
            at: written.name,
            ty: self.lower.types_mut().opened(ty),
            precision: Precision::None,
            qualifiers,
        };
        let has_initializer = written.instance.is_some_and(|instance| instance.initializer.is_some());
        self.report.ensure(!has_initializer, codes::INITIALIZER, at, "a block cannot have an initializer");
        let variable = Variable { at, ..self.block_variable(declared, written.qualifiers, members) };
        let id = self.lower.add_variable(variable);
        if let Some(linkage) = &mut self.linkage {
            linkage.set_instance(self.unit.symbol(written.name), qualifiers, id);
        }
        self.name_instance(written, id, members);
    }

    pub fn name_instance(&mut self, written: ast::Block, id: VariableId, members: &[DeclaredMember]) {
        let Some(instance) = written.instance else {
            return (0..)
                .zip(members)
                .for_each(|(index, member)| self.declare_name(member.at, Binding::Member(id, index)));
        };
        members.iter().for_each(|member| self.check_reserved(member.at));
        let taken = self.scopes.lookup_here(self.unit.symbol(instance.name));
        match taken.filter(|earlier| matches!(earlier.binding, Binding::Block)) {
            Some(earlier) => {
                let message =
                    format!("the instance cannot be named `{}`, as a block is", self.report.text(instance.name));
                let error = self.report.error(codes::REDECLARED, written.name, message);
                error.label(instance.name, "the instance").label(earlier.at, "the block");
            }
            None => self.declare_name(instance.name, Binding::Variable(id)),
        }
    }

    fn redeclare_block(&mut self, written: ast::Block, qualifiers: &Qualifiers, members: &mut [DeclaredMember]) {
        let instance = written.instance.map(|instance| instance.name);
        if let Some(ty) = self.builtins().redeclare_block(written.name, instance, qualifiers, members) {
            let sizes = written.instance.map(|instance| instance.sizes).unwrap_or_default();
            let written_type = self.with_sizes(self.lower.types().innermost(ty), sizes);
            self.builtins().adopt_type(ty, written_type, written.name);
        }
    }
}
