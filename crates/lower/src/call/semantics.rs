//! The legal combinations of memory semantics, from `GL_KHR_memory_scope_semantics`.

use spirv::MemorySemantics as Bits;

const ORDERS: Bits = Bits::ACQUIRE.union(Bits::RELEASE).union(Bits::ACQUIRE_RELEASE);

const ACQUIRING: Bits = Bits::ACQUIRE.union(Bits::ACQUIRE_RELEASE);

const RELEASING: Bits = Bits::RELEASE.union(Bits::ACQUIRE_RELEASE);

const MODIFIERS: Bits = Bits::MAKE_AVAILABLE.union(Bits::MAKE_VISIBLE).union(Bits::VOLATILE);

const STORAGES: Bits =
    Bits::UNIFORM_MEMORY.union(Bits::WORKGROUP_MEMORY).union(Bits::IMAGE_MEMORY).union(Bits::OUTPUT_MEMORY);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Load,
    Store,
    Update,
    MemoryBarrier,
    ControlBarrier,
    /// The two halves of a split barrier.
    Arrive,
    Wait,
}

/// A call's `storageSemantics` and `semantics`.
#[derive(Clone, Copy)]
pub(super) struct Ordering {
    pub storage: Bits,
    pub semantics: Bits,
}

impl Ordering {
    pub fn bits(&self) -> u32 {
        (self.storage | self.semantics).bits()
    }

    pub fn needs_memory_model(&self) -> bool {
        self.semantics.intersects(MODIFIERS) || self.storage.contains(Bits::OUTPUT_MEMORY)
    }

    pub fn is_relaxed_with_storage(&self, operation: Operation) -> bool {
        let is_valid_storage = !self.storage.is_empty() && STORAGES.contains(self.storage);
        is_valid_storage
            && (self.semantics - Bits::VOLATILE).is_empty()
            && matches!(operation, Operation::Load | Operation::Store | Operation::Update)
    }

    fn problem(&self, operation: Operation) -> Option<&'static str> {
        let Self { storage, semantics } = *self;
        let (order, is_barrier) =
            (semantics & ORDERS, !matches!(operation, Operation::Load | Operation::Store | Operation::Update));
        let rules = [
            (!(ORDERS | MODIFIERS).contains(semantics), "the semantics are no combination of `gl_Semantics...` values"),
            (
                !STORAGES.contains(storage),
                "the storage semantics are no combination of `gl_StorageSemantics...` values",
            ),
            (order.bits().count_ones() > 1, "the semantics can have only one of acquire, release and acquire-release"),
            (operation == Operation::Load && order.intersects(RELEASING), "an atomic load cannot release"),
            (operation == Operation::Store && order.intersects(ACQUIRING), "an atomic store cannot acquire"),
            (
                operation == Operation::MemoryBarrier && order.is_empty(),
                "a memory barrier must acquire, release or both",
            ),
            (operation == Operation::Arrive && order.intersects(ACQUIRING), "arriving at a barrier cannot acquire"),
            (operation == Operation::Wait && order.intersects(RELEASING), "waiting at a barrier cannot release"),
            (!storage.is_empty() && order.is_empty(), "storage semantics need an acquire or a release"),
            (storage.is_empty() && !order.is_empty(), "acquiring or releasing needs at least one storage semantics"),
            (
                semantics.contains(Bits::MAKE_AVAILABLE) && !order.intersects(RELEASING),
                "`gl_SemanticsMakeAvailable` needs a release",
            ),
            (
                semantics.contains(Bits::MAKE_VISIBLE) && !order.intersects(ACQUIRING),
                "`gl_SemanticsMakeVisible` needs an acquire",
            ),
            (is_barrier && semantics.contains(Bits::VOLATILE), "a barrier cannot have `gl_SemanticsVolatile`"),
        ];
        rules.iter().find(|rule| rule.0).map(|rule| rule.1)
    }
}

/// The first rule that is broken. A compare-and-swap has a second ordering, for when it fails.
pub(super) fn problem(operation: Operation, orderings: &[Ordering]) -> Option<&'static str> {
    let own = orderings.iter().find_map(|ordering| ordering.problem(operation));
    let [equal, unequal] = orderings else { return own };
    let only_unequal = unequal.semantics - equal.semantics;
    let rules = [
        (unequal.semantics.intersects(RELEASING), "a failed exchange cannot release"),
        (
            only_unequal.contains(Bits::ACQUIRE) && !equal.semantics.intersects(ACQUIRING),
            "a failed exchange can acquire only if a successful one does",
        ),
        (only_unequal.contains(Bits::MAKE_VISIBLE), "a failed exchange can make visible only if a successful one does"),
        (
            !equal.storage.contains(unequal.storage),
            "a failed exchange cannot have more storage semantics than a successful one",
        ),
        (
            (equal.semantics ^ unequal.semantics).contains(Bits::VOLATILE),
            "both outcomes of an exchange must be volatile, or neither",
        ),
    ];
    own.or(rules.iter().find(|rule| rule.0).map(|rule| rule.1))
}
