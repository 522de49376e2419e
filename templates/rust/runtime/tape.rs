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
    /// The nearest double to a literal that has a point, at most 15 digits and no exponent.
    Short,
    /// The nearest double to any other literal. The next token is the literal, as a string.
    Spelled,
}

// @helper Token
/// One value or key. A container's contents follow it.
#[derive(Clone, Copy)]
struct Token {
    kind: TokenKind,
    form: TokenForm,
    /// How many digits follow the point, if its form is `Short`.
    places: u8,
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
    /// The keyword and the message for the first literal that no document may hold.
    bad_number: Option<(&'static str, &'static str)>,
    /// Where the numbers start that came as an `f64` which may have been rounded.
    doubles: &'a [usize],
    /// Whether a model wrote the text, so that a number which is spelled unlike a double is exact.
    is_of_model: bool,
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
