//! The `[[vk::ext_...]]` attributes, with which a shader names SPIR-V itself.

use catalog::{Direction, Effect, codes, spv};
use ir::{Annotation, Arguments, Global, Intrinsic, Requirement, Value};
use lower::{Site, Space};
use spirv::{Decoration, StorageClass};

use super::Walk;
use super::signature::Passing;
use crate::code::Term;
use crate::declarations::{DeclId, What};
use crate::types::{InstanceId, Ty};

impl Walk<'_> {
    /// The attribute that makes a function an instruction, in HLSL's spelling or Slang's.
    pub(super) fn instruction_attribute(&self, decl: DeclId) -> Option<&'static str> {
        ["ext_instruction", "spirv_instruction"].into_iter().find(|name| self.decls.attribute(decl, name).is_some())
    }

    pub(super) fn instruction(&mut self, id: InstanceId, arguments: &[Term], originals: &[Term], site: Site) -> Term {
        let (signature, decl) = (self.signature(id), self.code.types[id].decl);
        let mut operands = Vec::new();
        for (index, (parameter, argument)) in signature.parameters.iter().zip(arguments).enumerate() {
            let has = |name| {
                parameter
                    .written
                    .is_some_and(|param| self.decls.find_attribute(&param.prefixes.attributes, name).is_some())
            };
            let (is_literal, is_place) = (has("ext_literal"), has("ext_reference") || parameter.passing != Passing::In);
            let operand = match originals.get(index).filter(|_| is_place) {
                _ if is_literal => self
                    .code
                    .lower
                    .literal_words(argument.get())
                    .map(|words| words.into_iter().map(Value::Literal).collect()),
                Some(given) if self.code.types.resource(given.ty).is_some() => {
                    Some(vec![self.code.descriptor(given).value])
                }
                Some(given) => given.place().filter(|place| place.swizzle.is_none()).map(|place| vec![place.value]),
                None if self.code.types.resource(argument.ty).is_some() => {
                    Some(vec![self.code.sampled_image(argument, None).value])
                }
                None => Some(vec![argument.get()]),
            };
            let message =
                if is_literal { "this argument must be a known constant" } else { "this argument must be a variable" };
            self.report.ensure(operand.is_some(), codes::ARGUMENT, argument.range, message);
            operands.extend(operand.into_iter().flatten());
        }
        let name = self.instruction_attribute(decl).unwrap_or_default();
        let set = self.decls.attribute(decl, name).and_then(|own| self.text(self.range(*own.arguments.get(1)?)));
        let set = set.filter(|set| !set.is_empty()).map(|set| String::from_utf8_lossy(&set).into_owned().into());
        let opcode = self.number_of(decl, name, 0).filter(|&opcode| set.is_some() || opcode <= u16::MAX.into());
        let Some(opcode) = opcode else {
            return self.code.fail(codes::ATTRIBUTE, self.decls[decl].at, "`ext_instruction` needs an opcode");
        };
        let intrinsic = Intrinsic {
            set,
            opcode,
            effect: Effect::Writes,
            needs: Default::default(),
            requirements: self.requirements(decl),
        };
        let ty = signature.result.unwrap_or(Ty::Void);
        let held = self.code.ir(ty);
        Term::value(ty, self.code.lower.instruction(intrinsic, held, &operands, site.name), site.range)
    }

    /// A `vk::SpirvType` or a `vk::SpirvOpaqueType`, whose operands follow its declared parameters.
    pub(super) fn spirv_type(&mut self, id: InstanceId, at: source::Position) -> Option<ir::TypeId> {
        let (arguments, declared) =
            (self.code.types.items(self.code.types[id].arguments), self.decls[self.code.types[id].decl].generics.len());
        let operands = arguments
            .get(declared..)
            .and_then(|rest| rest.iter().map(|&ty| self.type_operands(ty, at)).collect::<Option<Vec<_>>>());
        let (Some(&Ty::Number(opcode @ 0..=0xFFFF)), Some(operands)) = (arguments.first(), operands) else {
            self.report.error(
                codes::BAD_TYPE,
                at,
                "this type needs an opcode, and then types, `vk::integral_constant`s and `vk::Literal`s",
            );
            return None;
        };
        let spelled =
            ir::SpirvType { op: spv::Op(opcode as u32), operands: operands.concat(), requirements: Vec::new() };
        Some(self.code.lower.types_mut().spirv(spelled))
    }

    fn type_operands(&mut self, ty: Ty, at: source::Position) -> Option<Vec<Value>> {
        let instance = ty.instance().map(|id| self.code.types[id]);
        let has = |name| instance.is_some_and(|own| self.decls.attribute(own.decl, name).is_some());
        let (is_literal, is_constant) = (has("__literal"), has("__constant"));
        match *instance.map(|own| self.code.types.items(own.arguments)).unwrap_or_default() {
            [inner] if is_literal => {
                let constant = *self.type_operands(inner, at)?.first()?;
                Some(self.code.lower.literal_words(constant)?.into_iter().map(Value::Literal).collect())
            }
            [own, Ty::Number(number)] if is_constant => {
                Some(vec![self.code.integer(self.code.arithmetic_shape(own)?.scalar, number, at.into()).get()])
            }
            _ => {
                let ty = self.complete(ty, at);
                let held = self
                    .code
                    .types
                    .resource(ty)
                    .and_then(|own| self.code.descriptor_type(own))
                    .unwrap_or_else(|| self.code.ir(ty));
                (!held.is_error()).then(|| vec![Value::Type(held)])
            }
        }
    }

    /// Slang's `__intrinsic_op(NAME)` makes a function without a body stand for an operator.
    pub(super) fn intrinsic_operator(&self, decl: DeclId) -> Option<lower::Operator> {
        use lower::Operator::*;
        let rows = [
            ("cmpGT", Greater),
            ("cmpLT", Less),
            ("cmpGE", GreaterEqual),
            ("cmpLE", LessEqual),
            ("cmpEQ", Equal),
            ("cmpNE", NotEqual),
        ];
        self.decls
            .attribute_names(self.decls[decl].attributes)
            .find_map(|name| Some(rows.iter().find(|row| row.0 == name)?.1))
    }

    fn requirements(&mut self, decl: DeclId) -> Vec<Requirement> {
        let mut all = Vec::new();
        for attribute in self.decls[decl].attributes.chunks(1) {
            all.extend(
                self.number_in(attribute, "ext_capability", 0)
                    .map(|number| Requirement::ListedCapability(spv::Capability(number))),
            );
            all.extend(
                self.decls.word_in(attribute, "ext_extension").map(|name| Requirement::Extension(name.to_owned())),
            );
        }
        all
    }

    /// The capabilities, extensions and modes that a declaration lists.
    pub(super) fn declare_requirements(&mut self, decl: DeclId) {
        let at = self.decls[decl].at;
        self.requirements(decl).into_iter().for_each(|need| self.code.lower.module_mut().require(need, Some(at)));
        for attribute in self.decls[decl].attributes.chunks(1) {
            let mode = self.number_in(attribute, "spvexecutionmode", 0);
            mode.inspect(|&mode| self.add_mode(spv::ExecutionMode(mode), Arguments::None));
        }
    }

    /// `vk::ext_execution_mode(mode, ...)`, whose operands are ids or else literals.
    pub(super) fn execution_mode(&mut self, values: &[Term], takes_ids: bool, site: Site) -> Option<Term> {
        let (mode, rest) = values.split_first().filter(|_| values.iter().all(Term::is_constant))?;
        let words = || {
            Some(rest.iter().map(|own| self.code.lower.literal_words(own.get())).collect::<Option<Vec<_>>>()?.concat())
        };
        let arguments =
            if takes_ids { Arguments::Ids(rest.iter().map(Term::get).collect()) } else { Arguments::Words(words()?) };
        self.add_mode(spv::ExecutionMode(self.code.known(mode)? as u32), arguments);
        Some(Term::marker(Ty::Void, site.range))
    }

    /// A global with `ext_builtin_input` or `ext_builtin_output`.
    pub(super) fn declared_builtin(&mut self, id: DeclId) -> Option<Term> {
        let sides = [
            ("ext_builtin_input", Direction::In, StorageClass::Input),
            ("ext_builtin_output", Direction::Out, StorageClass::Output),
        ];
        let (builtin, direction, class) =
            sides.into_iter().find_map(|side| Some((self.number_of(id, side.0, 0)?, side.1, side.2)))?;
        let decl = &self.decls[id];
        let What::Variable(written, declarator) = decl.what else { return None };
        let ty = self.declared_type(written, &declarator.sizes, decl.modifiers);
        let mut global =
            Global { at: decl.at, is_kept: false, ..Global::new(decl.name.symbol(), self.code.ir(ty), class) };
        let is_integer = self.code.types.innermost(ty).shape().is_some_and(|shape| shape.scalar.is_integer());
        let is_flat = is_integer && (self.stage(), direction) == (catalog::Stage::Fragment, Direction::In);
        global.annotations.push(Annotation::word(Decoration::BuiltIn, builtin));
        global.annotations.extend(is_flat.then(|| Annotation::flag(Decoration::Flat)));
        self.declare_requirements(id);
        let global = self.code.lower.module_mut().globals.add(global);
        Some(Term::of(ty, self.code.global_place(global, Space::from(direction), decl.at.into())))
    }
}
