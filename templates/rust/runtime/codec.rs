//! Runs a document through its stages: text, checks, integer width and invariants.

/// How a document is decoded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DecodeOptions {
    /// Whether absent members get the schema's defaults.
    pub defaults: bool,
    /// The limit on the document's size: by default 64 MiB, and 2 GiB at most.
    pub max_bytes: usize,
}

impl Default for DecodeOptions {
    fn default() -> Self {
        Self {
            defaults: false,
            max_bytes: 64 << 20,
        }
    }
}

/// Decodes, encodes and validates one type.
#[derive(Debug)]
pub struct Codec<T> {
    check: JsonCheck,
    read: fn(JsonNode) -> Option<T>,
    write: fn(&mut JsonWriter, &T),
}

pub const fn new_codec<T>(
    check: JsonCheck,
    read: fn(JsonNode) -> Option<T>,
    write: fn(&mut JsonWriter, &T),
) -> Codec<T> {
    Codec { check, read, write }
}

impl<T: Send> Codec<T> {
    /// The model of a JSON document, or every fault in it.
    pub fn decode(&self, data: &[u8]) -> Result<T, ValidationError> {
        self.decode_with(data, DecodeOptions::default())
    }

    /// As [`decode`](Self::decode), with options.
    pub fn decode_with(&self, data: &[u8], options: DecodeOptions) -> Result<T, ValidationError> {
        let mut tape = scan(data, options.max_bytes)?;
        let is_deep = tape.deepest > 24;
        let mut build = || {
            let model = tape.judged(self.check, self.read)?;
            tape.defaults = options.defaults;
            // Invariants have judged the document as it was written.
            let filled = tape.defaults.then(|| (self.read)(tape.root()));
            Ok(filled.flatten().unwrap_or(model))
        };
        let mut outcome = None;
        if is_deep {
            on_large_stack(&mut || outcome = Some(build()));
        }
        outcome.unwrap_or_else(build)
    }

    /// The model as JSON. It does not validate, but refuses what JSON cannot hold.
    pub fn encode(&self, model: &T) -> Result<String, ValidationError> {
        written(model, self.write)
    }

    /// What is wrong with a model built in code, if anything.
    pub fn validate(&self, model: &T) -> Result<(), ValidationError> {
        self.decode_own(&self.encode(model)?).map(drop)
    }

    /// As [`decode`](Self::decode), from parsed JSON.
    pub fn decode_value(&self, value: &JsonValue) -> Result<T, ValidationError> {
        self.decode_own(&written(value, write_value)?)
    }

    /// As [`encode`](Self::encode), to parsed JSON.
    pub fn to_value(&self, model: &T) -> Result<JsonValue, ValidationError> {
        let text = self.encode(model)?;
        let tape = scan(text.as_bytes(), usize::MAX)?;
        Ok(read_value(tape.root()).unwrap_or_default())
    }

    fn decode_own(&self, text: &str) -> Result<T, ValidationError> {
        let options = DecodeOptions {
            defaults: false,
            max_bytes: usize::MAX,
        };
        self.decode_with(text.as_bytes(), options)
    }
}

/// Wide records within each other could overflow the caller's stack, which aborts the process.
/// Where there are no threads, the work is not done.
fn on_large_stack(work: &mut (dyn FnMut() + Send)) {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(256 << 20);
        let _ = builder.spawn_scoped(scope, work);
    });
}
