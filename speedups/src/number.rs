//! Judges a number by its exact decimal value, and by its nearest double wherever that tells.

use std::cmp::Ordering;

use crate::doubt::{GiveUp, Sure, require};

/// A literal with its nearest double.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub literal: &'a [u8],
    pub nearest: f64,
    /// Whether it has at most 15 characters and no exponent. No two such share a double.
    pub is_short: bool,
}

impl Number<'_> {
    #[inline(always)]
    pub fn compare(self, other: Number<'_>) -> Ordering {
        if self.nearest < other.nearest {
            Ordering::Less
        } else if self.nearest > other.nearest {
            Ordering::Greater
        } else if self.is_short && other.is_short {
            Ordering::Equal
        } else {
            Digits::of(self.literal).compare(&Digits::of(other.literal))
        }
    }

    pub fn is_whole(self) -> bool {
        let is_round = self.nearest.abs() >= 9e15 || self.nearest as i64 as f64 == self.nearest;
        is_round && (self.is_short || Digits::of(self.literal).exponent >= 0)
    }

    /// Whether it has the value of its nearest double's shortest spelling.
    #[inline(always)]
    pub fn fits_double(self) -> bool {
        self.is_short || self.is_shortest()
    }

    fn is_shortest(self) -> bool {
        let mut buffer = ryu::Buffer::new();
        let shortest = buffer.format_finite(self.nearest).as_bytes();
        shortest == self.literal || Digits::of(shortest) == Digits::of(self.literal)
    }

    pub fn has_exponent(self) -> bool {
        !self.is_short && self.literal.iter().any(|byte| byte | 0x20 == b'e')
    }

    /// Whether a `number` field takes it: it fits a double, or is small, or has an exponent.
    #[inline(always)]
    pub fn is_held_as_double(self) -> bool {
        self.nearest.abs() < 1e13
            || self.has_exponent()
            || self.fits_double()
            || Digits::of(self.literal).magnitude() <= 13
    }

    /// The value of a whole number of up to 30 digits.
    pub fn whole(self) -> Sure<i128> {
        let own = Digits::of(self.literal);
        require(own.exponent >= 0 && own.magnitude() <= 30)?;
        let size = own.coefficient()? as i128 * 10i128.pow(own.exponent as u32);
        Ok(if own.is_negative { -size } else { size })
    }
}

/// A number that a table keeps.
pub struct Limit {
    literal: Box<[u8]>,
    nearest: f64,
    is_short: bool,
}

impl Limit {
    pub fn new(number: Number<'_>) -> Self {
        Self { literal: number.literal.into(), nearest: number.nearest, is_short: number.is_short }
    }

    #[inline(always)]
    pub fn number(&self) -> Number<'_> {
        Number { literal: &self.literal, nearest: self.nearest, is_short: self.is_short }
    }
}

/// The number of `multipleOf`: a coefficient that does not end in 0, times a power of ten.
pub struct Divisor {
    coefficient: u128,
    exponent: i64,
    whole: Option<i64>,
}

impl Divisor {
    pub fn new(number: Number<'_>) -> Sure<Self> {
        let digits = Digits::of(number.literal);
        let whole = number.whole().ok().and_then(|whole| whole.try_into().ok());
        require(digits.sign() > 0)?;
        Ok(Self { coefficient: digits.coefficient()?, exponent: digits.exponent, whole })
    }

    pub fn divides_integer(&self, integer: i64) -> Option<bool> {
        self.whole.map(|whole| integer % whole == 0)
    }

    pub fn divides(&self, number: Number<'_>) -> bool {
        let own = Digits::of(number.literal);
        if own.sign() == 0 || own.exponent < self.exponent {
            return own.sign() == 0;
        }
        if self.coefficient == 1 {
            return true;
        }
        // The coefficient has under 128 factors of 2 or 5, so further zeros would change nothing.
        let zeros = std::iter::repeat_n(b'0', (own.exponent - self.exponent).min(128) as usize);
        let step = |rest: u128, digit| (rest * 10 + u128::from(digit - b'0')) % self.coefficient;
        own.digits().chain(zeros).fold(0, step) == 0
    }
}

/// An exact value: digits that neither start nor end with 0, times a power of ten.
pub struct Digits<'a> {
    pub is_negative: bool,
    /// The digits as they stand in the literal, perhaps with its point among them.
    span: &'a [u8],
    count: usize,
    pub exponent: i64,
}

impl<'a> Digits<'a> {
    /// For a literal that the tape has taken, or that Ryu has written.
    pub fn of(literal: &'a [u8]) -> Self {
        let end = literal.iter().position(|byte| byte | 0x20 == b'e').unwrap_or(literal.len());
        let (mantissa, power) = literal.split_at(end);
        let is_significant = |byte: &u8| (b'1'..=b'9').contains(byte);
        let Some(first) = mantissa.iter().position(is_significant) else {
            return Self { is_negative: false, span: &[], count: 0, exponent: 0 };
        };
        let last = mantissa.iter().rposition(is_significant).unwrap_or(first);
        let point = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(end);
        let size = power.iter().filter(|byte| byte.is_ascii_digit());
        let size = size.fold(0, |size, byte| size * 10 + i64::from(byte - b'0'));
        let shift = point as i64 - last as i64 - i64::from(last < point);
        Self {
            is_negative: literal[0] == b'-',
            span: &mantissa[first..=last],
            count: last + 1 - first - usize::from(first < point && point < last),
            exponent: shift + if power.contains(&b'-') { -size } else { size },
        }
    }

    pub fn digits(&self) -> impl Iterator<Item = u8> + 'a {
        self.span.iter().copied().filter(|&byte| byte != b'.')
    }

    /// How many digits stand before the point. It is negative for a small fraction.
    pub fn magnitude(&self) -> i64 {
        self.count as i64 + self.exponent
    }

    fn sign(&self) -> i8 {
        if self.is_negative { -1 } else { i8::from(self.count > 0) }
    }

    fn coefficient(&self) -> Sure<u128> {
        let step = |size: u128, digit| size * 10 + u128::from(digit - b'0');
        (self.count <= 36).then(|| self.digits().fold(0, step)).ok_or(GiveUp)
    }

    fn compare(&self, other: &Digits<'_>) -> Ordering {
        self.sign().cmp(&other.sign()).then_with(|| {
            let by_size = self.magnitude().cmp(&other.magnitude());
            let by_size = by_size.then_with(|| self.digits().cmp(other.digits()));
            if self.is_negative { by_size.reverse() } else { by_size }
        })
    }
}

impl PartialEq for Digits<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.compare(other).is_eq()
    }
}
