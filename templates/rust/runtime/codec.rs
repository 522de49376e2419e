//! Runs a document through its stages: text, checks, integer width and invariants.

// @helper DecodeOptions
/// How a document is decoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DecodeOptions {
    /// Whether absent members get the schema's defaults.
    pub defaults: bool,
    /// The limit on the document's size: by default 64 MiB, and 2 GiB at most.
    pub max_bytes: usize,
    /// How many errors a refusal gathers, causes counted: by default 100.
    pub max_errors: usize,
}

// @helper DecodeOptions
impl Default for DecodeOptions {
    fn default() -> Self {
        Self {
            defaults: false,
            max_bytes: 64 << 20,
            max_errors: 100,
        }
    }
}

// @helper Codec
/// Decodes, encodes and validates one type.
#[derive(Debug)]
pub struct Codec<T> {
    check: JsonCheck,
    read: fn(JsonNode) -> Option<T>,
    write: fn(&mut JsonWriter, &T),
}

// @helper new_codec
pub const fn new_codec<T>(
    check: JsonCheck,
    read: fn(JsonNode) -> Option<T>,
    write: fn(&mut JsonWriter, &T),
) -> Codec<T> {
    Codec { check, read, write }
}

// @helper Codec
impl<T> Codec<T> {
    /// The model of a JSON document, or its faults.
    pub fn decode(&self, data: &[u8]) -> Result<T, ValidationError> {
        self.decode_with(data, DecodeOptions::default())
    }

    /// As [`decode`](Self::decode), with options.
    pub fn decode_with(&self, data: &[u8], options: DecodeOptions) -> Result<T, ValidationError> {
        self.decode_noted(data, options, &[])
    }

    /// `doubles` says where the numbers start that may have been rounded.
    fn decode_noted(
        &self,
        data: &[u8],
        options: DecodeOptions,
        doubles: &[usize],
    ) -> Result<T, ValidationError> {
        let mut tape = checked_tape(data, self.check, options)?;
        tape.doubles = doubles;
        let mut model = build_model(&mut tape, self.read);
        if options.defaults && model.is_some() && !has_flaws(&tape) {
            // Invariants have judged the document as it was written.
            drop(model);
            tape.defaults = true;
            model = build_model(&mut tape, self.read);
        }
        match model {
            Some(model) if tape.defaults || !has_flaws(&tape) => Ok(model),
            _ => Err(why_not_built(&tape)),
        }
    }

    /// The model as JSON. It does not validate, but refuses what JSON cannot hold.
    pub fn encode(&self, model: &T) -> Result<String, ValidationError> {
        written(model, self.write)
    }

    /// What is wrong with a model built in code, if anything.
    pub fn validate(&self, model: &T) -> Result<(), ValidationError> {
        self.decode_own(&self.encode(model)?, &[]).map(drop)
    }

    /// As [`decode`](Self::decode), from parsed JSON. A [`JsonValue::Number`] of 2^53 or more may
    /// have been rounded, so an integer or a decimal refuses it.
    pub fn decode_value(&self, value: &JsonValue) -> Result<T, ValidationError> {
        self.decode_through(value, JsonWriter::default())
    }

    /// As [`encode`](Self::encode), to parsed JSON. A decimal keeps its digits and its scale.
    pub fn to_value(&self, model: &T) -> Result<JsonValue, ValidationError> {
        let mut w = JsonWriter::default();
        let text = w.write_document(model, self.write)?;
        let mut tape = scan(text.as_bytes(), usize::MAX)?;
        (tape.doubles, tape.is_of_model) = (&w.doubles, true);
        read_value(tape.root()).ok_or_else(|| refusal("limit", "would take too much memory"))
    }

    fn decode_through(&self, value: &JsonValue, mut w: JsonWriter) -> Result<T, ValidationError> {
        self.decode_own(&w.write_document(value, write_value)?, &w.doubles)
    }

    fn decode_own(&self, text: &str, doubles: &[usize]) -> Result<T, ValidationError> {
        let options = DecodeOptions {
            max_bytes: text.len(),
            ..DecodeOptions::default()
        };
        self.decode_noted(text.as_bytes(), options, doubles)
    }
}

// @helper checked_tape
/// The tape of a document that passes its checks.
fn checked_tape(
    data: &[u8],
    check: JsonCheck,
    options: DecodeOptions,
) -> Result<JsonTape<'_>, ValidationError> {
    let mut tape = scan(data, options.max_bytes)?;
    let limit = options.max_bytes.clamp(64 << 20, i32::MAX as usize);
    tape.room = Some(8 * limit as u64 + 64 * data.len() as u64);
    tape.max_errors = options.max_errors;
    let (is_deep, mut faults) = (tape.deepest > 24, None);
    let (judged, outcome) = (&mut tape, &mut faults);
    let mut judge = move || {
        if !check(judged.root(), QUIET) {
            *outcome = Some(faults_of(judged.root(), check, 16));
        }
    };
    if is_deep {
        on_large_stack(&mut judge);
    } else {
        judge();
    }
    match faults {
        _ if tape.out_of_steps.get() => Err(why_not_built(&tape)),
        Some(faults) => Err(faults),
        None => Ok(tape),
    }
}

// @helper has_flaws
#[inline]
fn has_flaws(tape: &JsonTape) -> bool {
    let Building { wide, broken, .. } = &tape.building;
    tape.out_of_steps.get() || wide.borrow().total + broken.borrow().total > 0
}

// @helper why_not_built
#[cold]
fn why_not_built(tape: &JsonTape) -> ValidationError {
    let (wide, broken) = (tape.building.wide.take(), tape.building.broken.take());
    if tape.out_of_steps.get() {
        refusal("limit", "takes too many steps to match a pattern")
    } else if tape.is_out_of_room() {
        refusal("limit", "would take too much memory as a model")
    } else {
        if wide.total > 0 { wide } else { broken }.placed(tape.root())
    }
}
