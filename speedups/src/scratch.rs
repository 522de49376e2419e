//! The memory that one call leaves for the next, so that a small document allocates only its model.

use std::sync::Mutex;

use crate::key_cache::KeyCache;
use crate::tape::Buffers;

const MOST_BYTES_KEPT: usize = 4 << 20;

#[derive(Default)]
pub struct Scratch {
    pub tape: Buffers,
    pub keys: KeyCache,
    pub text: Vec<u8>,
}

static SHARED: Mutex<Option<Scratch>> = Mutex::new(None);

/// A call that finds the memory in use, by another thread or by its own caller, makes its own.
#[inline(always)]
pub fn with_scratch<T>(work: impl FnOnce(&mut Scratch) -> T) -> T {
    let (mut shared, mut own) = (SHARED.try_lock(), None);
    let scratch = match &mut shared {
        Ok(kept) => kept
            .get_or_insert_with(|| Scratch { keys: KeyCache::with_room(), ..Scratch::default() }),
        Err(_) => own.insert(Scratch::default()),
    };
    let result = work(scratch);
    if scratch.tape.bytes_held() + scratch.text.capacity() > MOST_BYTES_KEPT {
        (scratch.tape, scratch.text) = Default::default();
    }
    result
}
