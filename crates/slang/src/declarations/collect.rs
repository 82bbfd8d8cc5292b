//! Finds the declarations in the syntax tree.

use super::{Decl, DeclId, Declarations, GLOBAL, LIBRARY, Name, What, Written};
use crate::load::{ModuleId, Part};
use grammar::slang::ast::{self, AggregateKind, Ast, ExprId, ItemId, ItemKind, Modifiers};
use preprocess::{Kind, Unit};
use source::{Id, Position};
use std::cell::RefCell;

/// Where an item stands.
#[derive(Clone, Copy)]
struct Place {
    parent: DeclId,
    /// Whose member it is: the parent, or a constant buffer.
    owner: DeclId,
    module: ModuleId,
    depth: usize,
}

impl Place {
    fn inside(self, id: DeclId) -> Self {
        Self { parent: id, owner: id, depth: self.depth + 1, ..self }
    }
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
        let buffers = [AggregateKind::ConstantBuffer, AggregateKind::TextureBuffer];
        match (self.unit.spelling(at), self.unit.kind(at + 1)) {
            _ if matches!(what, What::Aggregate(own) if own.path.is_none() || buffers.contains(&own.kind)) => {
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
            ItemKind::Aggregate(aggregate) => self.add_aggregate(id, aggregate, place),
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

    fn add_aggregate(&mut self, item: ItemId, aggregate: &'a ast::Aggregate, place: Place) {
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
