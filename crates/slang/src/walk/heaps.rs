//! Resources that are picked by an index into one of two heaps. Each heap is an array at a binding of its own, which is
//! declared once for each type that is taken from it.

use ir::Length;
use lower::Site;

use super::Walk;
use crate::bindings::{Heap, Request};
use crate::code::{Bound, Term};
use crate::types::{Resource, Ty};

/// For each type so far, the number of its first global.
pub type Heaps = Vec<(Ty, u32)>;

impl Walk<'_> {
    pub(super) fn heap_resource(&mut self, ty: Ty, index: &Term, site: Site) -> Term {
        let Some(resource) = self.code.types.resource(ty) else {
            return self.code.fail(
                catalog::codes::BAD_TYPE,
                site.range,
                format!("a heap holds resources, and no `{}`", self.code.name(ty)),
            );
        };
        if matches!(resource, Resource::Contents(..)) && self.code.types.slots(ty) > 1 {
            return self.code.unsupported(site.range, "buffers in a heap that hold resources");
        }
        let descriptor = self.code.descriptor_type(resource);
        let is_sampler = descriptor.is_some_and(|own| self.code.lower.types().is_sampler(own));
        let is_combined = matches!(resource, Resource::Image(image, _) if image.kind == catalog::ImageKind::Combined);
        if matches!(resource, Resource::Opaque(_)) && !is_sampler && !self.code.is_hlsl()
            || is_combined && self.options.uses_descriptor_heaps
        {
            return self.code.unsupported(site.range, "handles of this kind of resource");
        }
        let extension = catalog::Word::find(b"GL_EXT_descriptor_heap").and_then(|word| word.extension());
        extension
            .filter(|_| self.options.uses_descriptor_heaps)
            .inspect(|own| self.code.lower.module_mut().need(own.needs(), Some(site.name)));
        let heap = self.options.uses_descriptor_heaps.then(|| self.code.lower.heap(is_sampler).index() as u32);
        let kind = if is_sampler {
            Heap::Samplers
        } else if is_combined {
            Heap::Combined
        } else {
            Heap::Resources
        };
        let first = heap.or(self.heaps.iter().find(|own| own.0 == ty).map(|own| own.1)).unwrap_or_else(|| {
            let (array, traits) =
                (self.code.types.array(ty, Length::Runtime), Self::plain_traits(self.code.symbol("heap"), site.name));
            // A variable's coherence cannot follow its handle, so each view that may need it has it.
            let is_writable = matches!(
                resource,
                Resource::Elements { is_writable: true, .. }
                    | Resource::Image(catalog::Image { kind: catalog::ImageKind::Storage, .. }, _)
            );
            let is_coherent = is_writable && self.unit.vocabulary.names.get("globallycoherent").is_some();
            let traits = crate::bindings::Traits {
                memory: if is_coherent { catalog::Memory::COHERENT } else { traits.memory },
                ..traits
            };
            let first = self.add_resources(Request { heap: Some(kind), ..Request::default() }, array, traits);
            self.heaps.push((ty, first));
            first
        });
        let (first, index) = (self.code.uint(first), self.cast(index, Ty::UINT).get());
        let handle = self.code.bound(ty, Bound { first, index, data: None }, site.range);
        self.read(&handle)
    }
}
