//! Gives the runtime's types the serde traits, so that a user's own struct can hold them.

// @helper Codec
/// For a `type` alias, whose serde traits are those of the type that it names and check nothing.
#[cfg(feature = "serde")]
impl<T> Codec<T> {
    /// As [`decode`](Self::decode), from a serde format.
    pub fn deserialize<'de, D: serde::Deserializer<'de>>(&self, from: D) -> Result<T, D::Error> {
        deserialize_with(self, from)
    }

    /// As [`encode`](Self::encode), to a serde format.
    pub fn serialize<S: serde::Serializer>(&self, model: &T, to: S) -> Result<S::Ok, S::Error> {
        serialize_with(self, model, to)
    }
}

// @helper ANY_VALUE
#[cfg(feature = "serde")]
const ANY_VALUE: Codec<JsonValue> = new_codec(|_, _| true, read_value, write_value);

// @helper JsonValue
#[cfg(feature = "serde")]
impl serde::Serialize for JsonValue {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_with(&ANY_VALUE, self, to)
    }
}

// @helper JsonValue
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for JsonValue {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_with(&ANY_VALUE, from)
    }
}

// @helper ANY_DECIMAL
#[cfg(feature = "serde")]
const ANY_DECIMAL: Codec<Decimal> = new_codec(
    |v, report| {
        if !v.is_number() {
            report.stop(v, "type", "must be a number");
        }
        v.is_number()
    },
    read_decimal,
    write_decimal,
);

// @helper Decimal
#[cfg(feature = "serde")]
impl serde::Serialize for Decimal {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_with(&ANY_DECIMAL, self, to)
    }
}

// @helper Decimal
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Decimal {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_with(&ANY_DECIMAL, from)
    }
}

// @helper deserialize_parsed
/// It does not ask the format for a string, since the format's refusal would quote the value.
#[cfg(feature = "serde")]
fn deserialize_parsed<'de, T, D>(from: D) -> Result<T, D::Error>
where
    T: std::str::FromStr<Err = ValidationError>,
    D: serde::Deserializer<'de>,
{
    let parsed = match from.deserialize_any(TreeVisitor::default())? {
        JsonValue::String(text) => text.parse(),
        _ => Err(refusal("type", "must be a string")),
    };
    parsed.map_err(serde::de::Error::custom)
}

// @helper DateTime
#[cfg(feature = "serde")]
impl serde::Serialize for DateTime {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

// @helper DateTime
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for DateTime {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from)
    }
}

// @helper Date
#[cfg(feature = "serde")]
impl serde::Serialize for Date {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

// @helper Date
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Date {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from)
    }
}

// @helper Uuid
#[cfg(feature = "serde")]
impl serde::Serialize for Uuid {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

// @helper Uuid
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Uuid {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        deserialize_parsed(from)
    }
}

// @helper Maybe
/// Only the struct can leave a member out, so `Absent` is an error here and never a null.
#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Maybe<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let advice = "an absent Maybe needs #[serde(skip_serializing_if = \"Maybe::is_absent\")]";
        match self {
            Self::Absent => Err(serde::ser::Error::custom(advice)),
            _ => to.serialize_newtype_struct("Maybe", &self.value()),
        }
    }
}

// @helper Maybe
/// A missing member is `Absent`, with or without `#[serde(default)]`.
#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Maybe<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if is_named::<D>("::MissingFieldDeserializer<") {
            return Ok(Self::Absent);
        }
        // Asked for an option, any other stand-in for a missing member would answer with null.
        from.deserialize_newtype_struct("Maybe", MaybeVisitor(std::marker::PhantomData))
    }
}

// @helper MaybeVisitor
#[cfg(feature = "serde")]
struct MaybeVisitor<T>(std::marker::PhantomData<T>);

// @helper MaybeVisitor
#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::de::Visitor<'de> for MaybeVisitor<T> {
    type Value = Maybe<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_newtype_struct<D>(self, from: D) -> Result<Maybe<T>, D::Error>
    where
        D: serde::Deserializer<'de>,
    {
        <Option<T> as serde::Deserialize>::deserialize(from).map(Maybe::from)
    }
}
