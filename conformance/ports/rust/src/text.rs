//! The text stage: the places where serde_json and the document semantics differ.

use serde_json::{value::RawValue, Deserializer, Value};

const MAX_BYTES: usize = 64 << 20;
const MAX_DEPTH: i64 = 128;

/// The document, or the keyword of its refusal.
pub fn parse(text: &str) -> Result<Value, &'static str> {
    let (strings, depth) = scan(text);
    if text.len() > MAX_BYTES || depth > MAX_DEPTH {
        return Err("limit");
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // A raw value checks the grammar without reading numbers, so syntax outranks overflow.
    // It lets a lone surrogate escape through, which reading each string catches.
    let is_json = serde_json::from_str::<&RawValue>(text).is_ok();
    if !is_json
        || strings
            .iter()
            .any(|s| serde_json::from_str::<String>(s).is_err())
    {
        return Err("syntax");
    }
    let mut reader = Deserializer::from_str(text);
    reader.disable_recursion_limit(); // Its own stops at 127.
    reader
        .into_iter()
        .next()
        .and_then(Result::ok)
        .ok_or("range")
}

/// The string literals, and the deepest nesting of brackets outside them.
fn scan(text: &str) -> (Vec<&str>, i64) {
    let (mut strings, mut depth, mut deepest) = (Vec::new(), 0, 0);
    let mut opened = None;
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match (opened, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(start), b'"') => {
                strings.push(&text[start..=index]);
                opened = None;
            }
            (None, b'"') => opened = Some(index),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth -= 1,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    (strings, deepest)
}
