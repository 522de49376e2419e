//! Finds a string among those that a schema lists.

use std::hash::{BuildHasherDefault, Hasher};

const HEAD: usize = 16;

/// By length, the bits of a head that are in use.
static MASKS: [u128; HEAD + 1] = {
    let (mut masks, mut length) = ([u128::MAX; HEAD + 1], 0);
    while length < HEAD {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// A string with its hash. That has no secret, so no table that a document can fill relies on it.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub bytes: &'a [u8],
    /// Its first 16 bytes, and then zeros. For most keys that is all, and is quick to compare.
    pub head: u128,
    pub hash: u32,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::within(bytes, 0, bytes.len())
    }

    /// A part of a text. Where more text follows, the head is one load whatever the length.
    #[inline(always)]
    pub fn within(text: &'a [u8], start: usize, length: usize) -> Self {
        let rest = text.get(start..).unwrap_or_default();
        let bytes = rest.get(..length).unwrap_or_default();
        let head = match rest.first_chunk() {
            Some(chunk) => u128::from_le_bytes(*chunk) & MASKS[length.min(HEAD)],
            None => short_head(bytes),
        };
        let mut hash = mix(head as u64, (head >> 64) as u64 ^ (length as u64) << 56);
        if let Some(last) = bytes.last_chunk().filter(|_| length > HEAD) {
            let last = u128::from_le_bytes(*last);
            hash = mix(last as u64 ^ hash, (last >> 64) as u64);
        }
        Self { bytes, head, hash: hash as u32 }
    }

    /// Whether it is the string with this head and these bytes.
    #[inline(always)]
    pub fn is(self, head: u128, bytes: &[u8]) -> bool {
        self.head == head
            && self.bytes.len() == bytes.len()
            && (bytes.len() <= HEAD || same_tail(self.bytes, bytes))
    }
}

/// The head of under 16 bytes, from two loads that may overlap.
#[inline(always)]
fn short_head(bytes: &[u8]) -> u128 {
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|word| u128::from(u64::from_le_bytes(*word)));
        first | last << (8 * (bytes.len() - 8))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let [first, last] = [first, last].map(|word| u64::from(u32::from_le_bytes(*word)));
        (first | last << (8 * (bytes.len() - 4))).into()
    } else {
        bytes.iter().rfold(0, |head: u32, &byte| head << 8 | u32::from(byte)).into()
    }
}

#[inline(always)]
fn same_tail(a: &[u8], b: &[u8]) -> bool {
    if a.len() <= 2 * HEAD { a.last_chunk::<HEAD>() == b.last_chunk() } else { a == b }
}

/// A key that a table keeps.
pub struct OwnedKey {
    head: u128,
    bytes: Box<[u8]>,
    pub hash: u32,
}

impl OwnedKey {
    pub fn new(key: Key<'_>) -> Self {
        Self { head: key.head, bytes: key.bytes.into(), hash: key.hash }
    }

    #[inline(always)]
    pub fn is(&self, key: Key<'_>) -> bool {
        key.is(self.head, &self.bytes)
    }
}

/// Stirs two words into one.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// For tables whose keys are addresses or positions, which a document cannot choose.
pub type ByMixing = BuildHasherDefault<Mixer>;

#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    fn write_usize(&mut self, word: usize) {
        self.0 = mix(self.0, word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A map that is filled once, from a table.
pub struct KeyMap<T> {
    /// By hash, one more than the index of an entry, or 0. Most are 0.
    buckets: Box<[u32]>,
    entries: Box<[(OwnedKey, T)]>,
}

impl<T> KeyMap<T> {
    #[inline(always)]
    pub fn get(&self, key: Key<'_>) -> Option<&T> {
        let mut at = key.hash as usize;
        loop {
            let bucket = self.buckets[at & (self.buckets.len() - 1)] as usize;
            let (own, value) = self.entries.get(bucket.wrapping_sub(1))?;
            if own.is(key) {
                return Some(value);
            }
            at += 1;
        }
    }

    #[inline(always)]
    pub fn has(&self, key: Key<'_>) -> bool {
        self.get(key).is_some()
    }

    pub fn entries(&self) -> &[(OwnedKey, T)] {
        &self.entries
    }
}

impl<'a, T> FromIterator<(Key<'a>, T)> for KeyMap<T> {
    fn from_iter<I: IntoIterator<Item = (Key<'a>, T)>>(pairs: I) -> Self {
        let entries: Box<[_]> = pairs.into_iter().map(|(k, x)| (OwnedKey::new(k), x)).collect();
        let size = (4 * entries.len() + 1).next_power_of_two();
        let mut buckets = vec![0; size].into_boxed_slice();
        for (number, (key, _)) in (1..).zip(&entries) {
            let mut at = key.hash as usize % size;
            while buckets[at] != 0 {
                at = (at + 1) % size;
            }
            buckets[at] = number;
        }
        Self { buckets, entries }
    }
}
