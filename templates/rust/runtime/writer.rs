//! Writes JSON text. What each field calls is kept out of line, or a large contract would take
//! minutes to optimise.

// @helper JsonWriter
/// After its first fault it writes nothing. That gathers its path on the way out.
#[derive(Default)]
pub struct JsonWriter {
    out: String,
    fault: Option<Violation>,
    /// The keys of the fields that have been written in each open container.
    keys: Vec<&'static str>,
    /// For each open container: whether it is an array, and where its keys start.
    levels: Vec<(bool, usize)>,
    /// In a tuple, the index of an item that was absent.
    gap: Option<&'static str>,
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

    // @member open
    #[inline(never)]
    pub fn open(&mut self, bracket: char) {
        if self.levels.len() == 400 {
            self.cannot_write("limit", "it is nested too deeply");
        }
        self.levels.push((bracket == '[', self.keys.len()));
        self.out.push(bracket);
    }

    // @member close
    #[inline(never)]
    pub fn close(&mut self) {
        let (is_array, start) = self.levels.pop().unwrap_or_default();
        self.keys.truncate(start);
        self.gap = None;
        self.out.push(if is_array { ']' } else { '}' });
    }

    // @member level
    fn level(&self) -> (bool, usize) {
        self.levels.last().copied().unwrap_or_default()
    }

    // @member write_entry
    /// Writes a member, or in an array an item. An item that has no field has only an index.
    #[inline(never)]
    fn write_entry(&mut self, key: &str, index: Option<usize>, write: &dyn Fn(&mut Self)) {
        if self.fault.is_some() {
            return;
        }
        if !self.out.ends_with(['{', '[']) {
            self.out.push(',');
        }
        if !self.level().0 {
            write_string(self, key);
            self.out.push(':');
        }
        let gap = self.gap.take();
        match gap {
            Some(_) => self.cannot_write("type", "it is absent, and a later item is not"),
            None => write(self),
        }
        if let Some(fault) = self.fault.as_mut().filter(|fault| fault.keyword != "limit") {
            let own = index.map_or(key.to_owned(), |index| index.to_string());
            fault.path.insert_str(0, &pointer_step(gap.unwrap_or(&own)));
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
        self.keys.push(key);
        self.write_entry(key, None, &|w| write(w, value.borrow()));
    }

    // @member skip_field
    fn skip_field(&mut self, key: &'static str) {
        if self.level().0 {
            self.gap.get_or_insert(key);
        }
    }

    // @member optional_field
    #[inline(never)]
    pub fn optional_field<T: ?Sized>(
        &mut self,
        key: &'static str,
        value: &Option<impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        match value {
            Some(value) => self.field(key, value, write),
            None => self.skip_field(key),
        }
    }

    // @member maybe_field
    #[inline(never)]
    pub fn maybe_field<T: ?Sized>(
        &mut self,
        key: &'static str,
        value: &Maybe<impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        match value {
            Maybe::Value(value) => self.field(key, value, write),
            Maybe::Null => self.field(key, &JsonValue::Null, write_value),
            Maybe::Absent => self.skip_field(key),
        }
    }

    // @member withhold
    /// Keeps these keys out of the open object's other members.
    pub fn withhold(&mut self, keys: &[&'static str]) {
        self.keys.extend(keys);
    }

    // @member other_members
    /// A field that is set wins over a member with its key.
    #[inline(never)]
    pub fn other_members<T: ?Sized>(
        &mut self,
        members: &BTreeMap<impl AsRef<str>, impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        for (key, value) in members {
            if !self.keys[self.level().1..].contains(&key.as_ref()) {
                self.write_entry(key.as_ref(), None, &|w| write(w, value.borrow()));
            }
        }
    }

    // @member other_items
    #[inline(never)]
    pub fn other_items<T: ?Sized>(&mut self, items: &[impl Borrow<T>], write: JsonWrite<T>) {
        for (index, item) in (self.keys.len() - self.level().1..).zip(items) {
            self.write_entry("", Some(index), &|w| write(w, item.borrow()));
        }
    }

    // @member whole_list
    pub fn whole_list<T: ?Sized>(&mut self, items: &[impl Borrow<T>], write: JsonWrite<T>) {
        self.open('[');
        self.other_items(items, write);
        self.close();
    }

    // @member whole_map
    pub fn whole_map<T: ?Sized>(
        &mut self,
        members: &BTreeMap<impl AsRef<str>, impl Borrow<T>>,
        write: JsonWrite<T>,
    ) {
        self.open('{');
        self.other_members(members, write);
        self.close();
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
    w.print(format_args!("{m}"));
}

// @helper write_uint64
pub fn write_uint64(w: &mut JsonWriter, m: &u64) {
    w.print(format_args!("{m}"));
}

// @helper write_number
pub fn write_number(w: &mut JsonWriter, m: &f64) {
    if !m.is_finite() {
        w.cannot_write("syntax", "a number is not finite");
    } else if m.abs() >= UNSAFE_FROM || w.doubts_long_doubles && is_long_double(*m) {
        w.doubles.push(w.out.len());
        push_double(&mut w.out, *m, true);
    } else if *m == 0.0 {
        w.out.push_str(if m.to_bits() == 0 { "0" } else { "-0.0" });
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
