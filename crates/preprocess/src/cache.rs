//! Keeps the tokens of files between compilations. A file is still read each time, and its tokens are only used if
//! its bytes are the same, so nothing here can go stale.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::lexed::Lexed;

/// Lexing a whole file, inactive groups and all, costs about what two compilations save by it.
const USES_BEFORE_LEXING: u8 = 2;
/// Past this, the cache starts anew.
const MOST_BYTES: usize = 64 << 20;

/// Clones share their contents.
#[derive(Clone, Default)]
pub struct TokenCache(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    files: FxHashMap<String, Entry>,
    bytes: usize,
    compilations: u64,
}

#[derive(Default)]
struct Entry {
    lexed: Option<Arc<Lexed>>,
    /// How many compilations have gone without tokens, and the latest of them.
    uses: u8,
    user: u64,
}

impl std::fmt::Debug for TokenCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("TokenCache")
    }
}

impl TokenCache {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn begin_compilation(&self) -> CacheUser {
        let mut contents = self.lock();
        contents.compilations += 1;
        CacheUser { cache: self.clone(), number: contents.compilations }
    }
}

impl Contents {
    fn entry(&mut self, name: &str, more_bytes: usize) -> &mut Entry {
        self.bytes += more_bytes + if self.files.contains_key(name) { 0 } else { name.len() + size_of::<Entry>() };
        if self.bytes > MOST_BYTES {
            (self.files, self.bytes) = (FxHashMap::default(), more_bytes);
        }
        self.files.entry(name.to_owned()).or_default()
    }
}

/// One compilation's way to the cache.
pub(crate) struct CacheUser {
    cache: TokenCache,
    number: u64,
}

impl CacheUser {
    /// The tokens of a file, once it has been used often enough. The lock is not held while comparing or lexing.
    pub fn tokens(&self, name: &str, text: &[u8], language: catalog::Language) -> Option<Arc<Lexed>> {
        let known = self.cache.lock().files.get(name).and_then(|entry| entry.lexed.clone());
        if let Some(known) = known.filter(|known| known.is_of(text, language)) {
            return Some(known);
        }
        self.is_due(name).then_some(())?;
        let lexed = Arc::new(Lexed::new(text, language)?);
        self.cache.lock().entry(name, lexed.bytes()).lexed = Some(lexed.clone());
        Some(lexed)
    }

    fn is_due(&self, name: &str) -> bool {
        let mut contents = self.cache.lock();
        let entry = contents.entry(name, 0);
        let is_new_user = std::mem::replace(&mut entry.user, self.number) != self.number;
        entry.uses = (entry.uses + u8::from(is_new_user)) % (USES_BEFORE_LEXING + 1);
        is_new_user && entry.uses == 0
    }
}
