//! The capabilities, extensions and execution modes that the emitted code has called for.

use catalog::spv::{Capability, ExecutionMode, Need, Needs, StorageClass};
use catalog::{Construct, SpirvVersion};
use ir::{Contents, Requirement};
use smallvec::SmallVec;
use spirv::{Capability as Cap, StorageClass as Class};

pub struct Requirements<'m> {
    version: SpirvVersion,
    /// The token that is being emitted.
    pub at: Option<u32>,
    pub constructs: Vec<(Construct, Option<u32>)>,
    pub capabilities: Vec<Capability>,
    pub extensions: SmallVec<[&'m str; 4]>,
    pub modes: SmallVec<[ExecutionMode; 4]>,
    /// The 8- and 16-bit types that have been declared, and those that some capability permits.
    narrow_declared: Contents,
    narrow_permitted: Contents,
    /// Those whose capability for arithmetic is declared.
    narrow_computed: Contents,
}

fn add_once<T: PartialEq, const N: usize>(list: &mut SmallVec<[T; N]>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl<'m> Requirements<'m> {
    pub fn new(version: SpirvVersion) -> Self {
        Self {
            version,
            at: None,
            constructs: Vec::with_capacity(16),
            capabilities: Vec::with_capacity(8),
            extensions: SmallVec::new(),
            modes: SmallVec::new(),
            narrow_declared: Contents::empty(),
            narrow_permitted: Contents::empty(),
            narrow_computed: Contents::empty(),
        }
    }

    #[inline]
    pub fn note(&mut self, construct: Construct) {
        if self.constructs.iter().all(|known| known.0 != construct) {
            self.constructs.push((construct, self.at));
        }
    }

    /// Returns whether the capability is new.
    fn list(&mut self, capability: Capability) -> bool {
        let is_new = !self.capabilities.contains(&capability);
        if is_new {
            self.capabilities.push(capability);
            self.constructs.push((Construct::Capability(capability), self.at));
        }
        is_new
    }

    pub fn capability(&mut self, capability: impl Into<Capability>) {
        let capability = capability.into();
        if self.list(capability) {
            self.needs(capability.needs());
        }
    }

    pub fn has(&self, capability: Cap) -> bool {
        self.capabilities.contains(&capability.into())
    }

    pub fn extension(&mut self, name: &'m str, core_since: Option<SpirvVersion>) {
        if core_since.is_none_or(|since| self.version < since) {
            add_once(&mut self.extensions, name);
        }
    }

    #[inline]
    pub fn needs(&mut self, needs: Needs) {
        if !needs.is_empty() {
            needs.rows().iter().for_each(|&need| self.need(need));
        }
    }

    pub fn need(&mut self, need: Need) {
        match need {
            Need::Capability(capability) => self.capability(capability),
            Need::Extension(extension) => self.extension(extension.name.as_str(), extension.core_since),
            Need::Mode(mode) => add_once(&mut self.modes, mode),
        }
    }

    pub fn all(&mut self, requirements: &'m [Requirement]) {
        for requirement in requirements {
            match requirement {
                Requirement::Catalog(needs) => self.needs(*needs),
                Requirement::Capability(capability) => self.capability(*capability),
                Requirement::ListedCapability(capability) => _ = self.list(*capability),
                Requirement::Extension(name) => self.extension(name, None),
            }
        }
    }

    pub fn declare_scalar(&mut self, contents: Contents) {
        self.narrow_declared |= contents & Contents::NARROW;
    }

    /// Whether [`Self::arithmetic`] could still add anything.
    pub fn has_stored_types(&self) -> bool {
        !self.narrow_computed.contains(self.narrow_declared)
    }

    /// Notes that values with these contents are computed with, and not merely moved and converted.
    #[inline]
    pub fn arithmetic(&mut self, contents: Contents) {
        if !self.narrow_computed.contains(contents & Contents::NARROW) {
            self.add_arithmetic(contents);
        }
    }

    #[cold]
    fn add_arithmetic(&mut self, contents: Contents) {
        let rows = [(Contents::INT8, Cap::Int8), (Contents::INT16, Cap::Int16), (Contents::FLOAT16, Cap::Float16)];
        for (narrow, capability) in rows.into_iter().filter(|row| contents.contains(row.0)) {
            self.capability(capability);
            self.narrow_permitted |= narrow;
            self.narrow_computed |= narrow;
        }
    }

    /// Notes that memory of a class holds these contents.
    pub fn storage(&mut self, class: StorageClass, is_storage_block: bool, contents: Contents) {
        let (byte, half) = match Class::from_u32(class.0) {
            _ if !contents.intersects(Contents::NARROW) => return,
            Some(Class::Input | Class::Output) => (None, Some(Cap::StorageInputOutput16)),
            Some(Class::PushConstant) => (Some(Cap::StoragePushConstant8), Some(Cap::StoragePushConstant16)),
            Some(Class::StorageBuffer | Class::PhysicalStorageBuffer) => {
                (Some(Cap::StorageBuffer8BitAccess), Some(Cap::StorageBuffer16BitAccess))
            }
            Some(Class::Uniform) if is_storage_block => {
                (Some(Cap::UniformAndStorageBuffer8BitAccess), Some(Cap::StorageBuffer16BitAccess))
            }
            Some(Class::Uniform) => {
                (Some(Cap::UniformAndStorageBuffer8BitAccess), Some(Cap::UniformAndStorageBuffer16BitAccess))
            }
            _ => (None, None),
        };
        for (width, capability) in [(Contents::INT8, byte), (Contents::INT16 | Contents::FLOAT16, half)] {
            match capability.filter(|_| contents.intersects(width)) {
                Some(capability) => {
                    self.capability(capability);
                    self.narrow_permitted |= width;
                }
                None => self.arithmetic(contents & width),
            }
        }
    }

    /// A narrow type that no capability permits yet needs the one for arithmetic.
    pub fn finish(&mut self) {
        self.arithmetic(self.narrow_declared - self.narrow_permitted);
        self.capabilities.sort_unstable();
        self.extensions.sort_unstable();
    }
}
