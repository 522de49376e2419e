//! The package's dataclasses and enums, as the engine fills and reads them.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use crate::doubt::{GiveUp, Sure};
use crate::keys::{Key, KeyMap};
use crate::raw::{PlainClass, Slots};
use crate::row::Row;
use crate::spelling::write_string;
use crate::table::Table;
use crate::tape::Value;

/// A record's dataclass.
pub struct Class {
    pub plain: PlainClass,
    pub storage: Storage,
    pub fields: Box<[Field]>,
    /// The field that holds the undeclared members. Its slot follows those of the others.
    pub extras: Option<Attribute>,
    pub keys: KeyMap<Member>,
    /// Whether only its Python writer can tell which of its decimals are strings.
    pub has_mixed_decimals: bool,
}

pub enum Storage {
    Slots(Slots),
    /// A wide record's `__dict__` has only the fields that are set. This finds one by its name.
    Sparse(KeyMap<usize>),
}

/// What a key is to a record.
#[derive(Clone, Copy)]
pub enum Member {
    Field(usize),
    /// It is checked, but never kept and never written.
    Withheld,
}

pub struct Attribute {
    pub name: Py<PyString>,
    /// Whether the decimals in it are written as strings.
    pub quotes_decimals: bool,
}

pub struct Field {
    pub attribute: Attribute,
    /// What it holds when its member is absent. A required field has nothing.
    pub absent: Option<Py<PyAny>>,
    /// The key as it is written, with its colon.
    pub label: Box<[u8]>,
}

impl Class {
    pub fn compile(py: Python<'_>, table: &Table, row: &mut Row<'_>) -> Sure<Self> {
        let class = table.find(py, "models", row.text()?)?.cast_into::<PyType>()?;
        let (is_wide, has_mixed_decimals) = (row.flag()?, row.flag()?);
        let (unset, mut keys) = (table.find(py, "runtime", "UNSET")?, Vec::new());
        let fields = row.list(|cells| {
            let (key, mut label) = (cells.text()?.as_bytes(), Vec::new());
            keys.push((Key::new(key), Member::Field(keys.len())));
            write_string(key, &mut label);
            label.push(b':');
            let absent = match cells.text()? {
                "direct" => None,
                "optional" => Some(py.None()),
                "maybe" => Some(unset.clone().unbind()),
                _ => return Err(GiveUp),
            };
            Ok(Field { attribute: Attribute::compile(py, cells)?, absent, label: label.into() })
        })?;
        let extras = row.optional(|cell| Attribute::compile(py, &mut cell.row()?))?;
        keys.extend(row.list(|cells| Ok((cells.value()?.hashed(), Member::Withheld)))?);
        let attributes = fields.iter().map(|field| &field.attribute).chain(&extras);
        let names: Vec<_> = attributes.map(|attribute| &attribute.name).collect();
        let absents = fields.iter().map(|field| Some(field.absent.as_ref()?.bind(py)));
        let storage = if is_wide {
            let named = names.iter().zip(0..fields.len());
            let named = named.map(|(name, at)| Ok((Key::new(name.to_str(py)?.as_bytes()), at)));
            Storage::Sparse(named.collect::<Sure<_>>()?)
        } else {
            Storage::Slots(Slots::of(&class, &names).ok_or(GiveUp)?.with_defaults(absents))
        };
        let (plain, keys) = (PlainClass::of(&class)?, keys.into_iter().collect());
        Ok(Self { plain, storage, fields, extras, keys, has_mixed_decimals })
    }
}

impl Attribute {
    fn compile(py: Python<'_>, row: &mut Row<'_>) -> Sure<Self> {
        Ok(Self { name: PyString::intern(py, row.text()?).unbind(), quotes_decimals: row.flag()? })
    }
}

/// The members of an enum, by their values.
pub struct Enum {
    strings: KeyMap<Py<PyAny>>,
    pub numbers: Py<PyDict>,
    /// Whether any other string stands for itself.
    pub is_open: bool,
}

impl Enum {
    pub fn compile(py: Python<'_>, table: &Table, row: &mut Row<'_>) -> Sure<Self> {
        let (mut strings, numbers) = (Vec::new(), PyDict::new(py));
        for member in table.find(py, "models", row.text()?)?.try_iter()? {
            let member = member?;
            let value = member.getattr(pyo3::intern!(py, "_value_"))?;
            match value.cast::<PyString>() {
                Ok(text) => strings.push((text.to_str()?.to_owned(), member)),
                Err(_) => numbers.set_item(value, member)?,
            }
        }
        let strings =
            strings.iter().map(|(text, x)| (Key::new(text.as_bytes()), x.clone().unbind()));
        Ok(Self { strings: strings.collect(), numbers: numbers.unbind(), is_open: row.flag()? })
    }

    #[inline(always)]
    pub fn member<'py>(&self, py: Python<'py>, string: Value<'_>) -> Option<Bound<'py, PyAny>> {
        self.strings.get(string.hashed()).map(|member| member.bind(py).clone())
    }
}
