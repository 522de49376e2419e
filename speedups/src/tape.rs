//! A document as a flat list of tokens, which checks can go over as often as they need.

mod scanner;

pub use scanner::Buffers;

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
        Key { hash: (self.token.payload >> 32) as u32, ..self.hashed() }
    }

    /// Any other string, as a key.
    #[inline(always)]
    pub fn hashed(self) -> Key<'a> {
        let Token { flags, start, payload, .. } = *self.token;
        let source = if flags & ESCAPED == 0 { self.tape.text } else { self.tape.unescaped };
        Key::within(source, start as usize, payload as u32 as usize)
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

    #[inline(always)]
    pub fn member(self, wanted: &OwnedKey) -> Option<Value<'a>> {
        let hash = wanted.hash;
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
