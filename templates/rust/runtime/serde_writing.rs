//! Gives serde what the codec writes. No number changes its value on the way.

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
            _ => serialize_spelled(*self, to),
        }
    }
}

// @helper serialize_spelled
/// Hands over the number's text where that is sure to be taken, and else one of serde's numbers
/// that has its value. If none has, the text is still worth a try.
#[cfg(feature = "serde")]
fn serialize_spelled<S: serde::Serializer>(v: JsonNode, to: S) -> Result<S::Ok, S::Error> {
    let (text, features) = (&*v.spelling(), serde_json_features());
    if takes_only_scalars::<S>() {
        return to.serialize_str(text);
    }
    let is_text = is_named::<S::SerializeStruct>("serde_json::ser::");
    let is_tree = is_named::<S::SerializeStruct>("serde_json::value::");
    // A `Value` would take raw text, but then round it.
    let (name, is_sure) = match is_text && !features.arbitrary_precision {
        true => (RAW_VALUE, features.raw_value),
        false => (RAW_NUMBER, features.arbitrary_precision),
    };
    let raw = (is_text || is_tree).then_some(RawText { name, text });
    match (raw, text.parse(), text.parse()) {
        (Some(raw), ..) if is_sure => serde::Serialize::serialize(&raw, to),
        (_, Ok(whole), _) => to.serialize_u128(whole),
        (_, _, Ok(whole @ ..=-1)) => to.serialize_i128(whole),
        _ if v.fits_double() => to.serialize_f64(v.nearest_double()),
        (Some(raw), ..) => serde::Serialize::serialize(&raw, to),
        _ => Err(serde::ser::Error::custom(WOULD_BE_ROUNDED)),
    }
}

// @helper WOULD_BE_ROUNDED
#[cfg(feature = "serde")]
const WOULD_BE_ROUNDED: &str =
    "a number would be rounded; use encode, or serde_json's text with its feature raw_value";

// @helper RawText
/// A number's text, under one of the names that serde_json may know.
#[cfg(feature = "serde")]
struct RawText<'a> {
    name: &'static str,
    text: &'a str,
}

// @helper RawText
#[cfg(feature = "serde")]
impl serde::Serialize for RawText<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct(self.name, 1)?;
        serde::ser::SerializeStruct::serialize_field(&mut fields, self.name, &RawField(self.text))?;
        serde::ser::SerializeStruct::end(fields)
    }
}

// @helper RawField
/// Fails if it is taken for an ordinary field, as it is when serde_json lacks the feature.
#[cfg(feature = "serde")]
struct RawField<'a>(&'a str);

// @helper RawField
#[cfg(feature = "serde")]
impl serde::Serialize for RawField<'_> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match takes_only_scalars::<S>() {
            true => to.serialize_str(self.0),
            false => Err(serde::ser::Error::custom(WOULD_BE_ROUNDED)),
        }
    }
}
