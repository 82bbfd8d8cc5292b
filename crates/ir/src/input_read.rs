//! Reads of a fragment's inputs that only the optimizer can turn into instructions.

use spirv::GlslStd450Op;

use crate::{Intrinsic, Module, Op};

/// `(value)` or `(value, argument)`: the value again, with the inputs in it taken at this place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputRead {
    Centroid,
    Sample,
    Offset,
    Vertex,
}

/// No module has an instruction of this set.
const SET: &str = "inputs";

impl InputRead {
    pub fn intrinsic(self) -> Intrinsic {
        let (needs, requirements) = Default::default();
        Intrinsic {
            set: Some(SET.into()),
            opcode: self as u32,
            effect: catalog::Effect::Convergent,
            needs,
            requirements,
        }
    }

    pub fn of(module: &Module, op: Op) -> Option<Self> {
        let Op::Intrinsic(id) = op else { return None };
        let intrinsic = Some(&module.intrinsics[id]).filter(|own| own.set.as_deref() == Some(SET))?;
        [Self::Centroid, Self::Sample, Self::Offset, Self::Vertex].get(intrinsic.opcode as usize).copied()
    }

    pub fn instruction(self) -> Option<GlslStd450Op> {
        match self {
            Self::Centroid => Some(GlslStd450Op::InterpolateAtCentroid),
            Self::Sample => Some(GlslStd450Op::InterpolateAtSample),
            Self::Offset => Some(GlslStd450Op::InterpolateAtOffset),
            Self::Vertex => None,
        }
    }
}
