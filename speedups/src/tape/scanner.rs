//! Scans JSON text into a tape. Punctuation, short numbers and short strings of ASCII are read
//! here, where a call for each would cost more than the reading. jiter reads all the others.
//!
//! A repeated key is not noticed here. Every object is built in the end, and building notices.

use jiter::{Jiter, NumberFloat};

use super::{ARRAY, BOOLEAN, FRACTION, INTEGER, MAX_DEPTH, NULL, OBJECT, STRING};
use super::{ASCII, ESCAPED, SHORT, SMALL_INTEGER, TRUE, Tape, Token};
use crate::doubt::{GiveUp, Sure, require};
use crate::keys::Key;
use crate::number::Number;
use crate::spelling::special_bytes;

const LONGEST_NUMBER: usize = 1000;
const POWERS_OF_TEN: [f64; 15] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
const SPACES: u64 = u64::from_le_bytes([b' '; 8]);

/// The memory of a tape, which one call leaves for the next.
#[derive(Default)]
pub struct Buffers {
    tokens: Vec<Token>,
    unescaped: Vec<u8>,
    spare: Vec<u8>,
    /// Whether the caller knows all of the text to be ASCII.
    is_ascii: bool,
}

impl Buffers {
    #[inline(always)]
    pub fn scan<'a>(&'a mut self, text: &'a [u8], is_ascii: bool) -> Sure<Tape<'a>> {
        require(u32::try_from(text.len()).is_ok())?;
        self.tokens.clear();
        self.unescaped.clear();
        self.is_ascii = is_ascii;
        let end = self.value(text, next_mark(text, 0), 0)?;
        require(next_mark(text, end).1 == text.len())?;
        Ok(Tape { text, tokens: &self.tokens, unescaped: &self.unescaped })
    }

    pub fn bytes_held(&self) -> usize {
        size_of::<Token>() * self.tokens.capacity()
            + self.unescaped.capacity()
            + self.spare.capacity()
    }

    /// Adds the tokens of the value that starts with this byte, and gives the index after it.
    #[inline(always)]
    fn value(&mut self, text: &[u8], (first, at): (u8, usize), depth: usize) -> Sure<usize> {
        let word = |word: &[u8], kind, flags| {
            require(text.get(at..at + word.len()) == Some(word))?;
            Sure::Ok((Token { kind, flags, ..Token::default() }, at + word.len()))
        };
        let (token, end) = match first {
            b'"' => self.string(text, at)?,
            b'{' => return self.object(text, at, depth + 1),
            b'[' => return self.array(text, at, depth + 1),
            b't' => word(b"true", BOOLEAN, TRUE)?,
            b'f' => word(b"false", BOOLEAN, 0)?,
            b'n' => word(b"null", NULL, 0)?,
            _ => number(text, at)?,
        };
        self.tokens.push(token);
        Ok(end)
    }

    fn object(&mut self, text: &[u8], at: usize, depth: usize) -> Sure<usize> {
        let (own, mut count) = (self.open(depth)?, 0);
        let mut mark = next_mark(text, at + 1);
        if mark.0 != b'}' {
            loop {
                require(mark.0 == b'"')?;
                let (mut key, end) = self.string(text, mark.1)?;
                let source = if key.flags & ESCAPED == 0 { text } else { &self.unescaped };
                let hash = Key::within(source, key.start as usize, key.payload as usize).hash;
                key.payload |= u64::from(hash) << 32;
                self.tokens.push(key);
                let (colon, at) = next_mark(text, end);
                require(colon == b':')?;
                let end = self.value(text, next_mark(text, at + 1), depth)?;
                (mark, count) = (next_mark(text, end), count + 1);
                if mark.0 != b',' {
                    break;
                }
                mark = next_mark(text, mark.1 + 1);
            }
        }
        self.close(own, OBJECT, count);
        require(mark.0 == b'}').map(|()| mark.1 + 1)
    }

    fn array(&mut self, text: &[u8], at: usize, depth: usize) -> Sure<usize> {
        let (own, mut count) = (self.open(depth)?, 0);
        let mut mark = next_mark(text, at + 1);
        if mark.0 != b']' {
            loop {
                (mark, count) = (next_mark(text, self.value(text, mark, depth)?), count + 1);
                if mark.0 != b',' {
                    break;
                }
                mark = next_mark(text, mark.1 + 1);
            }
        }
        self.close(own, ARRAY, count);
        require(mark.0 == b']').map(|()| mark.1 + 1)
    }

    #[inline(always)]
    fn open(&mut self, depth: usize) -> Sure<usize> {
        self.tokens.push(Token::default());
        require(depth <= MAX_DEPTH).map(|()| self.tokens.len() - 1)
    }

    #[inline(always)]
    fn close(&mut self, own: usize, kind: u8, count: u64) {
        let payload = ((self.tokens.len() - own - 1) as u64) << 32 | count;
        self.tokens[own] = Token { kind, start: own as u32 + 1, payload, ..Token::default() };
    }

    #[inline(always)]
    fn string(&mut self, text: &[u8], quote: usize) -> Sure<(Token, usize)> {
        let (start, mut at) = (quote + 1, quote + 1);
        while at < start + 64
            && let Some(word) = text.get(at..).and_then(<[u8]>::first_chunk)
        {
            let word = u64::from_le_bytes(*word);
            let found = special_bytes(word) | word & HIGH_BITS;
            if found != 0 {
                let shift = found.trailing_zeros() & !7;
                if (word >> shift) as u8 != b'"' {
                    break;
                }
                let end = at + shift as usize / 8;
                return Ok((string_token(ASCII, start, end - start), end + 1));
            }
            at += 8;
        }
        self.other_string(text, quote)
    }

    /// jiter lends a string from the text itself, unless the string has escapes.
    #[inline(never)]
    fn other_string(&mut self, text: &[u8], quote: usize) -> Sure<(Token, usize)> {
        let mut jiter = Jiter::with_tape(&text[quote..], std::mem::take(&mut self.spare));
        let bytes = jiter.known_str()?.as_bytes();
        let token = if bytes.as_ptr() == text[quote + 1..].as_ptr() {
            let flags = if self.is_ascii || bytes.is_ascii() { ASCII } else { 0 };
            string_token(flags, quote + 1, bytes.len())
        } else {
            let (flags, start) = (if bytes.is_ascii() { ASCII } else { 0 }, self.unescaped.len());
            self.unescaped.extend_from_slice(bytes);
            string_token(flags | ESCAPED, start, bytes.len())
        };
        let end = quote + jiter.current_index();
        self.spare = jiter.into_tape();
        Ok((token, end))
    }
}

#[inline(always)]
fn string_token(flags: u8, start: usize, length: usize) -> Token {
    Token { kind: STRING, flags, width: 0, start: start as u32, payload: length as u64 }
}

/// The next byte that is not white space, and its index. At the end of the text the byte is 0.
#[inline(always)]
fn next_mark(text: &[u8], mut at: usize) -> (u8, usize) {
    loop {
        let byte = text.get(at).copied().unwrap_or(0);
        if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
            return (byte, at);
        }
        at += 1;
        if byte != b' '
            && let Some(indent) = text[at..].first_chunk()
        {
            at += (u64::from_le_bytes(*indent) ^ SPACES).trailing_zeros() as usize / 8;
        }
    }
}

/// Reads an integer of up to 18 digits, or a fraction of up to 15 characters with no exponent.
fn number(text: &[u8], start: usize) -> Sure<(Token, usize)> {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    let digits = |mut at: usize, mut size: i64| {
        while let digit @ b'0'..=b'9' = byte(at) {
            (at, size) = (at + 1, size.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')));
        }
        (at, size)
    };
    let is_negative = byte(start) == b'-';
    let first = start + usize::from(is_negative);
    let (point, whole) = digits(first, 0);
    require(point == first + 1 || (point > first && byte(first) != b'0'))?;
    let (end, size) = if byte(point) == b'.' { digits(point + 1, whole) } else { (point, whole) };
    require(end != point + 1)?;
    let is_short = end - start < 16;
    if byte(end) | 0x20 == b'e' || !(is_short || (end == point && end - first <= 18)) {
        return long_number(text, start);
    }
    let (kind, flags, payload) = if end == point {
        let flags = if is_short { SMALL_INTEGER | SHORT } else { SMALL_INTEGER };
        (INTEGER, flags, if is_negative { -size } else { size } as u64)
    } else {
        // Both are exact as doubles, so their quotient is the nearest double.
        let size = size as f64 / POWERS_OF_TEN[end - point - 1];
        let kind = if size as i64 as f64 == size { INTEGER } else { FRACTION };
        (kind, SHORT, if is_negative { -size } else { size }.to_bits())
    };
    Ok((Token { kind, flags, width: (end - start) as u16, start: start as u32, payload }, end))
}

#[inline(never)]
fn long_number(text: &[u8], start: usize) -> Sure<(Token, usize)> {
    let mut jiter = Jiter::new(&text[start..]);
    let literal = jiter.next_number_bytes()?;
    let exponent = literal.iter().rposition(|byte| byte | 0x20 == b'e');
    let exponent = exponent.map_or(&[][..], |at| &literal[at..]);
    require(literal.len() <= LONGEST_NUMBER)?;
    require(exponent.iter().filter(|byte| byte.is_ascii_digit()).count() <= 4)?;
    let nearest = NumberFloat::from_bytes(literal, false).map_err(|_| GiveUp)?.0;
    require(nearest.is_finite())?;
    let is_whole = Number { literal, nearest, is_short: false }.is_whole();
    let (kind, width) = (if is_whole { INTEGER } else { FRACTION }, literal.len() as u16);
    let token = Token { kind, flags: 0, width, start: start as u32, payload: nearest.to_bits() };
    Ok((token, start + literal.len()))
}
