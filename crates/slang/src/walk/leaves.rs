//! Takes an entry point's parameters apart, into what each gets a variable of the interface.

use super::Walk;
use crate::declarations::What;
use crate::shape::{Dims, Shape};
use crate::types::{Field, Ty};
use crate::varyings::{Channel, MOST_LOCATIONS, Node, Varying, Varyings};
use catalog::codes;
use grammar::slang::ast::{Attribute, ExprId, Modifiers};
use source::{Position, Symbol};

/// What a declaration says of the varyings in it.
#[derive(Clone, Copy)]
pub struct Written<'w> {
    pub name: Symbol,
    pub at: Position,
    pub attributes: &'w [Attribute],
    pub semantics: &'w [ExprId],
    pub modifiers: Modifiers,
}

impl<'a> Walk<'a> {
    /// What is said of a whole overrides what is said of its parts, which count on from it.
    pub(super) fn leaf(&mut self, ty: Ty, written: Written, channel: Channel, outer: Option<&Varying>) -> Varying {
        let builtin = self.decls.word_in(written.attributes, "builtin").map(|name| (name.to_owned(), 0));
        let location = outer.and_then(|outer| outer.location).or(self.number_in(written.attributes, "location", 0));
        Varying {
            name: written.name,
            at: written.at,
            ty,
            channel,
            semantic: builtin
                .or(outer
                    .and_then(|outer| outer.semantic.clone())
                    .filter(|_| self.code.is_hlsl() || written.semantics.is_empty()))
                .or(self.semantic(written.semantics)),
            modifiers: written.modifiers | outer.map_or(Modifiers::empty(), |outer| outer.modifiers),
            location,
            component: self.number_in(written.attributes, "component", 0),
            blend_index: self.number_in(written.attributes, "index", 0),
        }
    }

    /// Adds the leaves of a value, and moves its location and its semantic's index past them.
    pub(super) fn flatten(&mut self, all: &mut Varyings, whole: &mut Varying) -> Node {
        let (record, inner) = (self.code.types.record(whole.ty), self.code.types.innermost(whole.ty));
        // slangc gives each column of a column-major matrix a location, and DXC each row of any matrix.
        let is_row_major = whole.modifiers.contains(Modifiers::ROW_MAJOR)
            || self.options.is_row_major && !whole.modifiers.contains(Modifiers::COLUMN_MAJOR);
        let swapped = inner.shape().filter(|_| !is_row_major && !self.code.is_hlsl()).and_then(|shape| {
            shape.dims.grid().map(|(rows, columns)| Ty::Numeric(Shape { dims: Dims::Matrix(columns, rows), ..shape }))
        });
        if let Some(swapped) = swapped.filter(|_| whole.ty == inner) {
            (whole.ty, whole.modifiers) = (swapped, whole.modifiers | Modifiers::ROW_MAJOR);
            return Node::Transposed(inner, self.flatten(all, whole).into());
        }
        let is_split =
            (swapped.is_some() || self.code.types.record(inner).is_some()) && all.len() < MOST_LOCATIONS as usize;
        let parts = is_split.then(|| self.code.part_types(whole.ty)).flatten();
        let Some(parts) = parts else {
            let is_plain = inner == Ty::Error
                || self.code.arithmetic_shape(inner).is_some() && self.code.leaf_count(whole.ty).is_some();
            self.report.ensure(
                is_plain,
                codes::INTERFACE,
                whole.at,
                "only so many numbers, and nothing else, can pass between stages",
            );
            let (node, count) = (
                all.add(Varying { ty: if is_plain { whole.ty } else { Ty::INT }, ..whole.clone() }),
                crate::varyings::location_count(&self.code, whole.ty),
            );
            whole.location = whole.location.map(|location| location.saturating_add(count));
            whole.semantic.iter_mut().for_each(|semantic| semantic.1 = semantic.1.saturating_add(count));
            return node;
        };
        let part = |(index, ty): (usize, Ty)| {
            let written = record.as_ref().and_then(|record| self.written_field(&record.fields[index]));
            let scope = whole.ty.instance().unwrap_or(self.frame.instance);
            let mut own = written.map_or(Varying { ty, ..whole.clone() }, |written| {
                self.inside(scope, |walk| walk.leaf(ty, written, whole.channel, Some(whole)))
            });
            let node = self.flatten(all, &mut own);
            whole.location = whole.location.and(own.location);
            whole.semantic =
                whole.semantic.take().map(|outer| own.semantic.filter(|own| own.0 == outer.0).unwrap_or(outer));
            node
        };
        let nodes = parts.into_iter().enumerate().map(part).collect();
        Node::Parts(whole.ty, nodes)
    }

    pub(super) fn written_field(&self, field: &Field) -> Option<Written<'a>> {
        let decl = &self.decls[field.decl.filter(|&id| !self.decls.is_library(id))?];
        let What::Variable(_, declarator) = decl.what else { return None };
        Some(Written {
            name: field.name,
            at: decl.at,
            attributes: decl.attributes,
            semantics: &declarator.semantics,
            modifiers: decl.modifiers,
        })
    }
}
