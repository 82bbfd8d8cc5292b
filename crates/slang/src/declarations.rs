//! Every declaration by its scope and its name, collected before anything is checked. Nothing here is evaluated.

use grammar::slang::ast::{self, AggregateKind, Ast, ExprId, ItemId, ItemKind, Modifiers};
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

/// Where an item stands.
#[derive(Clone, Copy)]
struct Place {
    parent: DeclId,
    /// Whose member it is: the parent, or a constant buffer.
    owner: DeclId,
    module: ModuleId,
    depth: usize,
}

impl<'a> Declarations<'a> {
    pub fn collect(unit: &'a Unit, ast: &'a Ast, parts: &'a [Part]) -> Self {
        let (all, named, added, conforming, local, misplaced) = Default::default();
        let strict = parts.iter().filter(|part| part.is_declared).map(|part| part.module).collect();
        let library_start = parts.last().map_or(0, |library| library.start);
        let mut this = Self {
            unit,
            ast,
            all,
            named,
            added,
            conforming,
            local,
            strict,
            misplaced,
            library_start,
            has_operators: false,
            parts,
            imported: RefCell::default(),
        };
        let root = Place { parent: LIBRARY, owner: LIBRARY, module: ModuleId(0), depth: 0 };
        for _ in [LIBRARY, GLOBAL] {
            this.all.add(Self::plain(Name::None, 0, What::Namespace, root));
        }
        for (items, part) in ast.parts.iter().map(|part| &part.items).zip(parts) {
            let parent = if part.start == library_start { LIBRARY } else { GLOBAL };
            items
                .iter()
                .for_each(|&item| this.item(item, Place { parent, owner: parent, module: part.module, depth: 0 }));
        }
        this
    }

    pub fn ids(&self) -> impl Iterator<Item = DeclId> + use<> {
        (0..self.all.len()).map(Id::new)
    }

    pub fn named(&self, scope: DeclId, name: Name) -> &[DeclId] {
        self.named.get(&(scope, name)).map_or(&[], |found| found)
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

    fn get_mut(&mut self, id: DeclId) -> &mut Decl<'a> {
        &mut self.all[Id::new(id.index())]
    }

    fn plain(name: Name, at: Position, what: What<'a>, place: Place) -> Decl<'a> {
        let (modifiers, attributes, generics, pattern, members, usings) = Default::default();
        Decl {
            name,
            at,
            parent: place.parent,
            what,
            modifiers,
            attributes,
            generics,
            pattern,
            members,
            usings,
            module: place.module,
        }
    }

    /// `written` are the generic parameters after the name, which in a template are its pattern.
    fn add(
        &mut self,
        item: ItemId,
        path: ast::Path,
        what: What<'a>,
        written: &'a [ast::GenericParam],
        mut place: Place,
    ) -> DeclId {
        let ast::Prefixes { modifiers, attributes, template } = &self.ast.items[item].prefixes;
        let (name, mut modifiers) = (self.name_at(path.name, what), *modifiers);
        if let Some(scope) = self.qualifier(path, place.parent) {
            (place.parent, place.owner) = (scope, scope);
            modifiers.set(Modifiers::STATIC, self.named(scope, name).iter().any(|&id| self[id].is_static()));
        }
        if let What::Variable(Written::Expr(ty), _) = what {
            modifiers |= self.modifiers_in(ty);
        }
        if modifiers.intersects(Modifiers::PUBLIC | Modifiers::INTERNAL | Modifiers::PRIVATE)
            && !self.strict.contains(&place.module)
        {
            self.strict.push(place.module);
        }
        let generics = template.as_deref().unwrap_or(written);
        let pattern = template.as_ref().filter(|own| own.is_empty() || !written.is_empty()).map(|_| written);
        let id = self.register(
            Decl { modifiers, attributes, generics, pattern, ..Self::plain(name, path.name, what, place) },
            place,
        );
        if self[place.parent].is_function() {
            self.local.entry(item).or_insert(id);
        }
        id
    }

    fn register(&mut self, decl: Decl<'a>, place: Place) -> DeclId {
        let (name, id) = (decl.name, Id::new(self.all.add(decl).index()));
        self.has_operators |= matches!(name, Name::Operator(_)) && !self.is_library(id);
        self.get_mut(place.owner).members.push(id);
        self.named.entry((place.parent, name)).or_default().push(id);
        if self[place.parent].is(AggregateKind::Extension) || self[place.parent].is(AggregateKind::Interface) {
            self.added.entry(name).or_default().push(id);
        }
        id
    }

    fn name_at(&self, at: Position, what: What) -> Name {
        match (self.unit.spelling(at), self.unit.kind(at + 1)) {
            _ if matches!(what, What::Aggregate(aggregate) if aggregate.path.is_none()) => Name::None,
            _ if matches!(what, What::Aggregate(aggregate) if matches!(aggregate.kind, AggregateKind::ConstantBuffer | AggregateKind::TextureBuffer)) => {
                Name::None
            }
            (b"__init", _) => Name::Init,
            (b"__subscript", _) | (b"operator", Kind::LeftBracket) => Name::Subscript,
            (b"operator", Kind::LeftParen) => Name::Call,
            (b"operator", Kind::Identifier) => Name::Conversion,
            (b"operator", kind) if matches!(what, What::Function(_)) => Name::operator(kind),
            _ => Name::Word(self.unit.symbol(at)),
        }
    }

    fn words(&self, path: ast::Path) -> impl Iterator<Item = Position> + use<'a> {
        let unit = self.unit;
        (path.first..=path.name).filter(move |&at| unit.kind(at) == Kind::Identifier)
    }

    /// The struct or namespace that a definition outside it names.
    fn qualifier(&self, path: ast::Path, mut scope: DeclId) -> Option<DeclId> {
        let mut qualifiers = self.words(path).filter(|&at| at != path.name).map(|at| Name::Word(self.unit.symbol(at)));
        let first = qualifiers.next()?;
        while self.named(scope, first).is_empty() && scope != LIBRARY {
            scope = self[scope].parent;
        }
        std::iter::once(first).chain(qualifiers).try_fold(scope, |outer, name| self.named(outer, name).first().copied())
    }

    fn item(&mut self, id: ItemId, place: Place) {
        let item = &self.ast.items[id];
        let at = |name| ast::Path { first: name, name };
        match &item.kind {
            _ if place.depth > preprocess::limits::NESTING => self.misplaced.push(item.at),
            ItemKind::Variables(ty, declarators) => self.declarators(id, Written::Expr(*ty), declarators, place),
            ItemKind::Function(function) => {
                let own = self.add(id, function.path, What::Function(function), &function.generics, place);
                self.local_items(function.body, place.inside(own));
            }
            ItemKind::Property(property) => {
                let own = self.add(id, at(property.name), What::Property(property), &property.generics, place);
                property.accessors.iter().for_each(|&accessor| self.item(accessor, place.inside(own)));
            }
            ItemKind::Aggregate(aggregate) => self.aggregate(id, aggregate, place),
            ItemKind::Enumerator(value) => self.enumerator(id, *value, place),
            ItemKind::Alias(alias) => {
                self.add(id, at(alias.name), What::Alias(Written::Expr(alias.target), &[]), &alias.generics, place);
            }
            ItemKind::Using(path) => self.get_mut(place.parent).usings.push(*path),
            ItemKind::Empty => {}
            ItemKind::Expr(expr)
                if self.unit.spelling(self.ast.exprs[*expr].range.first).ends_with(b"tatic_assert") => {}
            _ => self.misplaced.push(item.at),
        }
    }

    fn declarators(&mut self, item: ItemId, ty: Written, declarators: &'a [ast::Declarator], place: Place) {
        let is_alias = self.ast.items[item].prefixes.modifiers.contains(Modifiers::TYPEDEF);
        for declarator in
            declarators.iter().filter(|_| is_alias || !self[place.parent].is_function()).collect::<Vec<_>>()
        {
            let what = if is_alias { What::Alias(ty, &declarator.sizes) } else { What::Variable(ty, declarator) };
            self.add(item, declarator.path, what, &[], place);
        }
    }

    /// In HLSL the cases of a plain `enum` are also in the scope around it.
    fn enumerator(&mut self, item: ItemId, value: Option<ExprId>, place: Place) {
        let at = self.ast.items[item].at;
        let id = self.add(item, ast::Path { first: at, name: at }, What::Enumerator(value), &[], place);
        if self.is_unscoped(place.parent) {
            self.named.entry((self[place.parent].parent, self[id].name)).or_default().push(id);
        }
    }

    pub fn is_unscoped(&self, id: DeclId) -> bool {
        let is_class = || matches!(self.unit.spelling(self[id].at - 1), b"class" | b"struct");
        self[id].name == Name::None
            || self.attribute(id, "unscopedenum").is_some()
            || self.unit.language == catalog::Language::Hlsl && !is_class()
    }

    fn aggregate(&mut self, item: ItemId, aggregate: &'a ast::Aggregate, place: Place) {
        let at = self.ast.items[item].at;
        let path = aggregate.path.unwrap_or(ast::Path { first: at, name: at });
        let inner = match aggregate.kind {
            // Its specializations may be all that there is of a template.
            AggregateKind::Struct
                if aggregate.members.is_none() && self.ast.items[item].prefixes.template.is_none() =>
            {
                return;
            }
            AggregateKind::Namespace => self.namespace(aggregate.path, place),
            _ => {
                let id = self.add(item, path, What::Aggregate(aggregate), &aggregate.generics, place);
                if aggregate.kind == AggregateKind::Extension && !aggregate.bases.is_empty() {
                    self.conforming.push(id);
                }
                self.declarators(item, Written::Defined(id), &aggregate.declarators, place);
                if self[id].is_buffer() { Place { parent: place.parent, ..place.inside(id) } } else { place.inside(id) }
            }
        };
        aggregate.members.iter().flatten().for_each(|&member| self.item(member, inner));
    }

    /// All namespaces of one name are one.
    fn namespace(&mut self, path: Option<ast::Path>, mut place: Place) -> Place {
        for at in path.into_iter().flat_map(|path| self.words(path)).collect::<Vec<_>>() {
            let name = Name::Word(self.unit.symbol(at));
            let known =
                self.named(place.parent, name).iter().copied().find(|&id| matches!(self[id].what, What::Namespace));
            let id = known.unwrap_or_else(|| self.register(Self::plain(name, at, What::Namespace, place), place));
            place = place.inside(id);
        }
        Place { depth: place.depth + usize::from(path.is_none()), ..place }
    }

    /// The types and functions in a body.
    fn local_items(&mut self, body: Option<ItemId>, place: Place) {
        let mut waiting: Vec<ItemId> = body.into_iter().collect();
        while let Some(id) = waiting.pop() {
            match &self.ast.items[id].kind {
                ItemKind::Block(items, _) | ItemKind::Switch(_, items) => waiting.extend(items.iter().rev()),
                ItemKind::If(_, yes, no) => waiting.extend(no.iter().chain([yes])),
                ItemKind::Loop(_, body) | ItemKind::Do(body, _) | ItemKind::Labelled(body) => waiting.push(*body),
                ItemKind::Variables(..) if !self.ast.items[id].prefixes.modifiers.contains(Modifiers::TYPEDEF) => {}
                ItemKind::Variables(..)
                | ItemKind::Aggregate(_)
                | ItemKind::Alias(_)
                | ItemKind::Function(_)
                | ItemKind::Using(_) => {
                    self.item(id, place);
                }
                _ => {}
            }
        }
    }
}

impl Place {
    fn inside(self, id: DeclId) -> Self {
        Self { parent: id, owner: id, depth: self.depth + 1, ..self }
    }
}
