//! The scopes and the semantics of atomics.

use catalog::{Scalar, Word};
use lower::{Site, Space};
use spirv::{MemorySemantics as Bits, Scope};

use super::{Code, Term};

/// By the tags of `MemoryOrder`. Vulkan has no order that is stronger than acquire-release.
const ORDERS: [Bits; 5] = [Bits::RELAXED, Bits::ACQUIRE, Bits::RELEASE, Bits::ACQUIRE_RELEASE, Bits::ACQUIRE_RELEASE];

/// What an operation that only reads, or only writes, has of an order.
fn half_of(order: Bits, half: Bits) -> Bits {
    if order == half || order == Bits::ACQUIRE_RELEASE { half } else { Bits::RELAXED }
}

impl Code<'_> {
    /// `target` is a place, or an image with a coordinate. `name` ends the name of the catalog's function.
    pub fn atomic(
        &mut self,
        name: &str,
        mut target: Vec<Term>,
        order: i64,
        values: &[Term],
        site: Site,
    ) -> Option<Term> {
        let (is_image, order) = (target.len() > 1, *ORDERS.get(usize::try_from(order).ok()?)?);
        let word = Word::find(format!("{}{name}", if is_image { "imageAtomic" } else { "atomic" }).as_bytes())?;
        let is_shared = target[0].place().is_some_and(|place| place.space == Space::Shared);
        if !is_image
            && !target[0]
                .place()
                .is_some_and(|place| matches!(place.space, Space::Buffer | Space::Shared) && place.swizzle.is_none())
        {
            let message = "an atomic needs a scalar in a buffer, in an image or in `groupshared` memory";
            return Some(self.fail(catalog::codes::ARGUMENT, site.range, message));
        }
        let orders = match name {
            "Load" => vec![half_of(order, Bits::ACQUIRE)],
            "Store" => vec![half_of(order, Bits::RELEASE)],
            "CompSwap" => vec![order, half_of(order, Bits::ACQUIRE)],
            _ => vec![order],
        };
        // An order is for all memory, and not only for that of the atomic itself.
        let storage = Bits::UNIFORM_MEMORY
            | Bits::IMAGE_MEMORY
            | if self.lower.gates().stage().has_workgroups() { Bits::WORKGROUP_MEMORY } else { Bits::RELAXED };
        let semantics = orders
            .into_iter()
            .flat_map(|order| [if order.is_empty() { order } else { storage }, order])
            .map(|bits| bits.bits());
        let numbers = std::iter::once(if is_shared { Scope::Workgroup } else { Scope::Device } as u32).chain(semantics);
        target.extend_from_slice(values);
        target.extend(numbers.map(|number| self.integer(Scalar::I32, number.into(), site.range)));
        Some(self.call_row(word, &target, site))
    }
}
