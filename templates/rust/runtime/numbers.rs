//! The questions that checks and readers ask of a number on the tape. Each judges its exact value.

// @helper
impl<'a> JsonNode<'a> {
    // @member nearest_double
    #[inline]
    fn nearest_double(self) -> f64 {
        let token = self.token();
        match token.form {
            TokenForm::Plain => token.bits as i64 as f64,
            TokenForm::Unsigned => token.bits as f64,
            _ => f64::from_bits(token.bits),
        }
    }

    // @member spelling_token
    /// For a number whose form is `Spelled`: the string that follows it on the tape.
    fn spelling_token(self) -> &'a Token {
        &self.tape.tokens[self.at + 1]
    }

    // @member spelling
    /// The number as the document has it.
    fn spelling(self) -> Cow<'a, str> {
        let token = self.token();
        match token.form {
            TokenForm::Plain => (token.bits as i64).to_string().into(),
            TokenForm::Unsigned => token.bits.to_string().into(),
            TokenForm::Short => short_spelling(f64::from_bits(token.bits), token.places).into(),
            _ => self.tape.text_of(self.spelling_token()).into(),
        }
    }

    // @member whole_number
    /// A whole number with all its digits, or some number past 64 bits if it is very large.
    #[inline]
    fn whole_number(self) -> i128 {
        let token = self.token();
        match token.form {
            TokenForm::Plain => (token.bits as i64).into(),
            TokenForm::Unsigned => token.bits.into(),
            TokenForm::Short => (f64::from_bits(token.bits) as i64).into(),
            _ => Significand::of(&self.spelling()).truncated(),
        }
    }

    // @member compare
    /// Is below, at or above zero, as the number is to a limit that lies within 2^53.
    #[inline]
    pub fn compare(self, limit: f64) -> i8 {
        let nearest = self.nearest_double();
        if nearest == limit && self.token().form == TokenForm::Spelled {
            return self.compare_with_spelling(limit);
        }
        i8::from(nearest > limit) - i8::from(nearest < limit)
    }

    // @member compare_with_spelling
    #[cold]
    fn compare_with_spelling(self, limit: f64) -> i8 {
        self.compare_exactly(limit, &shortest_spelling(limit))
    }

    // @member compare_exactly
    /// As `compare`, for any limit. Its digits are read only if the nearest doubles are equal.
    pub fn compare_exactly(self, nearest: f64, limit: &str) -> i8 {
        match self.nearest_double().partial_cmp(&nearest) {
            Some(order) if order.is_ne() => order as i8,
            _ => Significand::of(&self.spelling()).order(Significand::of(limit)) as i8,
        }
    }

    // @member fits_double
    /// Whether it has the value of its nearest double's shortest spelling.
    fn fits_double(self) -> bool {
        let (text, nearest) = (self.spelling(), self.nearest_double());
        let own = Significand::of(&text);
        match own.width() {
            1..=15 if nearest.is_normal() => true,
            1..=17 => own.order(Significand::of(&shortest_spelling(nearest))) == Ordering::Equal,
            _ => false,
        }
    }

    // @member is_held_as_double
    /// Whether a `number` field takes it. From 10^13 up, rounding could change an id or a cent.
    #[inline]
    pub fn is_held_as_double(self) -> bool {
        self.nearest_double().abs() < 1e13 || !self.loses_digits_that_count()
    }

    // @member loses_digits_that_count
    #[cold]
    fn loses_digits_that_count(self) -> bool {
        let text = self.spelling();
        Significand::of(&text).top >= 13 && !text.contains(['e', 'E']) && !self.fits_double()
    }

    // @member was_double
    /// Whether it came as an `f64` that may have been rounded, and not as text.
    #[inline]
    fn was_double(self) -> bool {
        let start = || (self.spelling_token().bits >> 32) as usize;
        self.token().form == TokenForm::Spelled && self.tape.doubles.binary_search(&start()).is_ok()
    }

    // @member is_multiple
    /// Works in decimal, so that 0.3 is a multiple of 0.1.
    pub fn is_multiple(self, divisor: &str) -> bool {
        let token = self.token();
        let divisor = Significand::of(divisor);
        let digits = match token.form {
            TokenForm::Plain => (token.bits as i64).unsigned_abs(),
            TokenForm::Short => short_digits(self.nearest_double(), token.places),
            _ => return is_divisible(Significand::of(&self.spelling()), divisor),
        };
        is_short_divisible(digits, token.places, divisor)
            .unwrap_or_else(|| is_divisible(Significand::of(&self.spelling()), divisor))
    }
}

// @helper is_short_divisible
/// Answers with one division, if both numbers fit 64 bits when their points are lined up.
fn is_short_divisible(digits: u64, places: u8, divisor: Significand) -> Option<bool> {
    let append = |sum: u64, digit: u8| sum.checked_mul(10)?.checked_add(digit.into());
    let by = divisor.digits().try_fold(0, append)?;
    let shift = divisor.bottom + i64::from(places);
    let power = 10_u64.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    let rest = match shift {
        0.. => digits.checked_rem(by.checked_mul(power)?),
        _ => digits.checked_mul(power)?.checked_rem(by),
    };
    Some(rest? == 0)
}

// @helper short_digits
/// The digits of a literal whose form is `Short`. It has so few that they are all in its double.
fn short_digits(nearest: f64, places: u8) -> u64 {
    (nearest.abs() * POWERS_OF_TEN[usize::from(places)] + 0.5) as u64
}

// @helper short_spelling
fn short_spelling(nearest: f64, places: u8) -> String {
    let mut text = [b'0'; 17];
    let (mut rest, mut at) = (short_digits(nearest, places), text.len());
    let point = at - usize::from(places) - 1;
    while rest > 0 || at >= point {
        at -= 1;
        if at == point {
            text[at] = b'.';
        } else {
            text[at] += (rest % 10) as u8;
            rest /= 10;
        }
    }
    if nearest.is_sign_negative() {
        at -= 1;
        text[at] = b'-';
    }
    String::from_utf8(text[at..].to_vec()).unwrap_or_default()
}
