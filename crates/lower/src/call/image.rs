//! Accesses to images whose operands come by their roles, in any combination and without a row of the catalog.

use catalog::{Constraint, Effect, Family, Hook, Instruction, Lowering, LoweringFlags, Param, Passing, Pattern, Role};
use ir::{TypeId, Value};
use spirv::Op as Spv;

use super::row::{Call, Site};
use crate::{Lowerer, Operand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageAccess {
    Sample,
    Gather,
    Fetch,
    Read,
    Write,
}

impl Lowerer<'_> {
    /// The roles are those of the hooks `Texture` and `Texel`. With a `Texel`, the result is the code of residency.
    pub fn access_image(
        &mut self,
        access: ImageAccess,
        operands: &[(Role, Operand)],
        ty: TypeId,
        site: Site,
    ) -> Option<Value> {
        let has_level = operands.iter().any(|operand| matches!(operand.0, Role::Lod | Role::Dx));
        let (hook, op, effect) = match access {
            ImageAccess::Sample if has_level => (Hook::Texture, Spv::ImageSampleImplicitLod, Effect::Pure),
            ImageAccess::Sample => (Hook::Texture, Spv::ImageSampleImplicitLod, Effect::Convergent),
            ImageAccess::Gather => (Hook::Texture, Spv::ImageGather, Effect::Pure),
            ImageAccess::Fetch => (Hook::Texture, Spv::ImageFetch, Effect::Pure),
            ImageAccess::Read => (Hook::Texel, Spv::ImageRead, Effect::Reads),
            ImageAccess::Write => (Hook::Texel, Spv::ImageWrite, Effect::Writes),
        };
        let (steps, outputs, needs) = Default::default();
        let (instruction, flags) = (Instruction::Core(op.into()), LoweringFlags::empty());
        let lowering = Lowering { hook, instruction, operands: steps, outputs, effect, flags, needs };
        let (ty_of_any, passing, constraint) = (Pattern::Family(Family::Any), Passing::In, Constraint::None);
        let param = |role| Param { ty: ty_of_any, passing, constraint, role, precision: Default::default() };
        let (params, arguments): (Vec<Param>, Vec<Operand>) =
            operands.iter().map(|&(role, operand)| (param(role), operand)).unzip();
        let call = Call { params: &params, lowering: &lowering, arguments: &arguments, ty, site };
        self.ir.at = site.name;
        if hook == Hook::Texture { self.texture(&call) } else { self.texel(&call) }
    }
}
