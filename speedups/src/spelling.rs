//! Writes strings and numbers with the bytes that the Python encoder gives them.

use crate::number::Digits;

/// Zero unless one of eight bytes is a quote, a backslash or a control character. Its lowest bit is
/// then in the first such byte.
#[inline(always)]
pub fn special_bytes(word: u64) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Flipping this bit leaves the controls below 0x20, and makes a quote 0x20 itself.
    let controls = (word ^ (ONES * 2)).wrapping_sub(ONES * 0x21);
    let backslashes = (word ^ (ONES * u64::from(b'\\'))).wrapping_sub(ONES);
    (controls | backslashes) & !word & (ONES * 0x80)
}

#[inline(always)]
fn needs_escape(word: [u8; 8]) -> bool {
    special_bytes(u64::from_le_bytes(word)) != 0
}

#[inline(always)]
fn is_special(byte: u8) -> bool {
    byte < 0x20 || byte == b'"' || byte == b'\\'
}

/// How many bytes at the start need no escape.
#[inline(always)]
fn plain_length(text: &[u8]) -> usize {
    let (words, _) = text.as_chunks();
    let clean = words.iter().position(|&word| needs_escape(word));
    if clean.is_none() && text.last_chunk().is_some_and(|&last| !needs_escape(last)) {
        return text.len();
    }
    let start = 8 * clean.unwrap_or(words.len());
    text[start..].iter().position(|&byte| is_special(byte)).map_or(text.len(), |at| start + at)
}

#[inline(always)]
pub fn write_string(mut text: &[u8], out: &mut Vec<u8>) {
    out.reserve(text.len() + 2);
    out.push(b'"');
    loop {
        let (plain, rest) = text.split_at(plain_length(text));
        out.extend_from_slice(plain);
        let Some((&special, rest)) = rest.split_first() else { break };
        write_escape(special, out);
        text = rest;
    }
    out.push(b'"');
}

fn write_escape(byte: u8, out: &mut Vec<u8>) {
    let letter = match byte {
        b'"' | b'\\' => byte,
        b'\n' => b'n',
        b'\r' => b'r',
        b'\t' => b't',
        0x08 => b'b',
        0x0C => b'f',
        _ => {
            let low = b"0123456789abcdef"[usize::from(byte & 15)];
            return out.extend([b'\\', b'u', b'0', b'0', b'0' + (byte >> 4), low]);
        }
    };
    out.extend([b'\\', letter]);
}

#[inline]
pub fn write_integer(integer: i64, out: &mut Vec<u8>) {
    let (mut digits, mut start, mut rest) = ([b'-'; 20], 20, integer.unsigned_abs());
    loop {
        start -= 1;
        (digits[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        if rest == 0 {
            break;
        }
    }
    out.extend_from_slice(&digits[start - usize::from(integer < 0)..]);
}

/// As JavaScript writes a finite double, but with an exponent from 2^53 up, and -0.0.
pub fn write_double(double: f64, out: &mut Vec<u8>) {
    let is_fixed = (1e-6..9_007_199_254_740_992.0).contains(&double.abs());
    if double == 0.0 {
        return out.extend_from_slice(if double.is_sign_negative() { b"-0.0" } else { b"0" });
    }
    if is_fixed && double as i64 as f64 == double {
        return write_integer(double as i64, out);
    }
    let mut buffer = ryu::Buffer::new();
    let shortest = buffer.format_finite(double).as_bytes();
    if is_fixed && double.abs() >= 1e-4 {
        return out.extend_from_slice(shortest);
    }
    let exact = Digits::of(shortest);
    out.extend(exact.is_negative.then_some(b'-'));
    if is_fixed {
        out.extend_from_slice(b"0.");
        out.extend((exact.magnitude()..0).map(|_| b'0').chain(exact.digits()));
        return;
    }
    for (index, digit) in exact.digits().enumerate() {
        out.extend((index == 1).then_some(b'.').into_iter().chain([digit]));
    }
    out.extend_from_slice(if exact.magnitude() > 0 { b"e+" } else { b"e" });
    write_integer(exact.magnitude() - 1, out);
}
