//! Bytes to a JSON value, which is the first stage.

use serde::Deserialize;
use serde_json::{Deserializer, Value};

const MAX_BYTES: usize = 64 << 20;
const MAX_DEPTH: i64 = 128;

/// The value, or the keyword of the first fault in the order size, UTF-8, depth, syntax, range.
pub fn parse(bytes: &[u8]) -> Result<Value, &'static str> {
    if bytes.len() > MAX_BYTES {
        return Err("limit");
    }
    let text = std::str::from_utf8(bytes).map_err(|_| "syntax")?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if too_deep(text) {
        return Err("limit");
    }
    // serde_json stops at the first fault, but bad syntax outranks an overflow that comes before it.
    read(text).map_err(|_| match read(&with_small_numbers(text)) {
        Ok(_) => "range",
        Err(_) => "syntax",
    })
}

/// Parses without serde_json's own depth limit, which is one level short.
fn read(text: &str) -> serde_json::Result<Value> {
    let mut reader = Deserializer::from_str(text);
    reader.disable_recursion_limit();
    let value = Value::deserialize(&mut reader)?;
    reader.end()?;
    Ok(value)
}

fn too_deep(text: &str) -> bool {
    let mut depth = 0;
    scan(text).any(|(c, quoted)| {
        match c {
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

/// Cuts each run of digits to two: no number then overflows, and a leading zero is still wrong.
fn with_small_numbers(text: &str) -> String {
    let mut run = 0;
    scan(text)
        .filter_map(|(c, quoted)| {
            run = if c.is_ascii_digit() && !quoted {
                run + 1
            } else {
                0
            };
            (run <= 2).then_some(c)
        })
        .collect()
}

/// Each character, and whether it is within a string. The text need not be JSON.
fn scan(text: &str) -> impl Iterator<Item = (char, bool)> + '_ {
    let (mut quoted, mut escaped) = (false, false);
    text.chars().map(move |c| {
        match c {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            _ => {}
        }
        (c, quoted)
    })
}
