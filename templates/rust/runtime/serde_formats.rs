//! Finds out which format serde is working with. Its traits do not say, so this goes by the names
//! of the format's types. A format that is not recognised gets only serde's ordinary calls.

// @helper RAW_VALUE
/// The name under which serde_json takes or gives a value's text, with its feature `raw_value`.
#[cfg(feature = "serde")]
const RAW_VALUE: &str = "$serde_json::private::RawValue";

// @helper RAW_NUMBER
/// The name under which it takes or gives a number's text, with `arbitrary_precision`.
#[cfg(feature = "serde")]
const RAW_NUMBER: &str = "$serde_json::private::Number";

// @helper is_named
/// Whether the type, or one that it wraps, has this in its path.
#[cfg(feature = "serde")]
fn is_named<T>(part: &str) -> bool {
    std::any::type_name::<T>().contains(part)
}

// @helper takes_only_scalars
/// True of what writes a map's key, a query's parameter, or serde_json's raw text.
#[cfg(feature = "serde")]
fn takes_only_scalars<S: serde::Serializer>() -> bool {
    is_named::<S::SerializeStruct>("::Impossible<")
}

// @helper gives_only_strings
/// True of what reads a JSON object's key, a URL's path, a query or a form.
#[cfg(feature = "serde")]
fn gives_only_strings<D>() -> bool {
    let sources = [
        "::de::MapKey",
        "axum::extract::path::",
        "serde_urlencoded::",
    ];
    sources.into_iter().any(is_named::<D>)
}

// @helper SerdeJsonFeatures
/// The features that serde_json is known to have. Any crate in a build can turn them on.
#[cfg(feature = "serde")]
#[derive(Clone, Copy, Default)]
struct SerdeJsonFeatures {
    raw_value: bool,
    arbitrary_precision: bool,
    float_roundtrip: bool,
}

// @helper serde_json_features
/// Tries each of them once.
#[cfg(all(feature = "serde", feature = "serde_json"))]
fn serde_json_features() -> SerdeJsonFeatures {
    static FOUND: OnceLock<SerdeJsonFeatures> = OnceLock::new();
    let takes = |name| serde_json::to_string(&RawText { name, text: "0" }).is_ok();
    let misread = "51.248178375505404";
    *FOUND.get_or_init(|| SerdeJsonFeatures {
        raw_value: takes(RAW_VALUE),
        arbitrary_precision: takes(RAW_NUMBER),
        float_roundtrip: serde_json::from_str::<f64>(misread).ok() == misread.parse().ok(),
    })
}

// @helper serde_json_features
/// None is known, since this crate cannot call serde_json.
#[cfg(all(feature = "serde", not(feature = "serde_json")))]
fn serde_json_features() -> SerdeJsonFeatures {
    SerdeJsonFeatures::default()
}
