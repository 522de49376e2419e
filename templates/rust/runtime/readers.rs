//! Builds the models of values that have passed their checks. Those rule out every `None`.

// @helper read_string
#[inline(never)]
pub fn read_string(v: JsonNode) -> Option<String> {
    Some(v.text().to_owned())
}

// @helper read_bool
pub fn read_bool(v: JsonNode) -> Option<bool> {
    Some(v.is_truth(true))
}

// @helper read_number
#[inline]
pub fn read_number(v: JsonNode) -> Option<f64> {
    if !v.is_held_as_double() {
        let advice = "has more digits than a double holds; give its schema format: decimal";
        note_out_of_range(v, advice);
    }
    Some(v.nearest_double())
}

// @helper read_rounded
pub fn read_rounded(v: JsonNode) -> Option<f64> {
    Some(v.nearest_double())
}

// @helper MAY_BE_ROUNDED
const MAY_BE_ROUNDED: &str = "came as an f64, which may have been rounded; decode the text instead";

// @helper note_out_of_range
#[cold]
fn note_out_of_range(v: JsonNode, advice: &str) {
    v.note_flaw(violation("range", advice));
}

// @helper fitted
fn fitted<T: TryFrom<i128> + Default>(v: JsonNode, most: i128, advice: &str) -> T {
    let whole = Some(v.whole_number()).filter(|whole| (-most..=most).contains(whole));
    let advice = match whole.and_then(|whole| whole.try_into().ok()) {
        Some(_) if v.was_double() && v.nearest_double().abs() >= UNSAFE_FROM => MAY_BE_ROUNDED,
        Some(exact) => return exact,
        None => advice,
    };
    note_out_of_range(v, advice);
    T::default()
}

// @helper read_int
#[inline(never)]
pub fn read_int(v: JsonNode) -> Option<i64> {
    let advice = "is beyond 2^53-1; give its schema format int64 to hold it";
    Some(fitted(v, (1 << 53) - 1, advice))
}

// @helper read_int64
pub fn read_int64(v: JsonNode) -> Option<i64> {
    let advice = "does not fit int64; use format uint64, or send a string";
    Some(fitted(v, i128::MAX, advice))
}

// @helper read_uint64
pub fn read_uint64(v: JsonNode) -> Option<u64> {
    let advice = "does not fit uint64; use format int64, or send a string";
    Some(fitted(v, i128::MAX, advice))
}

// @helper read_value
#[inline(never)]
pub fn read_value(v: JsonNode) -> Option<JsonValue> {
    let token = v.token();
    Some(match (token.kind, token.form) {
        (TokenKind::Object, _) => JsonValue::Object(read_map_of(v, read_value)?),
        (TokenKind::Array, _) => JsonValue::Array(read_list_of(v, read_value)?),
        (TokenKind::String, _) => JsonValue::String(v.text().to_owned()),
        (TokenKind::Boolean, _) => JsonValue::Bool(token.bits == 1),
        (TokenKind::Null, _) => JsonValue::Null,
        (_, TokenForm::Plain) => JsonValue::Int(token.bits as i64),
        (_, TokenForm::Unsigned) => JsonValue::Uint(token.bits),
        (_, TokenForm::Short) if !v.tape.is_of_model => JsonValue::Number(v.nearest_double()),
        _ => spelled_value(v),
    })
}

// @helper spelled_value
/// A number as an `f64` if that loses nothing, and else as its literal.
#[inline(never)]
fn spelled_value(v: JsonNode) -> JsonValue {
    let (text, nearest) = (v.spelling(), v.nearest_double());
    let is_double = if !v.tape.is_of_model {
        !text.bytes().all(|c| matches!(c, b'-' | b'0'..=b'9')) && v.fits_double()
    } else if nearest.abs() < UNSAFE_FROM {
        written(&nearest, write_number).is_ok_and(|double| double == text)
    } else {
        v.was_double()
    };
    match &*text {
        _ if is_double => JsonValue::Number(nearest),
        "-0" if !v.tape.is_of_model => JsonValue::Int(0),
        _ => JsonValue::Literal(text.into_owned()),
    }
}

// @helper read_list_of
#[inline(never)]
pub fn read_list_of<T>(v: JsonNode, read: fn(JsonNode) -> Option<T>) -> Option<Vec<T>> {
    v.reserve::<T>(v.count())?;
    let mut items = Vec::new();
    if items.try_reserve_exact(v.count()).is_err() {
        v.tape.building.reserved.set(u64::MAX);
        return None;
    }
    for x in v.items() {
        items.push(read(x)?);
    }
    Some(items)
}

// @helper read_map_of
#[inline(never)]
pub fn read_map_of<T>(v: JsonNode, read: fn(JsonNode) -> Option<T>) -> Option<BTreeMap<String, T>> {
    let mut members = BTreeMap::new();
    for (k, x) in v.members() {
        keep(&mut members, k, read(x)?)?;
    }
    Some(members)
}

// @helper keep
#[inline(never)]
pub fn keep<T>(extras: &mut BTreeMap<String, T>, k: JsonNode, value: T) -> Option<()> {
    // A map starts with a node for eleven values, and its later nodes may be half empty.
    k.reserve::<T>(match extras.len() {
        0 => 11,
        1..=10 => 0,
        _ => 2,
    })?;
    extras.insert(k.text().to_owned(), value);
    Some(())
}

// @helper keep_item
#[inline(never)]
pub fn keep_item<T>(rest: &mut Vec<T>, x: JsonNode, value: T) -> Option<()> {
    x.reserve::<T>(2)?; // The list doubles as it grows.
    rest.push(value);
    Some(())
}

// @helper with_keys
/// The same map, with an enum for its keys. They are all among its values.
pub fn with_keys<K: Ord, T>(
    members: BTreeMap<String, T>,
    key: fn(&str) -> Option<K>,
) -> BTreeMap<K, T> {
    let changed = |(text, value): (String, T)| Some((key(&text)?, value));
    members.into_iter().filter_map(changed).collect()
}

// @helper read_default
/// Reads a default, which was checked when the package was generated.
#[inline(never)]
pub fn read_default<T>(text: &str, read: fn(JsonNode) -> Option<T>) -> Option<T> {
    read(scan_trusted(text).root())
}
