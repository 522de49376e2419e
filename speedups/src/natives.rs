//! Reads decimals, dates, times, UUIDs and bytes. The usual spellings are read here, and the others,
//! whose values remember their text, by the package's own reader.

use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::prelude::*;
use pyo3::types::{PyDate, PyDateTime, PyDelta, PyInt, PyString, PyType, PyTzInfo};

use crate::doubt::{GiveUp, Sure, require};
use crate::raw::{self, Slots};
use crate::row::Row;
use crate::table::Table;
use crate::tape::{NUMBER, STRING, Text, Value};

static HANDED_OVER: AtomicU64 = AtomicU64::new(0);

/// Has a function of the package read or write one value.
pub fn hand_over<'py>(
    function: &Bound<'py, PyAny>,
    value: &Bound<'py, PyAny>,
) -> Sure<Bound<'py, PyAny>> {
    raw::resume_collector(value.py());
    HANDED_OVER.fetch_add(1, Ordering::Relaxed);
    Ok(function.call1((value,))?)
}

/// How many values have been handed over in this process.
pub fn handed_over() -> u64 {
    HANDED_OVER.load(Ordering::Relaxed)
}

pub struct Native {
    format: Format,
    /// The package's function from text to the value.
    reader: Py<PyAny>,
}

enum Format {
    Decimal { class: Py<PyAny>, is_quoted: bool },
    DateTime,
    Date,
    Uuid { slots: Slots, safety: Py<PyAny> },
    Other,
}

impl Native {
    pub fn compile(py: Python<'_>, table: &Table, row: &mut Row<'_>) -> Sure<Self> {
        let format = match row.text()? {
            name @ ("decimal" | "decimal-text") => {
                let class = py.import("decimal")?.getattr("Decimal")?.unbind();
                Format::Decimal { class, is_quoted: name == "decimal-text" }
            }
            "date-time" => Format::DateTime,
            "date" => Format::Date,
            "uuid" => {
                let module = py.import("uuid")?;
                let class = module.getattr("UUID")?.cast_into::<PyType>()?;
                let safety = module.getattr("SafeUUID")?.getattr("unknown")?.unbind();
                let [bits, is_safe] =
                    ["int", "is_safe"].map(|name| PyString::new(py, name).unbind());
                let slots = Slots::of(&class, &[&bits, &is_safe]);
                slots.map_or(Format::Other, |slots| Format::Uuid { slots, safety })
            }
            _ => Format::Other,
        };
        Ok(Self { format, reader: table.find(py, "runtime", row.text()?)?.unbind() })
    }

    #[inline(never)]
    pub fn read<'py>(&self, py: Python<'py>, value: Value<'_>) -> Sure<Bound<'py, PyAny>> {
        let text = if let Format::Decimal { is_quoted: false, .. } = self.format {
            require(value.is(NUMBER)).map(|()| Text::new(value.number().literal))?
        } else {
            require(value.is(STRING)).map(|()| value.text())?
        };
        let usual = match &self.format {
            Format::Decimal { class, .. } if is_plain_decimal(text.bytes()) => {
                Some(class.bind(py).call1((raw::string(py, text)?,))?)
            }
            Format::DateTime => date_time(py, text.bytes()),
            Format::Date => date(text.bytes())
                .and_then(|(year, month, day)| PyDate::new(py, year, month, day).ok())
                .map(Bound::into_any),
            Format::Uuid { slots, safety } => match uuid_bits(text.bytes()) {
                Some(bits) => {
                    let made = slots.instance(py)?;
                    let bits = PyInt::new(py, bits).into_any();
                    made.fill(0, || bits);
                    made.fill(1, || safety.bind(py).clone());
                    Some(made.finish())
                }
                None => None,
            },
            _ => None,
        };
        usual.ok_or(GiveUp).or_else(|_| hand_over(self.reader.bind(py), &raw::string(py, text)?))
    }
}

/// Whether it is a short JSON number with no exponent, which a `Decimal` gives back as it is.
pub fn is_plain_decimal(text: &[u8]) -> bool {
    let mut parts = text.strip_prefix(b"-").unwrap_or(text).splitn(2, |&byte| byte == b'.');
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let is_whole_part = |part: &[u8]| is_digits(part) && (part.len() == 1 || part[0] != b'0');
    text.len() <= 100 && parts.next().is_some_and(is_whole_part) && parts.all(is_digits)
}

fn digits(text: &[u8]) -> Option<u32> {
    text.iter().try_fold(0, |size, &byte| Some(size * 10 + char::from(byte).to_digit(10)?))
}

fn date(text: &[u8]) -> Option<(i32, u8, u8)> {
    let [year @ .., b'-', m1, m2, b'-', d1, d2] = <[u8; 10]>::try_from(text).ok()? else {
        return None;
    };
    Some((digits(&year)? as i32, digits(&[m1, m2])? as u8, digits(&[d1, d2])? as u8))
}

/// A time that is spelled as `isoformat` spells it, but with Z for UTC.
fn date_time<'py>(py: Python<'py>, text: &[u8]) -> Option<Bound<'py, PyAny>> {
    let (day, rest) = text.split_at_checked(10)?;
    let (year, month, day) = date(day)?;
    let (&[b'T', h1, h2, b':', m1, m2, b':', s1, s2], rest) = rest.split_first_chunk()? else {
        return None;
    };
    let (micros, zone) = match rest {
        [b'.', rest @ ..] => (digits(rest.get(..6)?).filter(|&micros| micros > 0)?, &rest[6..]),
        _ => (0, rest),
    };
    let zone = match *zone {
        [b'Z'] => PyTzInfo::utc(py).ok()?.to_owned(),
        [sign @ (b'+' | b'-'), h1, h2, b':', m1 @ b'0'..=b'5', m2] => {
            let size = (digits(&[h1, h2])? * 3600 + digits(&[m1, m2])? * 60) as i32;
            let offset = Some(if sign == b'-' { -size } else { size }).filter(|_| size > 0)?;
            PyTzInfo::fixed_offset(py, PyDelta::new(py, 0, offset, 0, true).ok()?).ok()?
        }
        _ => return None,
    };
    let [hour, minute, second] = [[h1, h2], [m1, m2], [s1, s2]].map(|pair| digits(&pair));
    let (hour, minute, second) = (hour? as u8, minute? as u8, second? as u8);
    let made = PyDateTime::new(py, year, month, day, hour, minute, second, micros, Some(&zone));
    made.ok().map(Bound::into_any)
}

/// The number in a UUID that is written in lower case.
fn uuid_bits(text: &[u8]) -> Option<u128> {
    <&[u8; 36]>::try_from(text).ok()?.iter().enumerate().try_fold(0, |bits, (at, &byte)| {
        match (at, byte) {
            (8 | 13 | 18 | 23, _) => (byte == b'-').then_some(bits),
            (_, b'0'..=b'9') => Some(bits << 4 | u128::from(byte - b'0')),
            (_, b'a'..=b'f') => Some(bits << 4 | u128::from(byte - b'a' + 10)),
            _ => None,
        }
    })
}
