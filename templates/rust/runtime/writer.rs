//! Writes JSON text. A field's writer is kept out of line, or a large contract would take minutes
//! to optimise. Only the test for an absent field is inlined, since most of a wide record's are.

// @helper JsonWriter
/// After its first fault it writes nothing. That gathers its path on the way out.
#[derive(Default)]
pub struct JsonWriter {
    out: String,
    fault: Option<Violation>,
    /// How many containers are open.
    depth: usize,
    /// The keys of the fields that have been written, in each open object that has other members.
    keys: Vec<&'static str>,
    /// If the innermost object is one of those, where its keys start.
    first_key: Option<usize>,
    /// In an array, the index of the next item.
    next_item: usize,
    /// In a tuple, whether that item was absent.
    has_gap: bool,
    /// Where each double starts that may have been rounded: those from 2^53 up.
    doubles: Vec<usize>,
    /// Whether that goes for every double of more than 15 digits too.
    doubts_long_doubles: bool,
}

// @helper JsonWrite
pub type JsonWrite<T> = fn(&mut JsonWriter, &T);

// @helper written
fn written<T: ?Sized>(model: &T, write: JsonWrite<T>) -> Result<String, ValidationError> {
    JsonWriter::default().write_document(model, write)
}

// @helper quoted
fn quoted(text: &str) -> String {
    written(text, write_string).unwrap_or_default()
}

// @helper
impl JsonWriter {
    // @member write_document
    #[inline]
    fn write_document<T: ?Sized>(
        &mut self,
        model: &T,
        write: JsonWrite<T>,
    ) -> Result<String, ValidationError> {
        self.out = String::with_capacity(256);
        write(self, model);
        match self.fault.take() {
            Some(fault) => Err(ValidationError {
                errors: vec![fault],
                truncated: false,
            }),
            None => Ok(std::mem::take(&mut self.out)),
        }
    }

    // @member cannot_write
    fn cannot_write(&mut self, keyword: &'static str, why: &str) {
        let message = format!("cannot be written as JSON: {why}");
        self.fault.get_or_insert(violation(keyword, message));
    }

    // @member print
    fn print(&mut self, text: fmt::Arguments) {
        let _ = fmt::Write::write_fmt(&mut self.out, text);
    }

    // @member push_digits
    /// Writes a number with zeros before it, up to a count of digits.
    fn push_digits(&mut self, mut number: u64, least: usize) {
        let (mut digits, mut start) = ([b'0'; 20], 20);
        while number > 0 {
            start -= 1;
            digits[start] += (number % 10) as u8;
            number /= 10;
        }
        for &digit in &digits[start.min(20 - least)..] {
            self.out.push(char::from(digit & 0x7f)); // The mask shows that it is one byte.
        }
    }

    // @member push_millionths
    fn push_millionths(&mut self, is_negative: bool, millionths: u64) {
        if is_negative {
            self.out.push('-');
        }
        self.push_digits(millionths / 1_000_000, 1);
        let (mut fraction, mut places) = (millionths % 1_000_000, 6);
        if fraction > 0 {
            while fraction / 10 * 10 == fraction {
                (fraction, places) = (fraction / 10, places - 1);
            }
            self.out.push('.');
            self.push_digits(fraction, places);
        }
    }

    // @member open
    #[inline(never)]
    pub fn open(&mut self, bracket: char) {
        if self.depth == 400 {
            self.cannot_write("limit", "it is nested too deeply");
        }
        (self.depth, self.first_key, self.next_item) = (self.depth + 1, None, 0);
        self.out.push(bracket);
    }

    // @member open_with_others
    /// Its fields' keys are noted only if there are other members, which might repeat them.
    #[inline(never)]
    pub fn open_with_others<K, T>(&mut self, members: &BTreeMap<K, T>) {
        self.open('{');
        self.first_key = (!members.is_empty()).then_some(self.keys.len());
    }

    // @member close
    #[inline(never)]
    pub fn close(&mut self, bracket: char) {
        (self.depth, self.has_gap) = (self.depth - 1, false);
        self.out.push(bracket);
    }

    // @member place_fault
    /// Puts a step before the path of the fault that has just been met.
    #[cold]
    fn place_fault(&mut self, step: &str) {
        if let Some(fault) = self.fault.as_mut().filter(|fault| fault.keyword != "limit") {
            fault.path.insert_str(0, &pointer_step(step));
        }
    }

    // @member write_member
    #[inline(never)]
    fn write_member(&mut self, key: &str, write: &dyn Fn(&mut Self)) {
        if self.fault.is_some() {
            return;
        }
        if self.out.as_bytes().last() != Some(&b'{') {
            self.out.push(',');
        }
        write_string(self, key);
        self.out.push(':');
        let first_key = self.first_key;
        write(self);
        self.first_key = first_key;
        if self.fault.is_some() {
            self.place_fault(key);
        }
    }

    // @member write_item
    #[inline(never)]
    fn write_item(&mut self, write: &dyn Fn(&mut Self)) {
        if self.fault.is_some() {
            return;
        }
        let index = self.next_item;
        if index > 0 {
            self.out.push(',');
        }
        match self.has_gap {
            true => self.cannot_write("type", "it is absent, and a later item is not"),
            false => write(self),
        }
        self.next_item = index + 1;
        if self.fault.is_some() {
            self.place_fault(&index.to_string());
        }
    }

    // @member field
    #[inline(never)]
    pub fn field<T: ?Sized>(
        &mut self,
        key: &'static str,
        value: &impl Borrow<T>,
        write: JsonWrite<T>,
    ) {
        if self.first_key.is_some() {
            self.keys.push(key);
        }
        self.write_member(key, &|w| write(w, value.borrow()));
    }

    // @member optional_field
    #[inline]
    pub fn optional_field<T: ?Sized>(
        &mut self,
        key: &'static str,
        value: &Option<impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        if let Some(value) = value {
            self.field(key, value, write);
        }
    }

    // @member maybe_field
    #[inline]
    pub fn maybe_field<T: ?Sized>(
        &mut self,
        key: &'static str,
        value: &Maybe<impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        match value {
            Maybe::Value(value) => self.field(key, value, write),
            Maybe::Null => self.field(key, &JsonValue::Null, write_value),
            Maybe::Absent => {}
        }
    }

    // @member tuple_item
    #[inline(never)]
    pub fn tuple_item<T: ?Sized>(&mut self, value: &impl Borrow<T>, write: JsonWrite<T>) {
        self.write_item(&|w| write(w, value.borrow()));
    }

    // @member optional_item
    pub fn optional_item<T: ?Sized>(
        &mut self,
        value: &Option<impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        match value {
            Some(value) => self.tuple_item(value, write),
            None => self.has_gap = true,
        }
    }

    // @member maybe_item
    pub fn maybe_item<T: ?Sized>(&mut self, value: &Maybe<impl Borrow<T>>, write: JsonWrite<T>) {
        match value {
            Maybe::Value(value) => self.tuple_item(value, write),
            Maybe::Null => self.tuple_item(&JsonValue::Null, write_value),
            Maybe::Absent => self.has_gap = true,
        }
    }

    // @member withhold
    /// Keeps these keys out of the open object's other members.
    pub fn withhold(&mut self, keys: &[&'static str]) {
        if self.first_key.is_some() {
            self.keys.extend(keys);
        }
    }

    // @member other_members
    /// A field that is set wins over a member with its key.
    #[inline(never)]
    pub fn other_members<T: ?Sized>(
        &mut self,
        members: &BTreeMap<impl AsRef<str>, impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        if members.is_empty() {
            return;
        }
        let first_key = self.first_key.unwrap_or(self.keys.len());
        for (key, value) in members {
            if !self.keys[first_key..].contains(&key.as_ref()) {
                self.write_member(key.as_ref(), &|w| write(w, value.borrow()));
            }
        }
        self.keys.truncate(first_key);
    }

    // @member other_items
    #[inline(never)]
    pub fn other_items<T: ?Sized>(&mut self, items: &[impl Borrow<T>], write: JsonWrite<T>) {
        for item in items {
            self.write_item(&|w| write(w, item.borrow()));
        }
    }

    // @member whole_list
    pub fn whole_list<T: ?Sized>(&mut self, items: &[impl Borrow<T>], write: JsonWrite<T>) {
        self.open('[');
        self.other_items(items, write);
        self.close(']');
    }

    // @member whole_map
    pub fn whole_map<T: ?Sized>(
        &mut self,
        members: &BTreeMap<impl AsRef<str>, impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        self.open('{');
        self.other_members(members, write);
        self.close('}');
    }

    // @member nullable
    pub fn nullable<T: ?Sized>(&mut self, value: &Option<impl Borrow<T>>, write: JsonWrite<T>) {
        match value {
            Some(value) => write(self, value.borrow()),
            None => self.out.push_str("null"),
        }
    }
}

// @helper write_string
pub fn write_string(w: &mut JsonWriter, mut m: &str) {
    w.out.push('"');
    loop {
        let (plain, rest) = m.split_at(skip_plain(m.as_bytes(), 0));
        let mut rest = rest.chars();
        w.out.push_str(plain);
        match rest.next() {
            None => break,
            Some('\n') => w.out.push_str("\\n"),
            Some(c @ ('"' | '\\')) => w.out.extend(['\\', c]),
            Some(c) => w.print(format_args!("\\u{:04x}", u32::from(c))),
        }
        m = rest.as_str();
    }
    w.out.push('"');
}

// @helper write_bool
pub fn write_bool(w: &mut JsonWriter, m: &bool) {
    w.out.push_str(if *m { "true" } else { "false" });
}

// @helper write_int
pub fn write_int(w: &mut JsonWriter, m: &i64) {
    if *m < 0 {
        w.out.push('-');
    }
    w.push_digits(m.unsigned_abs(), 1);
}

// @helper write_uint64
pub fn write_uint64(w: &mut JsonWriter, m: &u64) {
    w.push_digits(*m, 1);
}

// @helper write_number
pub fn write_number(w: &mut JsonWriter, m: &f64) {
    let millionths = (m.abs() * 1e6 + 0.5) as i64;
    if !m.is_finite() {
        w.cannot_write("syntax", "a number is not finite");
    } else if m.abs() >= UNSAFE_FROM || w.doubts_long_doubles && is_long_double(*m) {
        w.doubles.push(w.out.len());
        push_double(&mut w.out, *m, true);
    } else if *m == 0.0 {
        w.out.push_str(if m.to_bits() == 0 { "0" } else { "-0.0" });
    } else if m.abs() < 1e9 && millionths as f64 / 1e6 == m.abs() {
        // Most have few places. A spelling of up to 15 digits that reads back is the only one.
        w.push_millionths(*m < 0.0, millionths.unsigned_abs());
    } else {
        push_double(&mut w.out, *m, m.abs() < 1e-6);
    }
}

// @helper write_value
pub fn write_value(w: &mut JsonWriter, m: &JsonValue) {
    match m {
        JsonValue::Null => w.out.push_str("null"),
        JsonValue::Bool(value) => write_bool(w, value),
        JsonValue::Int(value) => write_int(w, value),
        JsonValue::Uint(value) => write_uint64(w, value),
        JsonValue::Number(value) => write_number(w, value),
        JsonValue::Literal(text) if is_json_number(text) => w.out.push_str(text),
        JsonValue::Literal(_) => w.cannot_write("syntax", "a literal is not a number"),
        JsonValue::String(value) => write_string(w, value),
        JsonValue::Array(items) => w.whole_list(items, write_value),
        JsonValue::Object(members) => w.whole_map(members, write_value),
    }
}
