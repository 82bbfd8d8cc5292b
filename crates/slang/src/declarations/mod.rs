//! Every declaration by its scope and its name, collected before anything is checked. Nothing here is evaluated.

mod collect;

use grammar::slang::ast::{self, AggregateKind, Ast, ExprId, ItemId, Modifiers};
use preprocess::{Kind, Unit};
use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use source::{Arena, Id, Position, Symbol};

use crate::load::{ModuleId, Part};

pub type DeclId = Id<Decl<'static>>;

/// The scope of the library, which is around the shader's own.
pub const LIBRARY: DeclId = Id::new(0);
pub const GLOBAL: DeclId = Id::new(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Word(Symbol),
    /// By the kind of its token.
    Operator(u8),
    Init,
    Subscript,
    Call,
    Conversion,
    None,
}

impl Name {
    pub fn operator(kind: Kind) -> Self {
        Self::Operator(kind as u8)
    }

    pub fn symbol(self) -> Symbol {
        if let Self::Word(symbol) = self { symbol } else { Symbol::EMPTY }
    }
}

/// The type that a variable or an alias is declared with.
#[derive(Clone, Copy)]
pub enum Written {
    Expr(ExprId),
    /// The type that is defined in the same declaration.
    Defined(DeclId),
}

#[derive(Clone, Copy)]
pub enum What<'a> {
    Namespace,
    Aggregate(&'a ast::Aggregate),
    Variable(Written, &'a ast::Declarator),
    Alias(Written, &'a [Option<ExprId>]),
    Function(&'a ast::Function),
    Property(&'a ast::Property),
    Enumerator(Option<ExprId>),
}

pub struct Decl<'a> {
    pub name: Name,
    pub at: Position,
    pub parent: DeclId,
    pub what: What<'a>,
    pub modifiers: Modifiers,
    pub attributes: &'a [ast::Attribute],
    pub generics: &'a [ast::GenericParam],
    /// The arguments that a template's specialization is for.
    pub pattern: Option<&'a [ast::GenericParam]>,
    /// In order. Those of a constant buffer have its parent for theirs.
    pub members: Vec<DeclId>,
    pub usings: Vec<ExprId>,
    pub module: ModuleId,
}

impl<'a> Decl<'a> {
    pub fn aggregate(&self) -> Option<&'a ast::Aggregate> {
        if let What::Aggregate(aggregate) = self.what { Some(aggregate) } else { None }
    }

    pub fn is(&self, kind: AggregateKind) -> bool {
        self.aggregate().is_some_and(|aggregate| aggregate.kind == kind)
    }

    pub fn is_buffer(&self) -> bool {
        self.is(AggregateKind::ConstantBuffer) || self.is(AggregateKind::TextureBuffer)
    }

    pub fn is_function(&self) -> bool {
        matches!(self.what, What::Function(_))
    }

    pub fn is_static(&self) -> bool {
        self.modifiers.contains(Modifiers::STATIC)
    }

    pub fn bases(&self) -> &'a [ExprId] {
        self.aggregate().map_or(&[], |aggregate| &aggregate.bases)
    }

    pub fn constraints(&self) -> &'a [ast::Constraint] {
        match self.what {
            What::Aggregate(aggregate) => &aggregate.constraints,
            What::Function(function) => &function.constraints,
            What::Property(property) => &property.constraints,
            _ => &[],
        }
    }
}

pub struct Declarations<'a> {
    unit: &'a Unit,
    ast: &'a Ast,
    all: Arena<Decl<'a>>,
    named: FxHashMap<(DeclId, Name), SmallVec<[DeclId; 2]>>,
    /// The members of all extensions and interfaces.
    added: FxHashMap<Name, Vec<DeclId>>,
    /// The extensions that make their type conform to something.
    conforming: Vec<DeclId>,
    /// The first declaration of each item that stands in a function.
    local: FxHashMap<ItemId, DeclId>,
    /// The modules whose declarations are `internal` unless they say otherwise.
    strict: Vec<ModuleId>,
    /// The tokens of what is no declaration, and stands where only those can.
    misplaced: Vec<Position>,
    library_start: Position,
    has_operators: bool,
    parts: &'a [Part],
    /// For each module that has been asked about, those that it leads to.
    imported: RefCell<FxHashMap<ModuleId, FxHashSet<ModuleId>>>,
}

impl<'a> std::ops::Index<DeclId> for Declarations<'a> {
    type Output = Decl<'a>;

    fn index(&self, id: DeclId) -> &Decl<'a> {
        &self.all[Id::new(id.index())]
    }
}

impl<'a> Declarations<'a> {
    pub fn ids(&self) -> impl Iterator<Item = DeclId> + use<> {
        (0..self.all.len()).map(Id::new)
    }

    pub fn named(&self, scope: DeclId, name: Name) -> &[DeclId] {
        self.named.get(&(scope, name)).map_or(&[], |found| found)
    }

    /// Each name once that a scope has or, without one, that any type has.
    pub fn names(&self, scope: Option<DeclId>) -> Vec<Name> {
        let is_wanted = |own: DeclId| scope.map_or(self[own].aggregate().is_some(), |scope| scope == own);
        let symbols = self.named.keys().filter(|key| is_wanted(key.0)).map(|key| key.1.symbol());
        symbols.collect::<std::collections::BTreeSet<_>>().into_iter().map(Name::Word).collect()
    }

    pub fn added_by_extensions(&self, name: Name) -> &[DeclId] {
        self.added.get(&name).map_or(&[], |found| found)
    }

    pub fn conforming_extensions(&self) -> &[DeclId] {
        &self.conforming
    }

    pub fn of_local_item(&self, item: ItemId) -> Option<DeclId> {
        self.local.get(&item).copied()
    }

    pub fn misplaced(&self) -> &[Position] {
        &self.misplaced
    }

    pub fn library_start(&self) -> Position {
        self.library_start
    }

    pub fn is_library(&self, id: DeclId) -> bool {
        id == LIBRARY || self[id].at >= self.library_start
    }

    /// Whether other modules see a declaration.
    pub fn is_public(&self, id: DeclId) -> bool {
        let (decl, parent) = (&self[id], &self[self[id].parent]);
        let follows_parent = parent.is(AggregateKind::Interface)
            || parent.is(AggregateKind::Enum)
            || matches!(parent.what, What::Property(_));
        decl.modifiers.contains(Modifiers::PUBLIC)
            || matches!(decl.what, What::Namespace)
            || !decl.modifiers.intersects(Modifiers::INTERNAL | Modifiers::PRIVATE)
                && (follows_parent || !self.strict.contains(&decl.module))
    }

    /// An attribute by its name in lower case, without `vk::` or `vk_`.
    pub fn find_attribute<'b>(&self, attributes: &'b [ast::Attribute], name: &str) -> Option<&'b ast::Attribute> {
        attributes.iter().find(|attribute| {
            let spelling = self.unit.spelling(attribute.name);
            spelling.strip_prefix(b"vk_").unwrap_or(spelling).eq_ignore_ascii_case(name.as_bytes())
        })
    }

    pub fn attribute(&self, id: DeclId, name: &str) -> Option<&'a ast::Attribute> {
        let inner = self[id].aggregate().map_or(&[][..], |aggregate| &aggregate.attributes);
        self.find_attribute(self[id].attributes, name).or_else(|| self.find_attribute(inner, name))
    }

    /// The first argument of an attribute, as it is written, without quotes.
    pub fn word_in(&self, attributes: &[ast::Attribute], name: &str) -> Option<&'a str> {
        let at = self.ast.exprs[*self.find_attribute(attributes, name)?.arguments.first()?].range.first;
        Some(str::from_utf8(self.unit.spelling(at)).ok()?.trim_matches('"'))
    }

    pub fn attribute_word(&self, id: DeclId, name: &str) -> Option<&'a str> {
        self.word_in(std::slice::from_ref(self.attribute(id, name)?), name)
    }

    pub fn attribute_names(&self, attributes: &[ast::Attribute]) -> impl Iterator<Item = &'a str> {
        attributes.iter().filter_map(|own| str::from_utf8(self.unit.spelling(own.name)).ok())
    }

    /// The shader's declarations that are only in namespaces, in order.
    pub fn top_level(&self) -> Vec<DeclId> {
        let scopes = self.ids().filter(|&id| matches!(self[id].what, What::Namespace) && !self.is_library(id));
        let mut all: Vec<DeclId> = scopes.flat_map(|scope| self[scope].members.iter().copied()).collect();
        all.sort_by_key(|id| id.index());
        all
    }

    pub fn asks_for_glsl(&self, id: DeclId) -> bool {
        self.parts.iter().any(|part| part.is_glsl && part.module == self[id].module)
    }

    pub fn module_at(&self, at: Position) -> ModuleId {
        self.parts[self.parts.partition_point(|part| part.start <= at) - 1].module
    }

    /// Whether a module has a declaration, or imports it directly or through others.
    pub fn reaches(&self, module: ModuleId, id: DeclId) -> bool {
        let closure = || {
            let (mut found, mut waiting) = (FxHashSet::default(), vec![module]);
            while let Some(next) = waiting.pop() {
                let imports = self.parts.iter().filter(|part| part.module == next).flat_map(|part| &part.imports);
                waiting.extend(imports.map(|&first| ModuleId(first)).filter(|&other| found.insert(other)));
            }
            found
        };
        self[id].module == module
            || self.imported.borrow_mut().entry(module).or_insert_with(closure).contains(&self[id].module)
    }

    /// Whether the shader declares any operator.
    pub fn has_operators(&self) -> bool {
        self.has_operators
    }

    /// Whether an extension of the shader adds an `__init`.
    pub fn extends_initializers(&self) -> bool {
        self.added_by_extensions(Name::Init).iter().any(|&id| !self.is_library(id) && self.has_body(id))
    }

    fn has_body(&self, id: DeclId) -> bool {
        matches!(self[id].what, What::Function(function) if function.body.is_some())
    }

    pub fn parameter_name(&self, parameter: &ast::GenericParam) -> Position {
        parameter.value.unwrap_or(self.ast.exprs[parameter.head].range.first)
    }

    /// The modifiers that are written after, or inside, a type.
    pub fn modifiers_in(&self, mut ty: ExprId) -> Modifiers {
        let mut all = Modifiers::empty();
        while let ast::ExprKind::Modified(inner, at) = self.ast.exprs[ty].kind {
            (ty, all) = (inner, all | Modifiers::named(self.unit.spelling(at)).unwrap_or_default());
        }
        all
    }

    pub fn is_unscoped(&self, id: DeclId) -> bool {
        let is_class = || matches!(self.unit.spelling(self[id].at - 1), b"class" | b"struct");
        self[id].name == Name::None
            || self.attribute(id, "unscopedenum").is_some()
            || self.unit.language == catalog::Language::Hlsl && !is_class()
    }
}
