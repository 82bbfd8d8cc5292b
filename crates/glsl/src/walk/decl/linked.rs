//! Global declarations that an earlier part of the shader has too.

use catalog::{Storage, codes};
use grammar::ast;
use interface::{Declared, DeclaredMember, Qualifiers, settle_length};
use ir::{Length, StructId, Type, TypeId};
use lower::{Operand, Space, VariableId};
use source::{Position, Symbol};

use crate::linkage::{LinkedBlock, LinkedVariable, difference};
use crate::scopes::Binding;
use crate::walk::Walk;

impl Walk<'_> {
    fn is_in_earlier_part(&self, at: Position) -> bool {
        self.linkage.as_ref().is_some_and(|linkage| at < linkage.part_start)
    }

    pub fn is_from_earlier_part(&self, id: StructId) -> bool {
        self.lower.types().structs[id].at.is_some_and(|at| self.is_in_earlier_part(at))
    }

    fn mismatch(&self, at: Position, earlier: Position, what: &str) {
        let message = format!("`{}` has {what} in another unit", self.report.text(at));
        self.report.conflict(codes::LINK_MISMATCH, at, message, earlier, "declared here");
    }

    /// Lets the name stand for an earlier part's variable, and returns whether there is one.
    pub fn link_variable(&mut self, declared: Declared, initializer: Option<Operand>) -> bool {
        self.check_is_no_linked_member(declared.name, declared.at, None);
        let linked = self.linkage.as_ref().and_then(|linkage| linkage.variables.get(&declared.name)).cloned();
        let Some(mut linked) = linked.filter(|linked| self.is_in_earlier_part(self.lower.variable(linked.id).at))
        else {
            return false;
        };
        let earlier = *self.lower.variable(linked.id);
        let fits = self.link_types(earlier.ty, declared.ty, earlier.at, declared.at);
        if fits {
            self.adopt(linked.id, &mut linked.qualifiers, declared.qualifiers, declared.at);
        }
        self.linkage.get_or_insert_default().variables.insert(declared.name, linked.clone());
        if let Some(kind) = difference(&linked.qualifiers, declared.qualifiers) {
            self.mismatch(declared.at, earlier.at, &format!("other {kind} qualifiers"));
        } else if let Some(value) = initializer.filter(|value| fits && !value.is_error()) {
            self.link_initializer(declared.name, &linked, value);
        }
        self.declare_name(declared.at, if fits { Binding::Variable(linked.id) } else { Binding::Poisoned });
        true
    }

    /// Makes an earlier part's variable that of this one, which has yet to use it and may add to its layout.
    fn adopt(&mut self, id: VariableId, first: &mut Qualifiers, qualifiers: &Qualifiers, at: Position) {
        let lower::Variable { value: ir::Value::Global(global), ty, precision, .. } = *self.lower.variable(id) else {
            return;
        };
        if matches!(first.storage, Some(Storage::In | Storage::Out)) {
            self.lower.set_used(id, false);
        }
        if first.storage == qualifiers.storage {
            let later = Declared { name: self.unit.symbol(at), at, ty, precision, qualifiers };
            self.interface.adopt_layout(self.lower.module_mut(), global, &mut first.layout, later);
        }
    }

    fn link_initializer(&mut self, name: Symbol, linked: &LinkedVariable, value: Operand) {
        let variable = *self.lower.variable(linked.id);
        match (linked.initializer, variable.value) {
            (Some(first), _) if first.value == value.value => {}
            (Some(first), _) => {
                let message = "the variable has another initializer in another unit".to_owned();
                self.report.conflict(codes::LINK_MISMATCH, value.range, message, first.range.first, "given here");
            }
            (None, ir::Value::Global(id)) if variable.space == Space::Uniform => {
                self.lower.module_mut().globals[id].initializer = value.value.as_const();
            }
            (None, _) if variable.space == Space::Global => self.lower.initialize_later(linked.id, value),
            (None, _) => {
                _ = self.report.error(codes::INITIALIZER, value.range, "this variable cannot have an initializer")
            }
        }
        if let Some(known) = self.linkage.as_mut().and_then(|linkage| linkage.variables.get_mut(&name)) {
            known.initializer.get_or_insert(value);
        }
    }

    /// Whether two types agree. Either may leave the size of an array to the other.
    fn link_types(&mut self, first: TypeId, later: TypeId, earlier: Position, at: Position) -> bool {
        let types = self.lower.types_mut();
        let (first, later) = (types.settled(first), types.settled(later));
        let (first, later) = (types.unformatted(first), types.unformatted(later));
        let fits = match (types.get(first), types.get(later)) {
            (Type::Array(a, _), Type::Array(b, Length::Open(_) | Length::Runtime))
            | (Type::Array(a, Length::Runtime), Type::Array(b, _)) => a == b,
            (Type::Array(a, Length::Open(open)), Type::Array(b, length)) if a == b => {
                settle_length(types, self.report, open, length, at);
                true
            }
            _ => first == later || first.is_error() || later.is_error(),
        };
        if !fits {
            let [name, own] = [first, later].map(|ty| self.lower.type_name(ty));
            let what =
                if name == own { format!("another struct `{name}` as its type") } else { format!("the type `{name}`") };
            self.mismatch(at, earlier, &what);
        }
        fits
    }

    /// A name is either a variable, or a member of one block without an instance name.
    fn check_is_no_linked_member(&self, name: Symbol, at: Position, block: Option<Symbol>) {
        let Some(linkage) = &self.linkage else { return };
        let member = linkage.members.get(&name).filter(|member| Some(member.0) != block).map(|member| member.1);
        let variable =
            linkage.variables.get(&name).filter(|_| block.is_some()).map(|linked| self.lower.variable(linked.id).at);
        if let Some(earlier) = member.or(variable).filter(|&earlier| self.is_in_earlier_part(earlier)) {
            self.mismatch(at, earlier, "another meaning");
        }
    }

    /// Lets the block's names stand for an earlier part's, and returns whether there is such a block.
    pub fn link_block(&mut self, written: ast::Block, qualifiers: &Qualifiers, members: &[DeclaredMember]) -> bool {
        let name = self.unit.symbol(written.name);
        for declared in members.iter().filter(|_| written.instance.is_none()) {
            self.check_is_no_linked_member(declared.member.name, declared.at, Some(name));
        }
        let Some(mut linked) = self.linkage.as_ref().and_then(|linkage| linkage.block(name, qualifiers)).cloned()
        else {
            return false;
        };
        let fits = self.link_members(&linked, written, members);
        if let Some(id) = linked.instance.filter(|_| fits) {
            self.adopt(id, &mut linked.qualifiers, qualifiers, written.name);
            self.linkage.get_or_insert_default().set_layout(name, &linked.qualifiers);
        }
        if let Some(kind) = difference(&linked.qualifiers, qualifiers) {
            self.mismatch(written.name, linked.at, &format!("other {kind} qualifiers"));
        } else if self.block_packing(qualifiers, qualifiers.storage.unwrap_or(Storage::Uniform)) != linked.packing {
            self.mismatch(written.name, linked.at, "another packing");
        }
        let Some(id) = linked.instance else { return true };
        let ty = self.lower.variable(id).ty;
        let sizes = written.instance.map(|instance| instance.sizes).unwrap_or_default();
        let own = self.with_sizes(self.lower.types().innermost(ty), sizes);
        if fits && self.link_types(ty, own, linked.at, written.name) {
            qualifiers.storage.into_iter().for_each(|storage| self.claim_block_name(written.name, storage));
            members.last().into_iter().for_each(|last| self.lower.size_last_member(id, last.member.ty));
            self.name_instance(written, id, members);
        } else {
            self.poison_block(written);
        }
        true
    }

    fn link_members(&mut self, linked: &LinkedBlock, written: ast::Block, members: &[DeclaredMember]) -> bool {
        let is_varying = matches!(linked.qualifiers.storage, Some(Storage::In | Storage::Out));
        if linked.has_instance_name != written.instance.is_some() && !is_varying {
            let what = if linked.has_instance_name { "an instance name" } else { "no instance name" };
            self.mismatch(written.name, linked.at, what);
            return false;
        }
        if linked.members.len() != members.len() {
            self.mismatch(written.name, linked.at, &format!("{} members", linked.members.len()));
            return false;
        }
        let block = linked.instance.map(|id| self.lower.types().innermost(self.lower.variable(id).ty));
        (0..).zip(linked.members.iter().zip(members)).all(|(index, (first, later))| {
            let ty = block.map_or(first.member.ty, |block| self.lower.types().part(block, index));
            let has_matrices = self.lower.types().contents(ty).contains(ir::Contents::MATRIX);
            let what = match difference(&first.qualifiers, &later.qualifiers) {
                _ if first.member.name != later.member.name => format!("the name `{}`", self.report.text(first.at)),
                _ if has_matrices && first.member.row_major != later.member.row_major => {
                    "another order of matrices".to_owned()
                }
                Some(kind) => format!("other {kind} qualifiers"),
                None => return self.link_types(ty, later.member.ty, first.at, later.at),
            };
            self.mismatch(later.at, first.at, &what);
            false
        })
    }
}
