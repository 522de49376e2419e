//! Writes a model as JSON. As in the Python encoder, a value's class says how it is written.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::classes::{Class, Field, Member, Storage};
use crate::doubt::{GiveUp, Sure, require};
use crate::keys::Key;
use crate::natives::{hand_over, is_plain_decimal};
use crate::raw;
use crate::spelling::{write_double, write_integer, write_string};
use crate::tape::MAX_DEPTH;
use crate::writers::{Way, Writers};

/// Where a value stands.
#[derive(Clone, Copy, Default)]
pub struct Place {
    depth: usize,
    quotes_decimals: bool,
}

impl Place {
    #[inline(always)]
    fn inside(self) -> Sure<Self> {
        require(self.depth < MAX_DEPTH).map(|()| Self { depth: self.depth + 1, ..self })
    }
}

pub struct Writer<'a> {
    pub writers: &'a Writers,
    pub out: &'a mut Vec<u8>,
}

#[inline(always)]
fn utf8<'a>(string: &'a Bound<'_, PyAny>) -> Sure<&'a [u8]> {
    Ok(string.cast::<PyString>()?.to_str()?.as_bytes())
}

impl Writer<'_> {
    pub fn value(&mut self, value: &Bound<'_, PyAny>, place: Place) -> Sure<()> {
        if value.is_instance_of::<PyString>() {
            write_string(utf8(value)?, self.out);
        } else if let Ok(flag) = value.cast_exact::<PyBool>() {
            self.out.extend_from_slice(if flag.is_true() { b"true" } else { b"false" });
        } else if value.is_none() {
            self.out.extend_from_slice(b"null");
        } else if value.is_instance_of::<PyInt>() {
            match value.extract() {
                Ok(small) => write_integer(small, self.out),
                Err(_) => self.long_integer(value)?,
            }
        } else if let Ok(double) = value.cast_exact::<PyFloat>() {
            self.double(double.value())?;
        } else if let Ok(list) = value.cast_exact::<PyList>() {
            self.items(list.iter(), place.inside()?)?;
        } else if let Ok(dict) = value.cast_exact::<PyDict>() {
            let inside = place.inside()?;
            self.out.push(b'{');
            for (key, member) in raw::entries(dict) {
                self.member(utf8(&key)?, &member, inside)?;
            }
            self.close(b'}');
        } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            self.items(tuple.iter(), place.inside()?)?;
        } else {
            self.instance(value, place)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn double(&mut self, double: f64) -> Sure<()> {
        require(double.is_finite()).map(|()| write_double(double, self.out))
    }

    #[cold]
    fn long_integer(&mut self, value: &Bound<'_, PyAny>) -> Sure<()> {
        let digits = value.py().get_type::<PyInt>().call_method1("__repr__", (value,))?;
        self.out.extend_from_slice(utf8(&digits)?);
        Ok(())
    }

    /// Each item or member is followed by a comma, and the last comma gives way to the bracket.
    #[inline(always)]
    fn close(&mut self, bracket: u8) {
        match self.out.last_mut() {
            Some(last @ b',') => *last = bracket,
            _ => self.out.push(bracket),
        }
    }

    #[inline(always)]
    fn items<'py>(
        &mut self,
        items: impl Iterator<Item = Bound<'py, PyAny>>,
        place: Place,
    ) -> Sure<()> {
        self.out.push(b'[');
        for item in items {
            self.value(&item, place)?;
            self.out.push(b',');
        }
        self.close(b']');
        Ok(())
    }

    #[inline(always)]
    fn member(&mut self, key: &[u8], member: &Bound<'_, PyAny>, place: Place) -> Sure<()> {
        write_string(key, self.out);
        self.out.push(b':');
        self.value(member, place)?;
        self.out.push(b',');
        Ok(())
    }

    #[inline(never)]
    fn instance(&mut self, value: &Bound<'_, PyAny>, place: Place) -> Sure<()> {
        let (py, writers) = (value.py(), self.writers);
        match writers.way(value)? {
            Way::Record(class) => self.record(class, value, place.inside()?),
            Way::Double => self.double(value.cast::<PyFloat>()?.value()),
            Way::LongFloat => {
                self.out.extend_from_slice(utf8(&value.getattr(intern!(py, "json_literal"))?)?);
                Ok(())
            }
            Way::Decimal { is_exact } => self.decimal(value, *is_exact, place),
            Way::Python => {
                let plain = hand_over(writers.default.bind(py), value)?;
                self.value(&plain, Place { quotes_decimals: false, ..place.inside()? })
            }
        }
    }

    fn decimal(&mut self, value: &Bound<'_, PyAny>, is_exact: bool, place: Place) -> Sure<()> {
        let py = value.py();
        let mut text = value.str()?.into_any();
        if !is_exact || !is_plain_decimal(utf8(&text)?) {
            require(value.call_method0(intern!(py, "is_finite"))?.is_truthy()?)?;
            let name = if place.quotes_decimals { "decimal_text" } else { "decimal_literal" };
            text = hand_over(&self.writers.helper(py, name)?, value)?;
        }
        if place.quotes_decimals {
            write_string(utf8(&text)?, self.out);
        } else {
            self.out.extend_from_slice(utf8(&text)?);
        }
        Ok(())
    }

    fn record(&mut self, class: &Class, model: &Bound<'_, PyAny>, place: Place) -> Sure<()> {
        let py = model.py();
        self.out.push(b'{');
        let extras = match &class.storage {
            Storage::Slots(slots) => {
                let model = slots.open(model)?;
                for (index, field) in class.fields.iter().enumerate() {
                    self.field(field, &model.get(index)?, place)?;
                }
                class.extras.as_ref().map(|_| model.get(class.fields.len())).transpose()?
            }
            Storage::Sparse(names) => {
                let dict = model.getattr(intern!(py, "__dict__"))?.cast_into_exact::<PyDict>()?;
                for (name, x) in raw::entries(&dict) {
                    if let Some(&index) = names.get(Key::new(utf8(&name)?)) {
                        self.field(&class.fields[index], &x, place)?;
                    }
                }
                class.extras.as_ref().map(|x| model.getattr(x.name.bind(py))).transpose()?
            }
        };
        if let Some((extras, attribute)) = extras.zip(class.extras.as_ref()) {
            let place = Place { quotes_decimals: attribute.quotes_decimals, ..place };
            for (key, member) in raw::entries(extras.cast_exact::<PyDict>()?) {
                let key = utf8(&key)?;
                match class.keys.get(Key::new(key)) {
                    Some(Member::Withheld) => continue,
                    // Of a field that is set and an extra with its key, Python decides.
                    Some(&Member::Field(index)) => {
                        require(is_absent(&class.fields[index], model)?)?
                    }
                    None => {}
                }
                self.member(key, &member, place)?;
            }
        }
        self.close(b'}');
        Ok(())
    }

    #[inline(always)]
    fn field(&mut self, field: &Field, x: &Bound<'_, PyAny>, place: Place) -> Sure<()> {
        if !field.absent.as_ref().is_some_and(|absent| x.is(absent)) {
            self.out.extend_from_slice(&field.label);
            self.value(x, Place { quotes_decimals: field.attribute.quotes_decimals, ..place })?;
            self.out.push(b',');
        }
        Ok(())
    }
}

fn is_absent(field: &Field, model: &Bound<'_, PyAny>) -> Sure<bool> {
    let absent = field.absent.as_ref().ok_or(GiveUp)?;
    Ok(model.getattr(field.attribute.name.bind(model.py()))?.is(absent))
}
