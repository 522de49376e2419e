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
pub fn read_number(v: JsonNode) -> Option<f64> {
    Some(v.number())
}

// @helper fitted
fn fitted<T: TryFrom<i128> + Default>(v: JsonNode, most: i128, advice: &str) -> T {
    let whole = Some(v.whole_number()).filter(|whole| (-most..=most).contains(whole));
    whole
        .and_then(|whole| whole.try_into().ok())
        .unwrap_or_else(|| {
            v.note_flaw(violation("range", advice));
            T::default()
        })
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
        _ => JsonValue::Number(v.number()),
    })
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
