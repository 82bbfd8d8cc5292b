//! Typed 32-bit handles, and the vectors that they index.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// A handle to a `T` in an [`Arena`]. `Option<Id<T>>` is as small as `Id<T>`.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// Keeps the number from being zero, more cheaply than adding one would.
    const MARK: NonZeroU32 = NonZeroU32::new(1 << 31).unwrap();

    pub const fn new(index: usize) -> Self {
        debug_assert!(index < Self::MARK.get() as usize);
        match NonZeroU32::new(index as u32 | Self::MARK.get()) {
            Some(marked) => Self(marked, PhantomData),
            None => Self(Self::MARK, PhantomData),
        }
    }

    pub const fn index(self) -> usize {
        (self.0.get() & !Self::MARK.get()) as usize
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// What a vector starts with. Growing from a few items would cost a small shader more than filling it does.
const FIRST_BYTES: usize = 1024;

/// As [`Vec::reserve`], for a vector that is likely to grow further.
#[inline(always)]
pub fn make_room<T>(items: &mut Vec<T>, more: usize) {
    #[cold]
    #[inline(never)]
    fn grow<T>(items: &mut Vec<T>, more: usize) {
        items.reserve(more.max(FIRST_BYTES / size_of::<T>().max(1)));
    }
    if items.capacity() - items.len() < more {
        grow(items, more);
    }
}

/// Items that are added one by one and never removed.
#[derive(Clone, Debug)]
pub struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Arena<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn add(&mut self, item: T) -> Id<T> {
        let id = self.next_id();
        make_room(&mut self.0, 1);
        self.0.push(item);
        id
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    pub fn next_id(&self) -> Id<T> {
        Id::new(self.0.len())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> {
        self.0.iter().enumerate().map(|(index, item)| (Id::new(index), item))
    }

    pub fn values(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A run of consecutive items in a [`Pool`].
pub struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self { start: 0, len: 0, item: PhantomData };

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}+{}", self.start, self.len)
    }
}

/// Many short lists in one allocation.
#[derive(Clone, Debug)]
pub struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Pool<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub fn reserve(&mut self, more: usize) {
        self.0.reserve(more);
    }

    #[inline]
    pub fn add(&mut self, items: &[T]) -> List<T> {
        let start = self.0.len() as u32;
        make_room(&mut self.0, items.len());
        // Most lists are this short, and need no call of `memcpy`.
        match *items {
            [only] => self.0.push(only),
            [first, second] => self.0.extend_from_slice(&[first, second]),
            _ => self.0.extend_from_slice(items),
        }
        List { start, len: items.len() as u32, item: PhantomData }
    }
}

impl<T> Pool<T> {
    #[inline]
    pub fn add_all(&mut self, items: impl Iterator<Item = T>) -> List<T> {
        let start = self.0.len() as u32;
        make_room(&mut self.0, items.size_hint().1.unwrap_or(0));
        self.0.extend(items);
        List { start, len: self.0.len() as u32 - start, item: PhantomData }
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.start as usize..][..list.len()]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.start as usize..][..list.len()]
    }
}
