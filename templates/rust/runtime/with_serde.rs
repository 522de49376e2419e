//! Serves serde, under the feature of that name. Any format that describes itself will do.

// @helper serialize_with
#[cfg(feature = "serde")]
pub fn serialize_with<T, S: serde::Serializer>(
    codec: &Codec<T>,
    model: &T,
    to: S,
) -> Result<S::Ok, S::Error> {
    let text = codec.encode(model).map_err(serde::ser::Error::custom)?;
    let tape = scan(text.as_bytes(), usize::MAX).map_err(serde::ser::Error::custom)?;
    serde::Serialize::serialize(&tape.root(), to)
}

// @helper deserialize_with
#[cfg(feature = "serde")]
pub fn deserialize_with<'de, T, D: serde::Deserializer<'de>>(
    codec: &Codec<T>,
    from: D,
) -> Result<T, D::Error> {
    let value = from.deserialize_any(ValueVisitor)?;
    // The format has parsed the text, and may have dropped digits that a decimal has to keep.
    let w = JsonWriter {
        doubts_every_double: true,
        ..JsonWriter::default()
    };
    let model = codec.decode_through(&value, w);
    model.map_err(serde::de::Error::custom)
}

// @helper JsonNode
#[cfg(feature = "serde")]
impl serde::Serialize for JsonNode<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let token = self.token();
        match (token.kind, token.form) {
            (TokenKind::Object, _) => {
                let members: Vec<_> = self.members().map(|(k, x)| (k.text(), x)).collect();
                to.collect_map(members)
            }
            (TokenKind::Array, _) => to.collect_seq(Vec::from_iter(self.items())),
            (TokenKind::String, _) => to.serialize_str(self.text()),
            (TokenKind::Boolean, _) => to.serialize_bool(token.bits == 1),
            (TokenKind::Null, _) => to.serialize_unit(),
            (_, TokenForm::Plain) => to.serialize_i64(token.bits as i64),
            (_, TokenForm::Unsigned) => to.serialize_u64(token.bits),
            (_, TokenForm::Short) => to.serialize_f64(self.nearest_double()),
            _ => serialize_spelled(*self, to),
        }
    }
}

// @helper serialize_spelled
/// Fails where none of serde's numbers has the literal's value.
#[cfg(feature = "serde")]
fn serialize_spelled<S: serde::Serializer>(v: JsonNode, to: S) -> Result<S::Ok, S::Error> {
    let text = v.spelling();
    match (text.parse(), text.parse()) {
        (Ok(whole), _) => to.serialize_u128(whole),
        (_, Ok(whole @ ..=-1)) => to.serialize_i128(whole),
        _ if v.fits_double() => to.serialize_f64(v.nearest_double()),
        _ => Err(serde::ser::Error::custom(format!(
            "serde would round {text}; use encode instead"
        ))),
    }
}

// @helper JsonValue
#[cfg(feature = "serde")]
impl serde::Serialize for JsonValue {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_with(&new_codec(|_, _| true, read_value, write_value), self, to)
    }
}

// @helper JsonValue
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for JsonValue {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ValueVisitor)
    }
}

// @helper ValueVisitor
#[cfg(feature = "serde")]
struct ValueVisitor;

// @helper ValueVisitor
#[cfg(feature = "serde")]
impl<'de> serde::de::Visitor<'de> for ValueVisitor {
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

    fn visit_f64<E>(self, value: f64) -> Result<JsonValue, E> {
        Ok(JsonValue::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<JsonValue, E> {
        Ok(JsonValue::String(value.to_owned()))
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut from: A) -> Result<JsonValue, A::Error> {
        let items = std::iter::from_fn(|| from.next_element().transpose());
        items.collect::<Result<_, _>>().map(JsonValue::Array)
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut from: A) -> Result<JsonValue, A::Error> {
        let mut members = BTreeMap::new();
        while let Some((key, value)) = from.next_entry()? {
            members.insert(key, value);
        }
        // This is how serde_json hands over a literal, under its feature `arbitrary_precision`.
        Ok(match members.get("$serde_json::private::Number") {
            Some(JsonValue::String(text)) if members.len() == 1 => JsonValue::Literal(text.clone()),
            _ => JsonValue::Object(members),
        })
    }
}
