//! Finds a string among those that a schema lists.

/// A string with its hash.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub bytes: &'a [u8],
    pub hash: u32,
}

impl<'a> Key<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, hash: hash(bytes) as u32 }
    }
}

/// A key that a table keeps.
pub struct OwnedKey {
    bytes: Box<[u8]>,
    hash: u32,
}

impl OwnedKey {
    pub fn new(key: Key<'_>) -> Self {
        Self { bytes: key.bytes.into(), hash: key.hash }
    }

    #[inline(always)]
    pub fn key(&self) -> Key<'_> {
        Key { bytes: &self.bytes, hash: self.hash }
    }

    #[inline(always)]
    pub fn is(&self, key: Key<'_>) -> bool {
        self.hash == key.hash && same(&self.bytes, key.bytes)
    }
}

/// The first and last words of up to 16 bytes, which between them hold every byte.
#[inline(always)]
fn ends(bytes: &[u8]) -> (u64, u64) {
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into())
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        (u64::from(first) << 8 | u64::from(bytes[bytes.len() / 2]), last.into())
    } else {
        (0, 0)
    }
}

/// Equality, without a call for the short strings that most keys are.
#[inline(always)]
pub fn same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && if a.len() <= 16 { ends(a) == ends(b) } else { a == b }
}

/// Stirs two words into one.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// A quick hash with no secret. No table that a document can fill depends on it for its speed.
#[inline(always)]
pub fn hash(bytes: &[u8]) -> u64 {
    let (mut state, mut rest) = (bytes.len() as u64, bytes);
    while rest.len() > 16 {
        let (first, last) = ends(&rest[..16]);
        (state, rest) = (mix(first, last ^ state), &rest[16..]);
    }
    let (first, last) = ends(rest);
    mix(first, last ^ state.rotate_right(8))
}

/// A map that is filled once, from a table.
pub struct KeyMap<T> {
    /// By hash, one more than the index of an entry, or 0. At least half are 0.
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
        let size = (3 * entries.len() + 1).next_power_of_two();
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
