//! A parsed document, and the questions that checks ask of its values.

// @helper TokenKind
/// A whole number is an `Integer` however it is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TokenKind {
    Object,
    Array,
    String,
    Integer,
    Fraction,
    Boolean,
    Null,
}

// @helper TokenForm
/// How a token's bits hold its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TokenForm {
    /// A string's offsets in the source, an `i64`, a count or a boolean.
    Plain,
    /// A string's offsets in the unescaped text.
    Escaped,
    Unsigned,
    Double,
}

// @helper Token
/// One value or key. A container's contents follow it.
#[derive(Clone, Copy)]
struct Token {
    kind: TokenKind,
    form: TokenForm,
    /// This token and its contents.
    span: u32,
    bits: u64,
}

// @helper JsonTape
#[derive(Default)]
struct JsonTape<'a> {
    source: &'a str,
    unescaped: String,
    tokens: Vec<Token>,
    deepest: i32,
    overflow: bool,
    defaults: bool,
    out_of_steps: Cell<bool>,
    max_errors: usize,
    /// How many bytes the model may take, if that is limited.
    room: Option<u64>,
    building: Building,
    /// For each check that several routes lead to, two bits to a value.
    verdicts: RefCell<Vec<Vec<u8>>>,
}

// @helper
impl JsonTape<'_> {
    // @member root
    fn root(&self) -> JsonNode<'_> {
        JsonNode { tape: self, at: 0 }
    }

    // @member text_of
    #[inline]
    fn text_of(&self, token: &Token) -> &str {
        let is_plain = token.form == TokenForm::Plain;
        let whole = if is_plain {
            self.source
        } else {
            &self.unescaped
        };
        let (start, end) = ((token.bits >> 32) as usize, token.bits as u32 as usize);
        whole.get(start..end).unwrap_or_default()
    }

    // @member is_out_of_room
    #[inline]
    fn is_out_of_room(&self) -> bool {
        self.building.reserved.get() > self.room.unwrap_or(u64::MAX)
    }
}

// @helper JsonNode
/// A value or key of a parsed document.
#[derive(Clone, Copy)]
pub struct JsonNode<'a> {
    tape: &'a JsonTape<'a>,
    at: usize,
}

// @helper
impl<'a> JsonNode<'a> {
    // @member token
    #[inline]
    fn token(self) -> &'a Token {
        &self.tape.tokens[self.at]
    }

    // @member end
    #[inline]
    fn end(self) -> usize {
        self.at + self.token().span as usize
    }

    // @member is_object
    #[inline]
    pub fn is_object(self) -> bool {
        self.token().kind == TokenKind::Object
    }

    // @member is_array
    #[inline]
    pub fn is_array(self) -> bool {
        self.token().kind == TokenKind::Array
    }

    // @member is_string
    #[inline]
    pub fn is_string(self) -> bool {
        self.token().kind == TokenKind::String
    }

    // @member is_number
    #[inline]
    pub fn is_number(self) -> bool {
        matches!(self.token().kind, TokenKind::Integer | TokenKind::Fraction)
    }

    // @member is_integer
    #[inline]
    pub fn is_integer(self) -> bool {
        self.token().kind == TokenKind::Integer
    }

    // @member is_boolean
    #[inline]
    pub fn is_boolean(self) -> bool {
        self.token().kind == TokenKind::Boolean
    }

    // @member is_truth
    #[inline]
    pub fn is_truth(self, wanted: bool) -> bool {
        self.is_boolean() && self.token().bits == u64::from(wanted)
    }

    // @member is_null
    #[inline]
    pub fn is_null(self) -> bool {
        self.token().kind == TokenKind::Null
    }

    // @member count
    /// How many members or items it has.
    #[inline]
    pub fn count(self) -> usize {
        self.token().bits as usize
    }

    // @member text
    #[inline]
    pub fn text(self) -> &'a str {
        self.tape.text_of(self.token())
    }

    // @member code_points
    pub fn code_points(self) -> usize {
        self.text().chars().count()
    }

    // @member number
    #[inline]
    pub fn number(self) -> f64 {
        let token = self.token();
        match token.form {
            TokenForm::Double => f64::from_bits(token.bits),
            TokenForm::Unsigned => token.bits as f64,
            _ => token.bits as i64 as f64,
        }
    }

    // @member whole_number
    /// A whole number with all its digits, or the nearest that fits.
    #[inline]
    fn whole_number(self) -> i128 {
        let token = self.token();
        match token.form {
            TokenForm::Double => f64::from_bits(token.bits) as i128,
            TokenForm::Unsigned => token.bits.into(),
            _ => (token.bits as i64).into(),
        }
    }

    // @member items
    #[inline]
    pub fn items(self) -> JsonItems<'a> {
        JsonItems {
            next: JsonNode {
                at: self.at + 1,
                ..self
            },
            end: self.end(),
        }
    }

    // @member members
    /// Each key, with its value.
    #[inline]
    pub fn members(self) -> JsonMembers<'a> {
        JsonMembers(self.items())
    }

    // @member member
    #[inline(never)]
    fn member(self, key: &str) -> Option<Self> {
        self.members()
            .find(|(k, _)| k.text() == key)
            .map(|(_, x)| x)
    }

    // @member has
    pub fn has(self, key: &str) -> bool {
        self.member(key).is_some()
    }

    // @member tag
    /// The string that an object holds under the key.
    pub fn tag(self, key: &str) -> Option<&'a str> {
        let found = self.is_object().then(|| self.member(key)).flatten();
        found.filter(|x| x.is_string()).map(Self::text)
    }

    // @member compare_with
    /// Is exact, for a limit so large that an `f64` may not hold it or the value.
    pub fn compare_with(self, rounded: f64, limit: &str) -> i8 {
        let exactly = || {
            let limit = limit.parse::<i128>();
            limit.map_or(Ordering::Equal, |limit| self.whole_number().cmp(&limit))
        };
        self.number().total_cmp(&rounded).then_with(exactly) as i8
    }

    // @member is_multiple
    /// Works in decimal, so that 0.3 is a multiple of 0.1.
    pub fn is_multiple(self, divisor: &str) -> bool {
        let (value, exponent) = match self.token().form {
            TokenForm::Double => decimal(&format!("{:e}", self.number().abs())),
            _ => (self.whole_number().unsigned_abs(), 0),
        };
        let (divisor, scale) = decimal(divisor);
        let rest = match u32::try_from(scale - exponent) {
            Ok(zeros) => match 10_u128.checked_pow(zeros) {
                Some(power) => value.checked_rem(divisor.saturating_mul(power)),
                None => Some(value),
            },
            // The divisor has at most 64 twos or fives for the further zeros to cancel.
            Err(_) => (0..(exponent - scale).min(64))
                .try_fold(value, |rest, _| (rest * 10).checked_rem(divisor)),
        };
        rest == Some(0)
    }

    // @member fingerprint
    /// Is equal for equal JSON values: 1 is 1.0, and is not true.
    fn fingerprint(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.add_fingerprint(&mut bytes);
        bytes
    }

    // @member add_fingerprint
    fn add_fingerprint(self, to: &mut Vec<u8>) {
        let token = self.token();
        to.push(token.kind as u8);
        match token.kind {
            TokenKind::String => to.extend(self.text().bytes()),
            TokenKind::Integer if self.number().abs() < 1e30 => {
                to.push(0);
                to.extend(self.whole_number().to_le_bytes());
            }
            TokenKind::Array => self.items().for_each(|x| x.add_fingerprint(to)),
            TokenKind::Object => {
                let mut members: Vec<_> = self.members().collect();
                members.sort_unstable_by_key(|(k, _)| k.text());
                for (k, x) in members {
                    k.add_fingerprint(to);
                    x.add_fingerprint(to);
                }
            }
            _ => {
                to.push(1);
                to.extend(token.bits.to_le_bytes());
            }
        }
        to.push(0xff);
    }

    // @member fingerprints
    fn fingerprints(self) -> HashSet<Vec<u8>> {
        self.items().map(Self::fingerprint).collect()
    }

    // @member is_unique
    #[inline(never)]
    pub fn is_unique(self) -> bool {
        if self.count() > 32 || !self.items().all(Self::is_string) {
            return self.count() < 2 || self.fingerprints().len() == self.count();
        }
        self.items().enumerate().all(|(i, x)| {
            let mut earlier = self.items().take(i);
            earlier.all(|other| other.text() != x.text())
        })
    }

    // @member is_leap_second_right
    /// For text that ends in a well-formed time: second 60 comes only at 23:59 UTC.
    pub fn is_leap_second_right(self) -> bool {
        let text = self.text().as_bytes();
        let colon = text.iter().position(|&c| c == b':');
        match time_of_day(&text[colon.unwrap_or(0).saturating_sub(2)..]) {
            Some(time) if time.is_leap => time.seconds.rem_euclid(86_400) == 86_399,
            _ => true,
        }
    }

    // @member note_flaw
    fn note_flaw(self, flaw: Violation) {
        let Building { wide, broken, .. } = &self.tape.building;
        let flaws = if flaw.id.is_none() { wide } else { broken };
        flaws.borrow_mut().add(self, flaw);
    }

    // @member reserve
    /// Counts heap memory for the model, since a wide type takes far more than its text.
    #[inline]
    pub fn reserve<T>(self, count: usize) -> Option<()> {
        let size = (std::mem::size_of::<T>() as u64).saturating_mul(count as u64);
        let total = self.tape.building.reserved.get().saturating_add(size);
        self.tape.building.reserved.set(total);
        (!self.tape.is_out_of_room()).then_some(())
    }

    // @member is_built_apart
    /// Whether a reader should leave this value to `built_apart`.
    #[inline]
    pub fn is_built_apart(self) -> bool {
        let building = &self.tape.building;
        match building.mode.get() {
            BuildMode::Within(start) => stack_position().abs_diff(start) > MAX_BUILDING_STACK,
            BuildMode::Plain => false,
            BuildMode::OutOfStack => true,
            BuildMode::Planning | BuildMode::FromParts => !building.is_entering.take(),
        }
    }

    // @member built_apart
    #[cold]
    pub fn built_apart<T: 'static>(self, read: fn(JsonNode) -> Option<T>) -> Option<T> {
        let building = &self.tape.building;
        match building.mode.get() {
            BuildMode::Planning => {
                let part: PartReader = Box::new(move |v| Some(Box::new(read(v)?)));
                building.plan.borrow_mut().push((self.at, part));
                building.is_entering.set(true);
                read(self)
            }
            BuildMode::FromParts => Some(*with_parts(Vec::pop)?.downcast().ok()?),
            _ => {
                building.mode.set(BuildMode::OutOfStack);
                None
            }
        }
    }

    // @member fills_defaults
    #[inline]
    pub fn fills_defaults(self) -> bool {
        self.tape.defaults
    }
}

// @helper decimal
/// The digits of a number with no sign, and the power of ten that they are multiplied by.
fn decimal(text: &str) -> (u128, i32) {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, rest)| rest.len());
    let digits = digits.chars().filter_map(|c| c.to_digit(10));
    let value = digits.fold(0, |sum, digit| sum * 10 + u128::from(digit));
    (value, exponent.parse().unwrap_or(0) - decimals as i32)
}

// @helper JsonItems
/// The values in an array.
pub struct JsonItems<'a> {
    next: JsonNode<'a>,
    end: usize,
}

// @helper JsonItems
impl<'a> Iterator for JsonItems<'a> {
    type Item = JsonNode<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let item = Some(self.next).filter(|item| item.at < self.end)?;
        self.next.at = item.end();
        Some(item)
    }
}

// @helper JsonMembers
/// The keys and values in an object.
pub struct JsonMembers<'a>(JsonItems<'a>);

// @helper JsonMembers
impl<'a> Iterator for JsonMembers<'a> {
    type Item = (JsonNode<'a>, JsonNode<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let key = Some(self.0.next).filter(|key| key.at < self.0.end)?;
        let value = JsonNode {
            at: key.at + 1,
            ..key
        };
        self.0.next.at = value.end();
        Some((key, value))
    }
}

// @helper count_true
pub fn count_true(outcomes: &[bool]) -> usize {
    outcomes.iter().filter(|&&outcome| outcome).count()
}

// @helper is_among
/// The strings are sorted.
pub fn is_among<'a>(strings: &[&'a str], text: impl Into<Option<&'a str>>) -> bool {
    text.into()
        .is_some_and(|text| strings.binary_search(&text).is_ok())
}

// @helper JsonSet
/// The items of a JSON array, which is read when it is first needed.
pub struct JsonSet(&'static str, OnceLock<HashSet<Vec<u8>>>);

// @helper JsonSet
impl JsonSet {
    pub const fn new(array: &'static str) -> Self {
        Self(array, OnceLock::new())
    }

    pub fn contains(&self, v: JsonNode) -> bool {
        let all = self
            .1
            .get_or_init(|| scan_trusted(self.0).root().fingerprints());
        all.contains(&v.fingerprint())
    }
}
