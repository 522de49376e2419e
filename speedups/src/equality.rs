//! JSON's equality, for `enum` and `uniqueItems`: 1 is 1.0, and members have no order.

use std::collections::HashSet;

use crate::keys::mix;
use crate::number::Digits;
use crate::tape::{ARRAY, FRACTION, INTEGER, OBJECT, STRING, Value};

/// Bytes that two values share just if they are equal.
pub fn canonical(value: Value<'_>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(32);
    write_canonical(value, &mut bytes);
    bytes
}

fn write_canonical(value: Value<'_>, out: &mut Vec<u8>) {
    // UTF-8 has no such byte.
    const END: u8 = 0xFF;
    out.push(value.kind());
    match value.kind() {
        STRING => out.extend_from_slice(value.text().bytes()),
        INTEGER | FRACTION => {
            let exact = Digits::of(value.number().literal);
            out.push(exact.is_negative.into());
            out.extend(exact.exponent.to_le_bytes());
            out.extend(exact.digits());
        }
        ARRAY => value.items().for_each(|item| write_canonical(item, out)),
        OBJECT => {
            let mut members: Vec<_> = value.members().collect();
            members.sort_unstable_by_key(|(key, _)| key.text().bytes());
            for (key, member) in members {
                write_canonical(key, out);
                write_canonical(member, out);
            }
        }
        _ => out.push(value.is_true().into()),
    }
    out.push(END);
}

/// A number that equal values share, and few others do.
fn fingerprint(value: Value<'_>) -> u64 {
    match value.kind() {
        STRING => value.hashed().hash.into(),
        INTEGER | FRACTION => (value.number().nearest + 0.0).to_bits(),
        ARRAY => value.items().fold(1, |state, item| mix(state, fingerprint(item))),
        OBJECT => value.members().fold(2, |sum: u64, (key, member)| {
            sum.wrapping_add(mix(key.key().hash.into(), fingerprint(member)))
        }),
        kind => u64::from(kind) + u64::from(value.is_true()),
    }
}

/// Whether no two items of an array are equal.
pub fn is_unique(array: Value<'_>) -> bool {
    if array.len() < 2 {
        return true;
    }
    if array.len() <= 6 && array.items().all(|item| item.is(STRING)) {
        let texts = || array.items().map(|item| item.text().bytes());
        return texts().enumerate().all(|(at, a)| !texts().take(at).any(|b| a == b));
    }
    let mut prints = Vec::with_capacity(array.len());
    prints.extend(array.items().map(fingerprint));
    prints.sort_unstable();
    if prints.windows(2).all(|pair| pair[0] != pair[1]) {
        return true;
    }
    let mut seen = HashSet::new();
    array.items().all(|item| seen.insert(canonical(item)))
}
