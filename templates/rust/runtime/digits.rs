//! The exact value that a number's text spells, and the text that a double is written as.

// @helper MAX_LITERAL
const MAX_LITERAL: usize = 1000;

// @helper MAX_EXPONENT
const MAX_EXPONENT: i64 = 10_000;

// @helper UNSAFE_FROM
/// 2^53, from which an `f64` skips whole numbers.
const UNSAFE_FROM: f64 = 9_007_199_254_740_992.0;

// @helper split_exponent
/// The text before a number's exponent, and the exponent.
fn split_exponent(text: &str) -> (&[u8], i64) {
    let Some(at) = text.bytes().position(|c| matches!(c, b'e' | b'E')) else {
        return (text.as_bytes(), 0);
    };
    let exponent = text[at + 1..].parse().unwrap_or(i64::MAX);
    (&text.as_bytes()[..at], exponent.clamp(-1 << 60, 1 << 60))
}

// @helper Significand
/// A number's digits, from the first to the last that is not zero.
#[derive(Clone, Copy, Default)]
struct Significand<'a> {
    /// -1, 0 or 1.
    sign: i8,
    /// It may have the point in it.
    figures: &'a [u8],
    /// The powers of ten of the first digit and of the last.
    top: i64,
    bottom: i64,
}

// @helper Significand
impl<'a> Significand<'a> {
    fn of(text: &'a str) -> Self {
        let (all, exponent) = split_exponent(text);
        let counts = |c: &u8| matches!(c, b'1'..=b'9');
        let (first, last) = (all.iter().position(counts), all.iter().rposition(counts));
        let point = all.iter().position(|&c| c == b'.').unwrap_or(all.len());
        let power = |at: usize| exponent + point as i64 - at as i64 - i64::from(at < point);
        Option::zip(first, last).map_or(Self::default(), |(first, last)| Self {
            sign: if text.starts_with('-') { -1 } else { 1 },
            figures: &all[first..=last],
            top: power(first),
            bottom: power(last),
        })
    }

    fn digits(self) -> impl DoubleEndedIterator<Item = u8> + 'a {
        self.figures.iter().filter_map(|c| c.checked_sub(b'0'))
    }

    fn width(self) -> i64 {
        self.top - self.bottom + 1
    }

    fn order(self, other: Self) -> Ordering {
        let by_digits = || self.digits().cmp(other.digits());
        let by_size = self.top.cmp(&other.top).then_with(by_digits);
        match self.sign.cmp(&other.sign) {
            Ordering::Equal if self.sign < 0 => by_size.reverse(),
            Ordering::Equal => by_size,
            by_sign => by_sign,
        }
    }

    /// Its whole part, or some number past 64 bits if that is very large.
    fn truncated(self) -> i128 {
        if self.top >= 38 {
            return i128::MAX;
        }
        let padded = self.digits().chain(std::iter::repeat(0));
        let whole = padded.take((self.top + 1).max(0) as usize);
        whole.fold(0, |sum, digit| sum * 10 + i128::from(digit)) * i128::from(self.sign)
    }

    /// Is the same for equal values alone.
    fn canonical(self) -> String {
        let digits: String = self.digits().map(|d| char::from(b'0' + d)).collect();
        format!("{}:{digits}e{}", self.sign, self.bottom)
    }
}

// @helper push_double
/// Writes a finite double's shortest spelling: with an exponent if one is wanted, as in `1e+21`.
#[inline]
fn push_double(out: &mut String, value: f64, has_exponent: bool) {
    let start = out.len();
    let _ = match has_exponent {
        true => fmt::Write::write_fmt(out, format_args!("{value:e}")),
        false => fmt::Write::write_fmt(out, format_args!("{value}")),
    };
    // Only a long spelling of a multiple of 2^-25 can have a rival that is just as near.
    if out.len() - start > 16 && (value * 33_554_432.0).fract() == 0.0 {
        break_tie(out, start, value);
    }
    if has_exponent && (value == 0.0 || value.abs() >= 1.0) {
        out.insert(out.rfind('e').map_or(start, |at| at + 1), '+');
    }
}

// @helper break_tie
/// Of two shortest spellings that are equally near, Rust takes the upper and JavaScript the even.
#[cold]
fn break_tie(out: &mut String, start: usize, value: f64) {
    let (digits, _) = split_exponent(&out[start..]);
    let Some(places) = digits.iter().rev().position(|&c| c == b'.') else {
        return;
    };
    let even = match start + digits.len() < out.len() {
        true => format!("{value:.places$e}"),
        false => format!("{value:.places$}"),
    };
    if even.parse() == Ok(value) {
        out.replace_range(start.., &even);
    }
}

// @helper shortest_spelling
fn shortest_spelling(value: f64) -> String {
    let mut text = String::with_capacity(24);
    push_double(&mut text, value, true);
    text
}

// @helper is_divisible
/// Takes a few steps for each digit, however far apart the exponents are.
fn is_divisible(value: Significand, divisor: Significand) -> bool {
    if value.sign == 0 || value.bottom < divisor.bottom {
        return value.sign == 0;
    }
    // Zeros cancel only the divisor's twos and fives, and it has fewer than four to a digit.
    let zeros = (value.bottom - divisor.bottom).min(4 * divisor.width());
    let dividend = value.digits().chain((0..zeros).map(|_| 0));
    if divisor.width() > 18 {
        return leaves_no_remainder(dividend, divisor);
    }
    let append = |sum: u64, digit: u8| sum * 10 + u64::from(digit);
    let by = divisor.digits().fold(0, append);
    by <= 1 || dividend.fold(0, |rest, digit| append(rest, digit) % by) == 0
}

// @helper leaves_no_remainder
/// Long division, in groups of 17 digits with the highest first.
#[cold]
fn leaves_no_remainder(dividend: impl Iterator<Item = u8>, divisor: Significand) -> bool {
    const BASE: i64 = 100_000_000_000_000_000;
    let append = |groups: &mut [i64], digit: u8| {
        let mut carry = i64::from(digit);
        for group in groups.iter_mut().rev() {
            (*group, carry) = ((*group * 10 + carry) % BASE, (*group * 10 + carry) / BASE);
        }
    };
    let mut rest = vec![0; divisor.width() as usize / 17 + 1];
    let mut by = rest.clone();
    divisor.digits().for_each(|digit| append(&mut by, digit));
    for digit in dividend {
        append(&mut rest, digit);
        while rest >= by {
            let mut borrow = 0;
            for (group, taken) in rest.iter_mut().zip(&by).rev() {
                let left = *group - taken - borrow;
                (*group, borrow) = (left.rem_euclid(BASE), i64::from(left < 0));
            }
        }
    }
    rest.iter().all(|&group| group == 0)
}

// @helper is_long_double
/// Whether no literal of up to 15 digits is sure to have been its source.
fn is_long_double(value: f64) -> bool {
    value.is_subnormal() || Significand::of(&format!("{value:e}")).width() > 15
}
