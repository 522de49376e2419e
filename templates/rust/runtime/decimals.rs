//! The decimal type: its text, its arithmetic, and what rules do with it.

// @helper Decimal
/// An exact decimal number. One that was decoded is written back as it came, and arithmetic never
/// rounds. Equality, order and hash go by value, so 1.5 equals 1.50. Make one with `parse` or `from`.
#[derive(Clone)]
pub struct Decimal {
    text: Box<str>,
    /// The power of ten that its coefficient is multiplied by: -2 for 1.50, and 3 for 1e3.
    exponent: i64,
}

// @helper Decimal
impl Decimal {
    /// The text that is written.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Its digits with no exponent, which any decimal library reads.
    pub fn to_plain_string(&self) -> String {
        let (sign, coefficient) = self.coefficient();
        written_out(sign < 0, &coefficient, self.exponent)
    }

    /// The nearest double, which may be an infinity.
    pub fn to_f64(&self) -> f64 {
        self.text.parse().unwrap_or(f64::NAN)
    }

    /// The number without its sign.
    pub fn abs(&self) -> Self {
        computed_decimal(false, &self.coefficient().1, self.exponent)
    }

    fn significand(&self) -> Significand<'_> {
        Significand::of(&self.text)
    }

    /// Its sign, and the digits of its coefficient. A zero has none.
    fn coefficient(&self) -> (i8, String) {
        let own = self.significand();
        let zeros = (self.exponent..own.bottom).take_while(|_| own.sign != 0);
        let digits = own.digits().chain(zeros.map(|_| 0));
        (own.sign, digits.map(|d| char::from(b'0' + d)).collect())
    }
}

// @helper Decimal
/// Reads such text as `-19.90` or `1e-7`: at most 1,000 characters, and an exponent within 10,000.
impl std::str::FromStr for Decimal {
    type Err = ValidationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (_, unsigned) = sign_and_digits(text);
        if unsigned.starts_with('-') || !is_json_number(unsigned) {
            return Err(refusal("format", "must be a valid decimal"));
        }
        if text.len() > MAX_LITERAL || split_exponent(text).1.abs() > MAX_EXPONENT {
            return Err(refusal("limit", "is too long, or its exponent is"));
        }
        let read = decimal(text);
        let (sign, coefficient) = read.coefficient();
        Ok(computed_decimal(sign < 0, &coefficient, read.exponent))
    }
}

// @helper Decimal
/// A precision, as in `{:.2}`, is ignored: every digit is shown.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unsigned = self.text.strip_prefix('-');
        f.pad_integral(unsigned.is_none(), "", unsigned.unwrap_or(&self.text))
    }
}

// @helper Decimal
impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Decimal({self})")
    }
}

// @helper Decimal
impl Default for Decimal {
    fn default() -> Self {
        decimal("0")
    }
}

// @helper Decimal
impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        self.significand().order(other.significand())
    }
}

// @helper Decimal
impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

// @helper Decimal
impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

// @helper Decimal
impl Eq for Decimal {}

// @helper Decimal
impl std::hash::Hash for Decimal {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let own = self.significand();
        (own.sign, own.top, own.bottom).hash(state);
        own.digits().for_each(|digit| state.write_u8(digit));
    }
}

// @helper Decimal
macro_rules! decimal_from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Decimal {
            fn from(value: $integer) -> Self {
                decimal(value.to_string())
            }
        }
    )*};
}

decimal_from_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

// @helper Decimal
/// A finite double's shortest spelling, so that 0.1 is 0.1.
impl TryFrom<f64> for Decimal {
    type Error = ValidationError;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        written(&value, write_number).map(decimal)
    }
}

// @helper Decimal
/// It keeps every digit, and the scale.
impl From<Decimal> for JsonValue {
    fn from(value: Decimal) -> Self {
        let (sign, digits) = sign_and_digits(&value.text);
        Self::Literal([sign, digits].concat())
    }
}

// @helper Decimal
macro_rules! decimal_operator {
    ($name:ident $method:ident, $assigning:ident $assign:ident, $work:expr) => {
        impl<T: Borrow<Decimal>> std::ops::$name<T> for &Decimal {
            type Output = Decimal;

            fn $method(self, other: T) -> Decimal {
                $work(self, other.borrow())
            }
        }

        impl<T: Borrow<Decimal>> std::ops::$name<T> for Decimal {
            type Output = Decimal;

            fn $method(self, other: T) -> Decimal {
                $work(&self, other.borrow())
            }
        }

        impl<T: Borrow<Decimal>> std::ops::$assigning<T> for Decimal {
            fn $assign(&mut self, other: T) {
                *self = $work(&*self, other.borrow());
            }
        }
    };
}

decimal_operator!(Add add, AddAssign add_assign, |a, b| signed_sum(&[(1, a), (1, b)]));
decimal_operator!(Sub sub, SubAssign sub_assign, |a, b| signed_sum(&[(1, a), (-1, b)]));
decimal_operator!(Mul mul, MulAssign mul_assign, long_product);

// @helper Decimal
impl std::ops::Neg for &Decimal {
    type Output = Decimal;

    fn neg(self) -> Decimal {
        let (sign, coefficient) = self.coefficient();
        computed_decimal(sign > 0, &coefficient, self.exponent)
    }
}

// @helper Decimal
impl std::ops::Neg for Decimal {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

// @helper Decimal
impl<T: Borrow<Decimal>> std::iter::Sum<T> for Decimal {
    fn sum<I: Iterator<Item = T>>(items: I) -> Self {
        let items = Vec::from_iter(items);
        signed_sum(&Vec::from_iter(items.iter().map(|item| (1, item.borrow()))))
    }
}

// @helper decimal
/// For text that is known to be a number. It is kept as it is spelled.
pub fn decimal(text: impl Into<Box<str>>) -> Decimal {
    let text = text.into();
    let (digits, exponent) = split_exponent(&text);
    let places = digits.iter().rev().position(|&c| c == b'.').unwrap_or(0);
    let exponent = exponent - places as i64;
    Decimal { text, exponent }
}

// @helper sign_and_digits
/// A decimal's text as JSON allows it: with no `+`, and no zero before another digit.
fn sign_and_digits(text: &str) -> (&str, &str) {
    let mut digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    while let [b'0', b'0'..=b'9', ..] = digits.as_bytes() {
        digits = &digits[1..];
    }
    (if text.starts_with('-') { "-" } else { "" }, digits)
}

// @helper written_out
/// The coefficient has no leading zero, so that of a zero is empty.
fn written_out(is_negative: bool, coefficient: &str, exponent: i64) -> String {
    let (is_zero, places) = (coefficient.is_empty(), (-exponent).max(0) as usize);
    let mut text = String::with_capacity(coefficient.len().max(places) + 3);
    text.extend((is_negative && !is_zero).then_some('-'));
    text.extend((coefficient.len()..=places).map(|_| '0'));
    text.push_str(coefficient);
    if places > 0 {
        text.insert(text.len() - places, '.');
    } else if !is_zero {
        text.extend((0..exponent).map(|_| '0'));
    }
    text
}

// @helper computed_decimal
/// It is written out, unless that would take over a hundred places or zeros.
fn computed_decimal(is_negative: bool, coefficient: &str, exponent: i64) -> Decimal {
    let text = match exponent {
        -100..=100 => written_out(is_negative, coefficient, exponent),
        _ => format!("{}e{exponent}", written_out(is_negative, coefficient, 0)),
    };
    let text = text.into();
    Decimal { text, exponent }
}

// @helper from_columns
/// The sum of columns for the powers of ten from the exponent up. Each may hold any amount.
fn from_columns(columns: &[i64], exponent: i64) -> Decimal {
    let mut digits = Vec::with_capacity(columns.len() + 2);
    let mut carry_through = |sign: i64| {
        let mut carry = 0;
        digits.clear();
        while digits.len() < columns.len() || carry > 0 {
            carry += columns.get(digits.len()).unwrap_or(&0) * sign;
            digits.push(b'0' + carry.rem_euclid(10) as u8);
            carry = carry.div_euclid(10);
        }
        carry == 0
    };
    // A borrow that is left over shows that the sum is negative.
    let is_negative = !carry_through(1) && carry_through(-1);
    digits.reverse();
    let coefficient = std::str::from_utf8(&digits).unwrap_or_default();
    computed_decimal(is_negative, coefficient.trim_start_matches('0'), exponent)
}

// @helper signed_sum
/// Carries once, at the end, so that a term costs only its own digits.
fn signed_sum(terms: &[(i8, &Decimal)]) -> Decimal {
    let exponents = terms.iter().map(|(_, term)| term.exponent);
    let (exponent, mut columns) = (exponents.min().unwrap_or(0), Vec::new());
    for (sign, term) in terms {
        let own = term.significand();
        if own.sign != 0 {
            let start = (own.bottom - exponent) as usize;
            columns.resize(columns.len().max(start + own.width() as usize), 0);
            for (column, digit) in columns[start..].iter_mut().zip(own.digits().rev()) {
                *column += i64::from(sign * own.sign) * i64::from(digit);
            }
        }
    }
    from_columns(&columns, exponent)
}

// @helper long_product
/// Multiplies six digits at a time.
fn long_product(a: &Decimal, b: &Decimal) -> Decimal {
    let groups = |factor: &Decimal| {
        let (sign, digits) = factor.coefficient();
        let value = |group: &[u8]| scan_digits(group, 0, 0).1 as i64 * i64::from(sign);
        Vec::from_iter(digits.as_bytes().rchunks(6).map(value))
    };
    let (left, right) = (groups(a), groups(b));
    let mut columns = vec![0; 6 * (left.len() + right.len())];
    for (i, x) in left.iter().enumerate() {
        for (j, y) in right.iter().enumerate() {
            columns[6 * (i + j)] += x * y;
        }
    }
    from_columns(&columns, (a.exponent + b.exponent).clamp(-1 << 59, 1 << 59))
}

// @helper read_decimal
#[inline(never)]
pub fn read_decimal(v: JsonNode) -> Option<Decimal> {
    if v.was_double() {
        note_out_of_range(v, MAY_BE_ROUNDED);
    }
    Some(decimal(v.spelling()))
}

// @helper write_decimal
pub fn write_decimal(w: &mut JsonWriter, m: &Decimal) {
    let (sign, digits) = sign_and_digits(m.as_str());
    w.out.extend([sign, digits]);
}

// @helper read_decimal_text
#[inline(never)]
pub fn read_decimal_text(v: JsonNode) -> Option<Decimal> {
    Some(decimal(v.text()))
}

// @helper write_decimal_text
pub fn write_decimal_text(w: &mut JsonWriter, m: &Decimal) {
    write_string(w, m.as_str());
}

// @helper unless_too_long
/// Bounds what a rule can cost: written out, a result has at most 25,000 digits.
fn unless_too_long(result: Decimal) -> Evaluated<Decimal> {
    let whole = (result.significand().top + 1).max(result.exponent + 1);
    let length = whole.max(1) + (-result.exponent).max(0);
    unless_overflow((length <= 25_000).then_some(result))
}

// @helper decimal_plus
pub fn decimal_plus(a: &Decimal, b: &Decimal) -> Evaluated<Decimal> {
    unless_too_long(a + b)
}

// @helper decimal_minus
pub fn decimal_minus(a: &Decimal, b: &Decimal) -> Evaluated<Decimal> {
    unless_too_long(a - b)
}

// @helper decimal_times
pub fn decimal_times(a: &Decimal, b: &Decimal) -> Evaluated<Decimal> {
    unless_too_long(a * b)
}

// @helper decimal_negated
pub fn decimal_negated(value: &Decimal) -> Decimal {
    -value
}

// @helper sum_of_decimals
pub fn sum_of_decimals(items: &[Decimal]) -> Evaluated<Decimal> {
    unless_too_long(items.iter().sum())
}

// @helper decimal_of_double
pub fn decimal_of_double(value: f64) -> Evaluated<Decimal> {
    Decimal::try_from(value).map_err(|_| failure("output", "a number that is not finite"))
}

// @helper decimal_to_int
pub fn decimal_to_int(value: &Decimal) -> Evaluated<i64> {
    unless_overflow(value.significand().truncated().try_into().ok())
}

// @helper decimal_key
/// Is the same for equal values alone.
pub fn decimal_key(value: &Decimal) -> String {
    value.significand().canonical()
}
