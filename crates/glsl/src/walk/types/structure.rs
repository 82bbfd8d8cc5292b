//! Struct definitions.

use catalog::{Feature, Qualifier, Slot, codes};
use grammar::ast::{ExprKind, Variables};
use interface::{DeclaredMember, Flags, Qualifiers};
use ir::{Member, Struct, TypeId};
use preprocess::limits;
use rustc_hash::FxHashMap;
use source::{List, Position, Symbol};

use crate::images::formatted;
use crate::scopes::Binding;
use crate::sites::Sites;
use crate::walk::Walk;

/// This many members are quicker to search than to index.
const MOST_SEARCHED: usize = 32;

fn declared_member(plain: Member, at: Position, qualifiers: &Qualifiers) -> DeclaredMember {
    let member = Member {
        is_precise: qualifiers.has(Flags::PRECISE),
        memory: qualifiers.memory,
        offset: qualifiers.layout.get(Slot::Offset),
        row_major: qualifiers.layout.row_major().unwrap_or(false),
        descriptor_size: qualifiers.layout.get(Slot::DescriptorSize),
        at: Some(at),
        ..plain
    };
    DeclaredMember { member, at, qualifiers: qualifiers.clone() }
}

impl Walk<'_> {
    pub fn struct_type(&mut self, at: Position, name: Option<Position>, members: List<Variables>) -> TypeId {
        let (mut finished, is_for_heaps) =
            (Vec::with_capacity(members.len()), self.gates.allows(Feature::HeapBlocks, at));
        for DeclaredMember { member, at, qualifiers } in
            &mut self.members(members, if is_for_heaps { Sites::HEAP_MEMBER } else { Sites::OTHER })
        {
            let is_wrong = |q| {
                !(matches!(q, Qualifier::Precision(_) | Qualifier::Precise)
                    || is_for_heaps && matches!(q, Qualifier::Memory(_)))
            };
            qualifiers.forbid(self.report, "a member of a struct", is_wrong);
            finished.push(Member { ty: self.sized(member.ty, *at), annotations: Default::default(), ..*member });
        }
        let symbol = name.map_or(Symbol::EMPTY, |name| self.unit.symbol(name));
        let definition = Struct { at: name.or(Some(at)), ..Struct::new(symbol, finished) };
        let mut ty = match self.linkage.as_mut().filter(|_| self.scopes.is_global()) {
            Some(linkage) => linkage.add_struct(self.lower.types_mut(), definition),
            None => self.lower.types_mut().add_struct(definition),
        };
        if self.lower.types().depth(ty) as usize > limits::NESTING {
            self.refuse_depth(at);
            ty = TypeId::ERROR;
        }
        self.record(|to| self.record_struct(to, ty, name.unwrap_or(at)));
        if let Some(name) = name {
            self.declare_name(name, Binding::Type(ty));
        }
        ty
    }

    /// The members of a struct or block.
    pub fn members(&mut self, lines: List<Variables>, site: Sites) -> Vec<DeclaredMember> {
        let mut members: Vec<DeclaredMember> = Vec::with_capacity(lines.len());
        let mut names = FxHashMap::default();
        for line in &self.ast[lines] {
            let mut qualifiers = self.qualifiers(line.qualifiers);
            let range = self.range(line.ty);
            if matches!(self.ast.exprs[line.ty].kind, ExprKind::Struct { .. })
                && !self.gates.has(Feature::NestedStructDefinitions)
            {
                self.report.error(codes::BAD_TYPE, range.first, "a struct cannot be defined inside a struct or block");
            }
            let base = match self.ast.exprs[line.ty].kind {
                ExprKind::Block(members) => {
                    self.inner_block(std::mem::take(&mut qualifiers), members, site, range.first)
                }
                _ => self.resolve_type(line.ty),
            };
            self.check_layout_site(&mut qualifiers, site);
            let base = formatted(self.lower.types_mut(), self.report, base, &qualifiers);
            let precision = self.precisions.resolve(&self.lower, qualifiers.precision, base, range);
            for declarator in &self.ast[line.declarators] {
                let (at, name) = (declarator.name, self.unit.symbol(declarator.name));
                let ty = self.with_sizes(base, declarator.sizes);
                let ty = self.value_type(ty, at);
                self.report.ensure(
                    declarator.initializer.is_none(),
                    codes::INITIALIZER,
                    at,
                    "a member cannot have an initializer",
                );
                let searched = members.iter().take(MOST_SEARCHED).find(|other| other.member.name == name);
                let earlier = searched.map(|other| other.at);
                let earlier = if members.len() < MOST_SEARCHED { earlier } else { earlier.or(names.insert(name, at)) };
                if let Some(earlier) = earlier {
                    let message = format!("there already is a member `{}`", self.report.text(at));
                    self.report.conflict(codes::REDECLARED, at, message, earlier, "first declared here");
                }
                members.push(declared_member(Member { precision, ..Member::new(name, ty) }, at, &qualifiers));
            }
        }
        members
    }
}
