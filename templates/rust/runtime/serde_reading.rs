//! Gives the codec what serde reads: the text itself if serde_json has it, and else a tree.

// @helper deserialize_with
#[cfg(feature = "serde")]
pub fn deserialize_with<'de, T, D: serde::Deserializer<'de>>(
    codec: &Codec<T>,
    from: D,
) -> Result<T, D::Error> {
    let is_json = is_named::<D::Error>("serde_json::");
    let has_text = is_json && !is_named::<D>("serde_json::value::");
    let model = if gives_only_strings::<D>() {
        decode_strings(codec, from.deserialize_any(TreeVisitor::default())?)
    } else if has_text {
        match from.deserialize_newtype_struct(RAW_VALUE, TextVisitor)? {
            TextOrTree::Text(text) => codec.decode_own(&text, &[]),
            TextOrTree::Tree(tree) => decode_tree(codec, &tree),
        }
    } else {
        decode_tree(codec, &from.deserialize_any(TreeVisitor::default())?)
    };
    model.map_err(serde::de::Error::custom)
}

// @helper decode_tree
/// The format has parsed the text, so a long double may lack digits that a decimal has to keep.
#[cfg(feature = "serde")]
fn decode_tree<T>(codec: &Codec<T>, tree: &JsonValue) -> Result<T, ValidationError> {
    let w = JsonWriter {
        doubts_long_doubles: true,
        ..JsonWriter::default()
    };
    codec.decode_through(tree, w)
}

// @helper decode_strings
/// In a key or a URL, a string that is refused may stand for the number or boolean that it spells.
#[cfg(feature = "serde")]
fn decode_strings<T>(codec: &Codec<T>, mut tree: JsonValue) -> Result<T, ValidationError> {
    let first = match codec.decode_value(&tree) {
        Ok(model) => return Ok(model),
        Err(first) => first,
    };
    let unquote = |path: &str, value: &mut JsonValue| {
        let kinds = ["type", "enum", "const", "anyOf", "oneOf"];
        let is_here = |fault: &Violation| fault.path == path && kinds.contains(&fault.keyword);
        *value = match &*value {
            _ if !first.errors.iter().any(is_here) => return,
            JsonValue::String(text) if is_json_number(text) => JsonValue::Literal(text.clone()),
            JsonValue::String(text) if text == "true" => JsonValue::Bool(true),
            JsonValue::String(text) if text == "false" => JsonValue::Bool(false),
            _ => return,
        };
    };
    if let JsonValue::Object(parameters) = &mut tree {
        for (key, value) in parameters {
            unquote(&pointer_step(key), value);
        }
    }
    unquote("", &mut tree);
    codec.decode_value(&tree)
}

// @helper TextOrTree
#[cfg(feature = "serde")]
enum TextOrTree {
    Text(String),
    Tree(JsonValue),
}

// @helper TextVisitor
/// Asks serde_json for a value's text. It has none without `raw_value`, nor once serde has buffered
/// the value, as it does for `flatten` and for some enums.
#[cfg(feature = "serde")]
struct TextVisitor;

// @helper TextVisitor
#[cfg(feature = "serde")]
impl<'de> serde::de::Visitor<'de> for TextVisitor {
    type Value = TextOrTree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut from: A) -> Result<TextOrTree, A::Error> {
        if !is_named::<A>("serde_json::raw::") {
            return TreeVisitor::default().visit_map(from).map(TextOrTree::Tree);
        }
        let entry = from.next_entry::<serde::de::IgnoredAny, String>()?;
        Ok(TextOrTree::Text(entry.unwrap_or_default().1))
    }

    fn visit_newtype_struct<D>(self, from: D) -> Result<TextOrTree, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        let visitor = TreeVisitor {
            refuses_long_doubles: !serde_json_features().float_roundtrip,
        };
        from.deserialize_any(visitor).map(TextOrTree::Tree)
    }
}

// @helper TreeVisitor
/// Reads any value of a format that describes itself.
#[cfg(feature = "serde")]
#[derive(Clone, Copy, Default)]
struct TreeVisitor {
    /// Without `float_roundtrip`, serde_json gets the last digit of some long doubles wrong.
    refuses_long_doubles: bool,
}

// @helper TreeVisitor
#[cfg(feature = "serde")]
impl<'de> serde::de::DeserializeSeed<'de> for TreeVisitor {
    type Value = JsonValue;

    fn deserialize<D: serde::Deserializer<'de>>(self, from: D) -> Result<JsonValue, D::Error> {
        from.deserialize_any(self)
    }
}

// @helper TreeVisitor
#[cfg(feature = "serde")]
impl<'de> serde::de::Visitor<'de> for TreeVisitor {
    type Value = JsonValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<JsonValue, E> {
        Ok(JsonValue::Null)
    }

    fn visit_none<E>(self) -> Result<JsonValue, E> {
        Ok(JsonValue::Null)
    }

    fn visit_some<D: serde::Deserializer<'de>>(self, from: D) -> Result<JsonValue, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_bool<E>(self, value: bool) -> Result<JsonValue, E> {
        Ok(JsonValue::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<JsonValue, E> {
        Ok(JsonValue::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<JsonValue, E> {
        Ok(i64::try_from(value).map_or(JsonValue::Uint(value), JsonValue::Int))
    }

    fn visit_i128<E>(self, value: i128) -> Result<JsonValue, E> {
        Ok(JsonValue::Literal(value.to_string()))
    }

    fn visit_u128<E>(self, value: u128) -> Result<JsonValue, E> {
        Ok(JsonValue::Literal(value.to_string()))
    }

    fn visit_f64<E: serde::de::Error>(self, value: f64) -> Result<JsonValue, E> {
        if self.refuses_long_doubles && is_long_double(value) {
            return Err(E::custom(MAY_BE_MISREAD));
        }
        Ok(JsonValue::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<JsonValue, E> {
        Ok(JsonValue::String(value.to_owned()))
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut from: A) -> Result<JsonValue, A::Error> {
        let items = std::iter::from_fn(|| from.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(JsonValue::Array)
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut from: A) -> Result<JsonValue, A::Error> {
        let mut members = BTreeMap::new();
        while let Some(key) = from.next_key()? {
            members.insert(key, from.next_value_seed(self)?);
        }
        // With `arbitrary_precision` a number comes as such a map, but never from these two.
        let objects = ["serde_json::de::MapAccess", "serde_json::value::de::Map"];
        let is_number = || members.len() == 1 && !objects.into_iter().any(is_named::<A>);
        Ok(match members.get(RAW_NUMBER) {
            Some(JsonValue::String(text)) if is_number() => JsonValue::Literal(text.clone()),
            _ => JsonValue::Object(members),
        })
    }
}

// @helper MAY_BE_MISREAD
#[cfg(feature = "serde")]
const MAY_BE_MISREAD: &str = "serde_json may have changed a number of over 15 digits; give this \
    crate a feature serde_json, and serde_json its features raw_value and float_roundtrip [range]";
