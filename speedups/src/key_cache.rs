//! Keeps the `str` of each key that was seen lately, so that most cost no allocation or hashing.

use pyo3::prelude::*;

use crate::doubt::Sure;
use crate::keys::{Key, same};
use crate::raw;
use crate::tape::Value;

/// By hash, the last key that had it. The default cache has no room.
#[derive(Default)]
pub struct KeyCache(Vec<Option<CachedKey>>);

struct CachedKey {
    length: u8,
    bytes: [u8; KeyCache::LONGEST],
    string: Py<PyAny>,
}

impl KeyCache {
    const SIZE: usize = 2048;
    const LONGEST: usize = 55;

    pub fn with_room() -> Self {
        Self((0..Self::SIZE).map(|_| None).collect())
    }

    #[inline(always)]
    pub fn string<'py>(&mut self, py: Python<'py>, key: Value<'_>) -> Sure<Bound<'py, PyAny>> {
        let Key { bytes, hash } = key.key();
        let place = self.0.get_mut(hash as usize % Self::SIZE);
        let Some(place) = place.filter(|_| bytes.len() <= Self::LONGEST) else {
            return raw::string(py, key.text());
        };
        if let Some(known) = place
            && same(&known.bytes[..known.length.into()], bytes)
        {
            return Ok(known.string.bind(py).clone());
        }
        let (made, mut kept) = (raw::string(py, key.text())?, [0; Self::LONGEST]);
        kept[..bytes.len()].copy_from_slice(bytes);
        let new =
            CachedKey { length: bytes.len() as u8, bytes: kept, string: made.clone().unbind() };
        if let Some(old) = place.replace(new) {
            old.string.drop_ref(py);
        }
        Ok(made)
    }
}
