//! The catalog's functions and variables, and the accesses to images, on terms.

use catalog::{
    BuiltinVariable, Direction, Family, Memory, Overload, Passing, Pattern, Role, Scalar, Stage, VariableFlags, Word,
    codes,
};
use ir::{Annotation, Global, Length, Type, TypeId, Value};
use lower::{ImageAccess, Operand, Site, Space, Traits};
use source::TokenRange;
use spirv::{Decoration, StorageClass};

use super::{Code, Term};
use crate::shape::{Cost, Shape, scalar_cost};
use crate::types::{Resource, Ty};

impl Code<'_> {
    /// The type of what a row yields.
    pub fn yielded_type(&mut self, ty: TypeId) -> Ty {
        match self.lower.types().get(ty) {
            Type::Numeric(numeric) => Ty::Numeric(Shape::from_ir(numeric)),
            Type::Void => Ty::Void,
            Type::Array(element, length) => {
                let element = self.yielded_type(element);
                self.types.array(element, length)
            }
            _ => Ty::Error,
        }
    }

    /// No argument loses bits on its way to a row.
    fn row_cost(&mut self, row: &Overload, arguments: &[Operand]) -> Option<Cost> {
        let params = row.params.rows();
        let has_rest = params.last().is_some_and(|last| last.ty == Pattern::Family(Family::Rest));
        (params.len() == arguments.len() || has_rest && params.len() <= arguments.len() + 1).then_some(())?;
        let cost = |(param, argument): (&catalog::Param, &Operand)| match (param.ty, argument.ty.numeric()) {
            (Pattern::Exact(ty), Some(from)) => {
                let to = ty
                    .as_numeric()
                    .filter(|&to| to == from || param.passing == Passing::In && to == from.with(to.scalar))?;
                let keeps_all =
                    to.scalar.bits() >= from.scalar.bits() && (to.scalar.is_float() || !from.scalar.is_float());
                keeps_all.then(|| scalar_cost(from.scalar, to.scalar))
            }
            (Pattern::Exact(ty), None) => {
                (TypeId::builtin(ty) == self.lower.types_mut().unformatted(argument.ty)).then_some(0)
            }
            (Pattern::Array(..), _) => self.lower.types().is_array(argument.ty).then_some(0),
            (pattern, _) => (pattern == Pattern::Family(Family::Rest)).then_some(0),
        };
        params.iter().zip(arguments).map(cost).sum()
    }

    /// The best row for the arguments, and of those that are as good, one that is available.
    fn choose_row(&mut self, word: Word, arguments: &[Operand], site: Site) -> Option<&'static Overload> {
        let mut best = None;
        for row in word.overloads() {
            let Some(cost) = self.row_cost(row, arguments) else { continue };
            let rank = (cost, !self.lower.gates().is_open(row.gate, site.name));
            if best.is_none_or(|(least, _)| rank < least) {
                best = Some((rank, row));
            }
            if rank == (0, false) {
                break;
            }
        }
        best.map(|best| best.1)
    }

    /// Calls a function of the catalog. One that takes no matrices is applied to each row of them.
    pub fn call_row(&mut self, word: Word, arguments: &[Term], site: Site) -> Term {
        let operand = |term: &Term| {
            if self.types.resource(term.ty).is_some() { self.descriptor(term) } else { self.operand(term) }
        };
        let operands: Vec<Operand> = arguments.iter().map(operand).collect();
        let matrix =
            arguments.iter().find_map(|argument| argument.ty.shape().filter(|shape| shape.dims.grid().is_some()));
        match (self.call_on_operands(word, operands, site), matrix) {
            (Some(result), _) => result,
            (None, Some(matrix)) => self.call_on_rows(word, arguments, matrix, site),
            (None, None) => {
                let types: Vec<String> = arguments.iter().map(|argument| self.name(argument.ty)).collect();
                let message = format!("`{}` does not take ({})", self.report.text(site.name), types.join(", "));
                self.fail(codes::NO_OVERLOAD, site.name, message)
            }
        }
    }

    /// None if no row takes them.
    pub fn call_on_operands(&mut self, word: Word, mut operands: Vec<Operand>, site: Site) -> Option<Term> {
        if operands.iter().any(Operand::is_error) {
            return Some(Term::error(site.range));
        }
        let row = self.choose_row(word, &operands, site)?;
        if !self.lower.gates().pass_word(row.gate, site.name) {
            return Some(Term::error(site.range));
        }
        let result = self.lower.call_builtin(row, &mut operands, site);
        let ty = self.yielded_type(result.ty);
        Some(Term::value(ty, self.rounded(result.value), site.range))
    }

    fn call_on_rows(&mut self, word: Word, arguments: &[Term], matrix: Shape, site: Site) -> Term {
        let mut results = Vec::new();
        for index in 0..matrix.dims.grid().map_or(0, |grid| grid.0) {
            let row = |argument: &Term| match (argument.ty.shape(), self.part_types(argument.ty)) {
                (Some(shape), Some(rows)) if shape.dims == matrix.dims => self.part(argument, index.into(), rows[0]),
                _ => argument.clone(),
            };
            let rows: Vec<Term> = arguments.iter().map(row).collect();
            if rows.iter().any(|row| row.ty.shape().is_some_and(|shape| shape.dims.grid().is_some())) {
                return self.fail(codes::NO_OVERLOAD, site.name, "the matrices must have one size");
            }
            results.push(self.call_row(word, &rows, site));
        }
        match results[0].ty {
            Ty::Numeric(row) if Some(row.dims.count()) == matrix.dims.grid().map(|grid| grid.1) => {
                self.assemble_terms(Ty::Numeric(matrix.with(row.scalar)), &results, site.range)
            }
            Ty::Numeric(_) => {
                self.fail(codes::NO_OVERLOAD, site.name, format!("`{}` takes no matrix", self.report.text(site.name)))
            }
            _ => results.swap_remove(0),
        }
    }

    /// The variable of a builtin. Its first use settles its type, which may differ from the row's in sign and length.
    pub fn builtin(&mut self, row: &BuiltinVariable, direction: Direction, ty: TypeId, range: TokenRange) -> Operand {
        let (builtin, stage) = (row.builtin.unwrap_or(catalog::spv::BuiltIn(0)), self.lower.gates().stage());
        let known = self.builtins.iter().find(|known| (known.0, known.1) == (builtin, direction)).map(|known| known.2);
        let id = known.unwrap_or_else(|| {
            let class = if direction == Direction::Out { StorageClass::Output } else { StorageClass::Input };
            let mut global = Global::new(self.symbol(row.name.name()), ty, class);
            (global.needs, global.at, global.is_kept) = (row.needs, range.first, false);
            global.is_changing = row.flags.contains(VariableFlags::CHANGING) || stage.traces_rays();
            global.memory.set(Memory::VOLATILE, row.flags.contains(VariableFlags::VOLATILE));
            global.annotations.push(Annotation::word(Decoration::BuiltIn, builtin.0));
            let is_flat =
                row.flags.contains(VariableFlags::FLAT) && stage == Stage::Fragment && direction == Direction::In;
            let flags = [
                (is_flat, Decoration::Flat),
                (row.flags.contains(VariableFlags::PATCH), Decoration::Patch),
                (row.flags.contains(VariableFlags::PER_PRIMITIVE), Decoration::PerPrimitiveEXT),
            ];
            global.annotations.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| Annotation::flag(flag.1)));
            let id = self.lower.module_mut().globals.add(global);
            self.builtins.push((builtin, direction, id));
            id
        });
        self.global_place(id, if direction == Direction::Out { Space::Output } else { Space::Input }, range)
    }

    pub fn global_place(&self, id: ir::GlobalId, space: Space, range: TokenRange) -> Operand {
        let Global { ty, memory, .. } = self.lower.module().globals[id];
        Operand { traits: Traits::PLACE, space, memory, ..Operand::value(Value::Global(id), ty, range) }
    }

    /// A variable of the catalog by its name.
    pub fn catalog_variable(&mut self, word: Word, site: Site) -> Term {
        let row = self.lower.gates().available(word.variables(), |row| row.gate, site.name);
        let Some(row) = row.filter(|row| self.lower.gates().is_open(row.gate, site.name)) else {
            return Term::error(site.range);
        };
        let mut ty = TypeId::builtin(row.element);
        if let Some(catalog::Extent::Fixed(count)) = row.extents[0] {
            ty = self.lower.types_mut().array(ty, Length::Fixed(count.into()));
        }
        let direction = if row.home == catalog::Home::Alone(Direction::In) { Direction::In } else { Direction::Out };
        let place = self.builtin(row, direction, ty, site.range);
        Term::of(self.yielded_type(place.ty), place)
    }

    /// A texture as it is sampled: with its own sampler, or with this one.
    pub fn sampled_image(&mut self, texture: &Term, sampler: Option<&Term>) -> Operand {
        let place = self.descriptor(texture);
        let image = self.lower.read(place);
        let (Some(sampler), Some(Resource::Image(own, _))) = (sampler, self.types.resource(texture.ty)) else {
            return image;
        };
        let place = self.descriptor(sampler);
        let combined =
            TypeId::builtin(catalog::BuiltinType::image(catalog::Image { kind: catalog::ImageKind::Combined, ..own }));
        let sampler = self.lower.read(place);
        self.lower.construct(combined, &mut [image, sampler], texture.range)
    }

    /// An access to an image. An offset or a clamp of zero is left out. With a `status`, it is a sparse one.
    pub fn access_image(
        &mut self,
        access: ImageAccess,
        image: &Term,
        sampler: Option<&Term>,
        others: &[(Role, Term)],
        site: Site,
    ) -> Term {
        let Some(Resource::Image(own, _)) = self.types.resource(image.ty) else { return Term::error(site.range) };
        let is_compared = access == ImageAccess::Sample && others.iter().any(|other| other.0 == Role::Compare);
        let texel = Ty::Numeric(Shape::vector(own.sampled, if is_compared { 1 } else { 4 }));
        let source = match access {
            ImageAccess::Read | ImageAccess::Write => self.descriptor(image),
            _ => self.sampled_image(image, sampler),
        };
        let (mut operands, mut sparse) = (vec![(Role::Image, source)], None);
        for (role, term) in others {
            let term = match role {
                Role::Texel => sparse.insert((term, self.temporary(texel, site.range))).1.clone(),
                Role::Data => self.padded(term, own.sampled),
                _ => self.read(term),
            };
            let (operand, is_optional) = (self.operand(&term), matches!(role, Role::Offset | Role::Clamp));
            self.needs_legalizing |= *role == Role::Offset && !term.is_constant() && access != ImageAccess::Gather;
            if !is_optional || self.zero(term.ty, site.range).get() != operand.value {
                operands.push((*role, operand));
            }
        }
        let ty = if access == ImageAccess::Write {
            Ty::Void
        } else if sparse.is_some() {
            Ty::INT
        } else {
            texel
        };
        let (held, is_sound) = (self.ir(ty), operands.iter().all(|operand| !operand.1.is_error()));
        let Some(value) = is_sound.then(|| self.lower.access_image(access, &operands, held, site)).flatten() else {
            return Term::error(site.range);
        };
        let Some((status, texel)) = sparse else { return Term::value(ty, value, site.range) };
        let code = self.cast(&Term::value(ty, value, site.range), status.ty);
        self.write(status, &code);
        self.read(&texel)
    }

    /// A texel with four components, as some formats need however few the shader has. As in slangc, a scalar fills all.
    fn padded(&mut self, texel: &Term, scalar: Scalar) -> Term {
        let Some(own) = texel.ty.shape() else { return Term::error(texel.range) };
        let (value, zero) =
            (self.cast(texel, Ty::Numeric(own.with(scalar))).get(), self.integer(scalar, 0, texel.range).get());
        let shape = Shape::vector(scalar, 4);
        if own.dims.count() == 4 {
            return Term::value(Ty::Numeric(shape), value, texel.range);
        }
        let mut components = self.components(value, own.dims);
        components.resize(4, if own.dims.count() == 1 { value } else { zero });
        Term::value(Ty::Numeric(shape), self.join_components(shape, &components), texel.range)
    }
}
