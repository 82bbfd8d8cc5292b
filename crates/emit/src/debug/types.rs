//! Types, as the shader wrote them. Their layout is on SPIR-V's own types.

use catalog::{Numeric, Scalar, ScalarKind};
use ir::{Text, Type, TypeId};
use spirv::NonsemanticShaderDebuginfo100Op as Info;

use super::Debugger;
use crate::declare::Declarations;

/// `FlagIsPublic`
pub const PUBLIC: u32 = 3;
/// The tag of a `DebugTypeComposite`.
const STRUCTURE: u32 = 1;

fn encoding(scalar: Scalar) -> u32 {
    match scalar.kind() {
        ScalarKind::Bool => 2,
        ScalarKind::Float => 3,
        ScalarKind::Int => 4,
        ScalarKind::Uint => 6,
    }
}

impl Debugger<'_> {
    /// A type without a definition is said to be at the token `at` of what first needs it.
    pub(super) fn ty(&mut self, out: &mut Declarations, ty: TypeId, at: u32) -> u32 {
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let id = match out.module.types.get(ty) {
            Type::Void => out.ty(ty),
            Type::Numeric(numeric) if numeric.is_scalar() => self.basic(out, ty, numeric.scalar),
            Type::Numeric(numeric) => self.vector_or_matrix(out, numeric, at),
            // Only its address, because this set has no way to describe a cycle.
            Type::Reference(_) => self.basic(out, ty, Scalar::U64),
            Type::Array(..) => self.array(out, ty, at),
            _ => self.composite(out, ty, at),
        };
        self.types.insert(ty, id);
        id
    }

    fn type_name(&mut self, out: &mut Declarations, ty: TypeId) -> u32 {
        self.string(out, Text { module: out.module, names: out.names }.ty(ty).as_bytes())
    }

    fn basic(&mut self, out: &mut Declarations, ty: TypeId, scalar: Scalar) -> u32 {
        let [size, encoding, flags] = [scalar.bits(), encoding(scalar), 0].map(|word| out.uint(word));
        let name = self.type_name(out, ty);
        self.declare(out, Info::DebugTypeBasic, &[name, size, encoding, flags])
    }

    fn vector_or_matrix(&mut self, out: &mut Declarations, numeric: Numeric, at: u32) -> u32 {
        let part = self.ty(out, out.module.types.part(TypeId::of(numeric), 0), at);
        if numeric.is_vector() {
            let count = out.uint(numeric.rows.into());
            return self.declare(out, Info::DebugTypeVector, &[part, count]);
        }
        let is_column_major = out.numeric_constant(Numeric::vector(Scalar::Bool, 1), &[1]);
        let count = out.uint(numeric.columns.into());
        self.declare(out, Info::DebugTypeMatrix, &[part, count, is_column_major])
    }

    fn array(&mut self, out: &mut Declarations, mut ty: TypeId, at: u32) -> u32 {
        let module = out.module;
        let mut operands = vec![self.ty(out, module.types.innermost(ty), at)];
        while let Type::Array(element, length) = module.types.get(ty) {
            operands.push(out.uint(module.default_length(length).unwrap_or(0)));
            ty = element;
        }
        self.declare_shared(out, Info::DebugTypeArray, &operands)
    }

    /// A struct, or an opaque type as a struct with neither members nor a size.
    fn composite(&mut self, out: &mut Declarations, ty: TypeId, at: u32) -> u32 {
        let (definition, name) = (out.module.types.as_struct(ty), self.type_name(out, ty));
        let at = definition.and_then(|definition| definition.at).unwrap_or(at);
        let [source, line, column] = self.place_operands(out, at);
        let [tag, unknown, flags] = [STRUCTURE, 0, PUBLIC].map(|word| out.uint(word));
        let size = if definition.is_some() { unknown } else { self.declare_shared(out, Info::DebugInfoNone, &[]) };
        let mut operands = vec![name, tag, source, line, column, self.unit, name, size, flags];
        for member in definition.iter().flat_map(|definition| &definition.members) {
            let at = member.at.unwrap_or(at);
            let (name, ty) = (self.name(out, member.name), self.ty(out, member.ty, at));
            let [source, line, column] = self.place_operands(out, at);
            operands.push(self.declare(
                out,
                Info::DebugTypeMember,
                &[name, ty, source, line, column, unknown, unknown, flags],
            ));
        }
        self.declare(out, Info::DebugTypeComposite, &operands)
    }
}
