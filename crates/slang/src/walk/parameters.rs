//! What the host gives a shader: resources, constant buffers, push constants and specialization constants.

use catalog::{Memory, Packing, codes};
use grammar::slang::ast::{AggregateKind, Attribute, ExprId, Modifiers};
use ir::{Global, GlobalId, TypeId};
use source::{Position, Symbol};
use spirv::StorageClass;

use super::attributes::resource_traits;
use super::globals::{Stored, Uniform};
use super::{Member, Walk};
use crate::RegisterClass;
use crate::bindings::{Request, Traits};
use crate::declarations::{DeclId, What};
use crate::types::{Field, Resource, Ty};

/// Variables that share a block, each with the number of its first resource.
pub type Fields = Vec<(Field, u32)>;

impl Walk<'_> {
    /// A global is one unless it is `static`, shared, or a constant of the shader's own.
    pub(super) fn is_parameter(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        let What::Variable(_, declarator) = decl.what else { return false };
        let is_constant =
            decl.modifiers.contains(Modifiers::CONST) && declarator.value.is_some() && !self.code.is_hlsl();
        matches!(self.decls[decl.parent].what, What::Namespace)
            && !decl.modifiers.intersects(Modifiers::STATIC | Modifiers::GROUPSHARED)
            && !is_constant
            && !self.decls.is_library(id)
            && !self.is_specialization_constant(id)
    }

    pub(super) fn declare_parameters(&mut self) {
        let request = Request { binding: self.options.globals_binding, ..Request::default() };
        // The loose uniforms come first in Slang, and in HLSL where the first of them stands.
        let (mut loose, mut run) = (Fields::new(), (!self.code.is_hlsl()).then(|| self.bindings.begin(request)));
        for id in self.decls.top_level() {
            if self.decls[id].is_buffer() {
                self.declare_buffer(id);
            } else if self.is_parameter(id) {
                loose.extend(self.declare_variable(id));
                let has_data = loose.last().is_some_and(|last| self.code.stored(last.0.ty).is_some());
                run = run.or_else(|| has_data.then(|| self.bindings.begin(request)));
            } else if self.is_specialization_constant(id) && matches!(self.decls[id].what, What::Variable(..)) {
                let member = self.static_member(id);
                self.global(member, self.decls[id].at);
            }
        }
        // What names no register comes after all that do.
        loose.sort_by_key(|own| own.0.offset.unwrap_or(u32::MAX));
        let block =
            self.declare_fields(self.code.symbol("$Globals"), &loose, StorageClass::Uniform, self.packing(true));
        block.zip(run).inspect(|&(id, run)| self.bindings.add_block(run, id, RegisterClass::ConstantBuffer));
    }

    pub(super) fn static_member(&mut self, decl: DeclId) -> Member {
        Member { decl, parent: self.static_scope(self.decls[decl].parent), distance: 0 }
    }

    /// The class of what has no descriptor.
    fn direct_class(&self, id: DeclId) -> Option<StorageClass> {
        let record = ["shader_record_ext", "shader_record_nv", "shader_record", "shaderrecordext", "shaderrecordnv"];
        let rows =
            [(&["push_constant"][..], StorageClass::PushConstant), (&record[..], StorageClass::ShaderRecordBufferKHR)];
        rows.into_iter().find(|row| row.0.iter().any(|name| self.decls.attribute(id, name).is_some())).map(|row| row.1)
    }

    /// Returns it unless it has a block of its own.
    fn declare_variable(&mut self, id: DeclId) -> Option<(Field, u32)> {
        let member = self.static_member(id);
        let (field, decl) = (self.field(member)?, &self.decls[id]);
        let What::Variable(_, declarator) = decl.what else { return None };
        if decl.modifiers.intersects(Modifiers::IN | Modifiers::OUT) {
            self.code.unsupported(decl.at, "inputs and outputs that are no parameters of the entry point");
        }
        if declarator.value.is_some() {
            self.report
                .warn(codes::INITIALIZER, decl.at, "a uniform gets its value from the host")
                .help("`static const` makes a constant");
        }
        let Some(class) = self.direct_class(id) else {
            return Some((field, self.resources_of(id, &field)));
        };
        let (ty, rules) = match (self.code.types.resource(field.ty), field.ty.instance()) {
            (Some(Resource::Contents(contents, ..)), Some(own)) => {
                (contents, self.rules(self.code.types.items(self.code.types[own].arguments).get(1).copied(), false))
            }
            _ => (field.ty, crate::types::Rules { packing: self.packing(false), is_row_major: field.is_row_major }),
        };
        let first = self.resources_of(id, &Field { ty, ..field });
        let block = self.code.contents_type(ty, rules, false);
        let data = block.map(|block| (self.add_block(field.name, decl.at, block, class), None));
        self.globals.set(member, Stored::Uniform(Uniform { ty, first, data }));
        None
    }

    fn resources_of(&mut self, id: DeclId, field: &Field) -> u32 {
        let (decl, scope) = (&self.decls[id], self.static_scope(id));
        let semantics = if let What::Variable(_, declarator) = decl.what { &declarator.semantics[..] } else { &[] };
        self.inside(scope, |walk| walk.declare_resources(field, decl.attributes, semantics, decl.at))
    }

    /// Returns the number of the first.
    pub(super) fn declare_resources(
        &mut self,
        field: &Field,
        attributes: &[Attribute],
        semantics: &[ExprId],
        at: Position,
    ) -> u32 {
        if self.code.types.slots(field.ty) == 0 {
            return 0;
        }
        if let Some(name) =
            self.decls.word_in(attributes, "image_format").filter(|name| crate::formats::named(name).is_none())
        {
            self.report.error(codes::ATTRIBUTE, at, format!("there is no image format `{name}`"));
        }
        let (request, attachment) =
            (self.request(attributes, semantics), self.number_in(attributes, "input_attachment_index", 0));
        let traits =
            resource_traits(self.decls, attributes, field, Traits { attachment, ..Self::plain_traits(field.name, at) });
        self.add_resources(request, field.ty, traits)
    }

    pub(super) fn plain_traits(name: Symbol, at: Position) -> Traits {
        Traits { name, at, memory: Memory::empty(), format: None, attachment: None }
    }

    pub(super) fn add_resources(&mut self, request: Request, ty: Ty, traits: Traits) -> u32 {
        let (run, decls) = (self.bindings.begin(request), self.decls);
        let of_field = |outer, field: &Field| {
            field.decl.map_or(outer, |id| resource_traits(decls, decls[id].attributes, field, outer))
        };
        self.bindings.add_resources(&mut self.code, run, ty, traits, &of_field)
    }

    fn declare_buffer(&mut self, id: DeclId) {
        let (decl, direct) = (&self.decls[id], self.direct_class(id));
        let scope = self.static_scope(decl.parent);
        let (request, is_storage) = (
            self.inside(scope, |walk| walk.request(decl.attributes, decl.bases())),
            decl.is(AggregateKind::TextureBuffer),
        );
        let (run, mut fields) = (self.bindings.begin(request), Fields::new());
        for &own in &decl.members {
            if self.is_parameter(own) {
                let member = self.static_member(own);
                let field = self.field(member);
                fields.extend(field.map(|field| (field, self.resources_of(own, &field))));
            }
        }
        let class = direct.unwrap_or(if is_storage { StorageClass::StorageBuffer } else { StorageClass::Uniform });
        let block = self.declare_fields(
            self.unit.symbol(decl.at),
            &fields,
            class,
            self.packing(class == StorageClass::Uniform),
        );
        let register = if is_storage { RegisterClass::Texture } else { RegisterClass::ConstantBuffer };
        block.filter(|_| direct.is_none()).inspect(|&block| self.bindings.add_block(run, block, register));
    }

    fn declare_fields(
        &mut self,
        name: Symbol,
        fields: &Fields,
        class: StorageClass,
        packing: Packing,
    ) -> Option<GlobalId> {
        let at = fields.iter().find_map(|own| own.0.decl).map_or(0, |decl| self.decls[decl].at);
        let (block, uniforms) = self.block_of(name, at, fields, class, packing);
        for (decl, uniform) in fields.iter().zip(uniforms).filter_map(|(own, uniform)| Some((own.0.decl?, uniform))) {
            let member = self.static_member(decl);
            self.globals.set(member, Stored::Uniform(uniform));
        }
        block
    }

    /// The block, unless the fields are nothing but resources, and the way to each field.
    pub(super) fn block_of(
        &mut self,
        name: Symbol,
        at: Position,
        fields: &Fields,
        class: StorageClass,
        packing: Packing,
    ) -> (Option<GlobalId>, Vec<Uniform>) {
        let (mut members, mut positions) = (Vec::new(), Vec::new());
        for (field, _) in fields {
            let stored = self.code.stored(field.ty).filter(|ty| !ty.is_error());
            let is_sized =
                stored.is_none_or(|ty| !self.code.lower.types().contents(ty).contains(ir::Contents::UNSIZED));
            let at = field.decl.map_or(at, |decl| self.decls[decl].at);
            self.report.ensure(is_sized, codes::ARRAY_SIZE, at, "a uniform needs a size for each array in it");
            positions.push(stored.map(|_| members.len() as u32));
            members.extend(stored.map(|ty| self.code.field_member(field, ty)));
        }
        let block = (!members.is_empty()).then(|| {
            let ty = self.code.new_block(name, members, packing, class == StorageClass::StorageBuffer);
            self.add_block(name, at, ty, class)
        });
        let uniform = |(&(Field { ty, .. }, first), member): (_, Option<u32>)| Uniform {
            ty,
            first,
            data: block.zip(member.map(Some)),
        };
        (block, fields.iter().zip(positions).map(uniform).collect())
    }

    fn add_block(&mut self, name: Symbol, at: Position, ty: TypeId, class: StorageClass) -> GlobalId {
        self.code.lower.module_mut().globals.add(Global { at, is_kept: false, ..Global::new(name, ty, class) })
    }
}
