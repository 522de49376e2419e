//! Scans JSON text into a flat list of tokens, which checks can go over as often as they need.
//!
//! A repeated key is not noticed here. Every object is built in the end, and building notices.

use jiter::{Jiter, NumberFloat, Peek};

use crate::doubt::{GiveUp, Sure, require};
use crate::keys::{Key, OwnedKey};
use crate::number::Number;

/// A set of kinds of value, with the bits that the generator gives them.
pub type Kinds = u8;
pub const OBJECT: Kinds = 1;
pub const ARRAY: Kinds = 2;
pub const STRING: Kinds = 4;
pub const INTEGER: Kinds = 8;
pub const FRACTION: Kinds = 16;
pub const BOOLEAN: Kinds = 32;
pub const NULL: Kinds = 64;
pub const NUMBER: Kinds = INTEGER | FRACTION;
pub const ANYTHING: Kinds = 127;

pub const MAX_DEPTH: usize = 128;
const LONGEST_NUMBER: usize = 1000;
const POWERS_OF_TEN: [f64; 15] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];

// The flags of a string, of a number, and of a boolean.
const ASCII: u8 = 1;
const ESCAPED: u8 = 2;
const SMALL_INTEGER: u8 = 1;
const SHORT: u8 = 2;
const TRUE: u8 = 1;

/// A value or a key. The tokens of a container's contents follow its own.
#[derive(Clone, Copy, Default)]
pub struct Token {
    kind: Kinds,
    flags: u8,
    /// The length of a number's literal.
    width: u16,
    /// Where a string or a literal starts. For a container, the index of the next token.
    start: u32,
    /// The bits of a number. Otherwise a length, and above it a key's hash or a container's span.
    payload: u64,
}

/// The memory of a tape, which one call leaves for the next.
#[derive(Default)]
pub struct Buffers {
    tokens: Vec<Token>,
    unescaped: Vec<u8>,
    spare: Vec<u8>,
}

impl Buffers {
    /// Scans a document. `is_ascii` says that the caller knows all of it to be ASCII.
    pub fn scan<'a>(&'a mut self, text: &'a [u8], is_ascii: bool) -> Sure<Tape<'a>> {
        require(u32::try_from(text.len()).is_ok())?;
        self.tokens.clear();
        self.unescaped.clear();
        let mut jiter = Jiter::with_tape(text, std::mem::take(&mut self.spare));
        let (tokens, unescaped) = (&mut self.tokens, &mut self.unescaped);
        let first = jiter.peek()?;
        Scanner { text, is_ascii, tokens, unescaped }.value(&mut jiter, first, 0)?;
        jiter.finish()?;
        self.spare = jiter.into_tape();
        Ok(Tape { text, tokens: &self.tokens, unescaped: &self.unescaped })
    }

    pub fn bytes_held(&self) -> usize {
        size_of::<Token>() * self.tokens.capacity()
            + self.unescaped.capacity()
            + self.spare.capacity()
    }
}

struct Scanner<'a> {
    text: &'a [u8],
    is_ascii: bool,
    tokens: &'a mut Vec<Token>,
    unescaped: &'a mut Vec<u8>,
}

impl Scanner<'_> {
    #[inline(always)]
    fn value(&mut self, jiter: &mut Jiter<'_>, peek: Peek, depth: usize) -> Sure<()> {
        let token = match peek {
            Peek::String => self.string(jiter.known_str()?.as_bytes()),
            Peek::Object | Peek::Array => return self.container(jiter, peek, depth + 1),
            Peek::True | Peek::False => {
                let flags = if jiter.known_bool(peek)? { TRUE } else { 0 };
                Token { kind: BOOLEAN, flags, ..Token::default() }
            }
            Peek::Null => {
                jiter.known_null()?;
                Token { kind: NULL, ..Token::default() }
            }
            _ => {
                let start = jiter.current_index() as u32;
                number(jiter.known_number_bytes(peek)?, start)?
            }
        };
        self.tokens.push(token);
        Ok(())
    }

    fn container(&mut self, jiter: &mut Jiter<'_>, peek: Peek, depth: usize) -> Sure<()> {
        require(depth <= MAX_DEPTH)?;
        let (at, mut count) = (self.tokens.len(), 0);
        self.tokens.push(Token::default());
        let kind = if peek == Peek::Object {
            let mut next = jiter.known_object()?;
            while let Some(key) = next {
                let mut token = self.string(key.as_bytes());
                token.payload |= u64::from(Key::new(key.as_bytes()).hash) << 32;
                self.tokens.push(token);
                let peek = jiter.peek()?;
                self.value(jiter, peek, depth)?;
                (next, count) = (jiter.next_key()?, count + 1);
            }
            OBJECT
        } else {
            let mut next = jiter.known_array()?;
            while let Some(peek) = next {
                self.value(jiter, peek, depth)?;
                (next, count) = (jiter.array_step()?, count + 1);
            }
            ARRAY
        };
        let payload = ((self.tokens.len() - at - 1) as u64) << 32 | count;
        self.tokens[at] = Token { kind, start: at as u32 + 1, payload, ..Token::default() };
        Ok(())
    }

    /// jiter lends a string from the text itself, unless the string has escapes.
    #[inline(always)]
    fn string(&mut self, bytes: &[u8]) -> Token {
        let mut start = bytes.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let flags = if start < self.text.len() {
            if self.is_ascii || bytes.is_ascii() { ASCII } else { 0 }
        } else {
            start = self.unescaped.len();
            self.unescaped.extend_from_slice(bytes);
            if bytes.is_ascii() { ESCAPED | ASCII } else { ESCAPED }
        };
        Token { kind: STRING, flags, width: 0, start: start as u32, payload: bytes.len() as u64 }
    }
}

#[inline(always)]
fn number(literal: &[u8], start: u32) -> Sure<Token> {
    let is_negative = literal.first() == Some(&b'-');
    let (digits, width) = (&literal[usize::from(is_negative)..], literal.len() as u16);
    let (mut size, mut point) = (0i64, None);
    if digits.len() > 18 {
        return long_number(literal, start);
    }
    for (index, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => size = size * 10 + i64::from(byte - b'0'),
            b'.' if width < 16 => point = Some(index),
            _ => return long_number(literal, start),
        }
    }
    let Some(point) = point else {
        let flags = if width < 16 { SMALL_INTEGER | SHORT } else { SMALL_INTEGER };
        let payload = if is_negative { -size } else { size } as u64;
        return Ok(Token { kind: INTEGER, flags, width, start, payload });
    };
    // Both are exact as doubles, so their quotient is the nearest double.
    let size = size as f64 / POWERS_OF_TEN[digits.len() - point - 1];
    let kind = if size as i64 as f64 == size { INTEGER } else { FRACTION };
    let payload = if is_negative { -size } else { size }.to_bits();
    Ok(Token { kind, flags: SHORT, width, start, payload })
}

fn long_number(literal: &[u8], start: u32) -> Sure<Token> {
    let exponent = literal.iter().rposition(|byte| byte | 0x20 == b'e');
    let exponent = exponent.map_or(&[][..], |at| &literal[at..]);
    require(literal.len() <= LONGEST_NUMBER)?;
    require(exponent.iter().filter(|byte| byte.is_ascii_digit()).count() <= 4)?;
    let nearest = NumberFloat::from_bytes(literal, false).map_err(|_| GiveUp)?.0;
    require(nearest.is_finite())?;
    let is_whole = Number { literal, nearest, is_short: false }.is_whole();
    let kind = if is_whole { INTEGER } else { FRACTION };
    Ok(Token { kind, flags: 0, width: literal.len() as u16, start, payload: nearest.to_bits() })
}

/// A scanned document.
pub struct Tape<'a> {
    text: &'a [u8],
    tokens: &'a [Token],
    unescaped: &'a [u8],
}

impl Tape<'_> {
    pub fn root(&self) -> Value<'_> {
        Value { tape: self, token: &self.tokens[0] }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }
}

/// The UTF-8 of a string.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    bytes: &'a [u8],
    is_ascii: bool,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, is_ascii: bytes.is_ascii() }
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    #[inline(always)]
    pub fn is_ascii(self) -> bool {
        self.is_ascii
    }

    pub fn code_points(self) -> usize {
        if self.is_ascii {
            return self.bytes.len();
        }
        self.bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
    }
}

/// One value on a tape. Each accessor is for the kinds that its name suggests.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    tape: &'a Tape<'a>,
    token: &'a Token,
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub fn kind(self) -> Kinds {
        self.token.kind
    }

    #[inline(always)]
    pub fn is(self, kinds: Kinds) -> bool {
        self.token.kind & kinds != 0
    }

    /// A number that no other value on the tape has.
    pub fn identity(self) -> usize {
        std::ptr::from_ref(self.token).addr()
    }

    #[inline(always)]
    pub fn is_true(self) -> bool {
        self.token.kind == BOOLEAN && self.token.flags == TRUE
    }

    #[inline(always)]
    pub fn text(self) -> Text<'a> {
        let Token { kind, flags, start, payload, .. } = *self.token;
        let source = if flags & ESCAPED == 0 { self.tape.text } else { self.tape.unescaped };
        let range = start as usize..start as usize + payload as u32 as usize;
        let bytes = source.get(range).unwrap_or_default();
        Text { bytes, is_ascii: kind == STRING && flags & ASCII != 0 }
    }

    /// The key of a member, whose hash the tape has.
    #[inline(always)]
    pub fn key(self) -> Key<'a> {
        Key { bytes: self.text().bytes, hash: (self.token.payload >> 32) as u32 }
    }

    /// Any other string, as a key.
    #[inline(always)]
    pub fn hashed(self) -> Key<'a> {
        Key::new(self.text().bytes)
    }

    /// A number that is written as an integer of up to 18 digits.
    #[inline(always)]
    pub fn small_integer(self) -> Option<i64> {
        let is_small = self.token.kind == INTEGER && self.token.flags & SMALL_INTEGER != 0;
        is_small.then_some(self.token.payload as i64)
    }

    #[inline(always)]
    pub fn number(self) -> Number<'a> {
        let Token { flags, width, start, payload, .. } = *self.token;
        let is_small = flags & SMALL_INTEGER != 0;
        let range = start as usize..start as usize + width as usize;
        Number {
            literal: self.tape.text.get(range).unwrap_or_default(),
            nearest: if is_small { payload as i64 as f64 } else { f64::from_bits(payload) },
            is_short: flags & SHORT != 0,
        }
    }

    /// How many items or members a container has.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.token.payload as u32 as usize
    }

    #[inline(always)]
    fn span(self) -> usize {
        if self.is(OBJECT | ARRAY) { (self.token.payload >> 32) as usize } else { 0 }
    }

    #[inline(always)]
    pub fn items(self) -> Items<'a> {
        let start = self.token.start as usize;
        let rest = self.tape.tokens.get(start..start + self.span()).unwrap_or_default();
        Items { tape: self.tape, rest }
    }

    /// Each key, as a string's value, with its member.
    #[inline(always)]
    pub fn members(self) -> Members<'a> {
        Members(self.items())
    }

    #[inline]
    pub fn member(self, wanted: &OwnedKey) -> Option<Value<'a>> {
        let hash = wanted.key().hash;
        let is_wanted =
            |key: Value| (key.token.payload >> 32) as u32 == hash && wanted.is(key.key());
        self.members().find(|&(key, _)| is_wanted(key)).map(|(_, member)| member)
    }
}

#[derive(Clone)]
pub struct Items<'a> {
    tape: &'a Tape<'a>,
    rest: &'a [Token],
}

impl<'a> Iterator for Items<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        let (token, after) = self.rest.split_first()?;
        let value = Value { tape: self.tape, token };
        self.rest = after.get(value.span()..)?;
        Some(value)
    }
}

pub struct Members<'a>(Items<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (Value<'a>, Value<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (token, after) = self.0.rest.split_first()?;
        self.0.rest = after;
        Some((Value { tape: self.0.tape, token }, self.0.next()?))
    }
}
