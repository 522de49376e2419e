//! Keeps the `str` of each key that was seen lately, so that most cost no allocation or hashing.

use pyo3::prelude::*;

use crate::doubt::Sure;
use crate::keys::Key;
use crate::raw;
use crate::tape::Value;

/// By hash, the last key that had it. The default cache has no room.
#[derive(Default)]
pub struct KeyCache(Vec<Option<CachedKey>>);

struct CachedKey {
    head: u128,
    bytes: Vec<u8>,
    string: Py<PyAny>,
}

impl KeyCache {
    const SIZE: usize = 2048;
    const LONGEST: usize = 64;

    pub fn with_room() -> Self {
        Self((0..Self::SIZE).map(|_| None).collect())
    }

    #[inline(always)]
    pub fn string<'py>(&mut self, py: Python<'py>, key: Value<'_>) -> Sure<Bound<'py, PyAny>> {
        let wanted = key.key();
        match self.0.get(wanted.hash as usize % Self::SIZE) {
            Some(Some(known)) if wanted.is(known.head, &known.bytes) => {
                Ok(known.string.bind(py).clone())
            }
            _ => self.add(py, key),
        }
    }

    #[inline(never)]
    fn add<'py>(&mut self, py: Python<'py>, key: Value<'_>) -> Sure<Bound<'py, PyAny>> {
        let (made, Key { bytes, head, hash }) = (raw::string(py, key.text())?, key.key());
        if let Some(place) = self.0.get_mut(hash as usize % Self::SIZE)
            && bytes.len() <= Self::LONGEST
        {
            let mut kept = place.take().map_or_else(Vec::new, |old| {
                old.string.drop_ref(py);
                old.bytes
            });
            bytes.clone_into(&mut kept);
            *place = Some(CachedKey { head, bytes: kept, string: made.clone().unbind() });
        }
        Ok(made)
    }
}
