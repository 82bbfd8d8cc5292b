//! The types of resources, and how buffers and the matrices in them are laid out.

use super::{Member, Walk};
use crate::declarations::{What, Written};
use crate::shape::Shape;
use crate::types::{Container, Counter, InstanceId, Repr, Resource, Rules, Ty};
use catalog::{Meaning as Keyword, OpaqueKind, Packing, Scalar, Shape as Builtin, Word, codes};
use grammar::slang::ast::{ExprId, Modifiers};
use ir::TypeId;
use source::Position;

const ORDERS: Modifiers = Modifiers::ROW_MAJOR.union(Modifiers::COLUMN_MAJOR);

impl Walk<'_> {
    /// Adds the modifiers of the aliases that a type names. The nearest order of matrices counts.
    pub(super) fn with_aliases(&mut self, mut modifiers: Modifiers, written: Written) -> Modifiers {
        const LONGEST_CHAIN: usize = 16;
        let mut next = Some(written);
        for _ in 0..LONGEST_CHAIN {
            let Some(Written::Expr(ty)) = next else { break };
            let alias =
                self.head(ty).map(|found| &self.decls[found.decl]).filter(|own| matches!(own.what, What::Alias(..)));
            let more = self.decls.modifiers_in(ty) | alias.map_or(Modifiers::empty(), |alias| alias.modifiers);
            modifiers |= if modifiers.intersects(ORDERS) { more - ORDERS } else { more };
            next = alias.and_then(|alias| if let What::Alias(target, _) = alias.what { Some(target) } else { None });
        }
        modifiers
    }

    /// The declaration decides, or else an alias that it names, a pragma before it, or the options.
    pub(super) fn is_row_major(&mut self, modifiers: Modifiers, written: Written, at: Position) -> bool {
        let modifiers = self.with_aliases(modifiers, written);
        let pragma = self.unit.matrix_orders.iter().rfind(|order| order.0 <= at).map(|order| order.1);
        if modifiers.intersects(ORDERS) {
            modifiers.contains(Modifiers::ROW_MAJOR)
        } else {
            pragma.unwrap_or(self.options.is_row_major)
        }
    }

    pub(super) fn packing(&self, is_constant: bool) -> Packing {
        self.options.layout.packing(self.code.is_hlsl(), is_constant)
    }

    /// `layout` is a buffer's second argument.
    pub(super) fn rules(&self, layout: Option<Ty>, is_constant: bool) -> Rules {
        let wrapper = layout
            .and_then(Ty::instance)
            .map(|id| self.code.types[id])
            .filter(|own| own.arguments != crate::types::NO_TYPES);
        let packing = wrapper
            .map(|own| self.code.types.first(own.arguments))
            .or(layout)
            .and_then(|layout| self.named_packing(layout));
        Rules {
            packing: packing.unwrap_or(self.packing(is_constant)),
            is_row_major: self.options.is_row_major != wrapper.is_some(),
        }
    }

    /// A matrix has no order of its own, so one that is written for the contents of a buffer goes into its layout.
    pub(super) fn note_matrix_order(&mut self, buffer: Member, contents: ExprId, arguments: &mut Vec<Ty>) {
        let range = self.range(contents);
        let is_matrix =
            self.code.types.innermost(arguments[0]).shape().is_some_and(|shape| shape.dims.grid().is_some());
        let is_buffer = is_matrix && self.decls.attribute(buffer.decl, "__descriptor").is_some();
        if is_buffer
            && self.is_row_major(Modifiers::empty(), Written::Expr(contents), range.first) != self.options.is_row_major
        {
            let layout = arguments.get(1).copied().unwrap_or(Ty::Void);
            arguments.splice(1.., [self.library_type("__Transposed", &[layout], range)]);
        }
    }

    pub(super) fn named_packing(&self, layout: Ty) -> Option<Packing> {
        let names = [("std140", Packing::Std140), ("std430", Packing::Std430), ("scalar", Packing::Scalar)];
        let word = self.decls.attribute_word(self.code.types[layout.instance()?].decl, "__layout")?;
        names.iter().find(|row| row.0 == word).map(|row| row.1)
    }

    /// `word` is a kind of buffer, or a type of the catalog.
    pub(super) fn resource(&mut self, id: InstanceId, word: &str, at: Position) -> Option<Repr> {
        let arguments = self.code.types.items(self.code.types[id].arguments);
        let (first, layout) = (arguments.first().copied().unwrap_or(Ty::UINT), arguments.get(1).copied());
        let container = [
            ("constants", Container::Constants),
            ("storage", Container::Storage),
            ("parameters", Container::Parameters),
        ];
        if let Some(&(_, container)) = container.iter().find(|row| row.0 == word) {
            let packing = self.rules(layout, container != Container::Storage);
            let contents = self.held(first, at);
            if self.lacks_a_size(contents) {
                self.report.error(codes::ARRAY_SIZE, at, "a uniform needs a size for each array in it");
            }
            return Some(Repr::Resource(Resource::Contents(contents, container, packing)));
        }
        let buffers = [
            ("elements", false, None),
            ("bytes", true, None),
            ("rw_elements", true, Some(Counter::OnDemand)),
            ("queue", true, Some(Counter::Always)),
        ];
        if let Some(&(_, is_writable, counter)) = buffers.iter().find(|row| row.0 == word) {
            self.incomplete.waiting.push(first);
            let (element, packing) = (self.value_type(first, at), self.rules(layout, false));
            return Some(Repr::Resource(Resource::Elements { element, is_writable, counter, packing }));
        }
        let ty = Word::find(word.as_bytes())?
            .keywords()
            .iter()
            .find_map(|row| if let Keyword::Type(ty) = row.meaning { Some(ty) } else { None })?;
        Some(match ty.shape() {
            Builtin::Image(image) => {
                let texel = self.texel(first, at);
                let sampled = if texel.scalar == Scalar::Bool { Scalar::U32 } else { texel.scalar.widened() };
                Repr::Resource(Resource::Image(catalog::Image { sampled, ..image }, texel))
            }
            Builtin::Opaque(opaque) if opaque.row().kind == OpaqueKind::Object => Repr::Object(TypeId::builtin(ty)),
            _ => Repr::Resource(Resource::Opaque(TypeId::builtin(ty))),
        })
    }

    fn texel(&mut self, ty: Ty, at: Position) -> Shape {
        let shape = ty.shape().filter(|shape| shape.dims.grid().is_none() && shape.scalar != Scalar::F64);
        if shape.is_none() && ty != Ty::Error {
            self.report.error(
                codes::BAD_TYPE,
                at,
                format!("a texel is a scalar or a vector, and cannot be `{}`", self.code.name(ty)),
            );
        }
        shape.unwrap_or(Shape::vector(Scalar::F32, 4))
    }
}
