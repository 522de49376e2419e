//! Finds how to write a value that is none of JSON's own types, and remembers that for its class.

use std::sync::OnceLock;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyTuple, PyType};

use crate::Engine;
use crate::classes::Class;
use crate::doubt::{Sure, require};
use crate::keys::mix;
use crate::table::Table;

pub enum Way {
    Record(Box<Class>),
    /// A subclass of `float`, such as an enum.
    Double,
    /// A float that remembers its literal.
    LongFloat,
    Decimal {
        is_exact: bool,
    },
    /// The Python encoder turns it into plainer values, or refuses it.
    Python,
}

type ClassWay = (Py<PyType>, Way);

pub struct Writers {
    /// The Python encoder's `default`.
    pub default: Py<PyAny>,
    encoder_class: Py<PyType>,
    runtime: Py<PyAny>,
    /// A hash table by the address of a class. It only fills, so reading it takes no lock.
    known: Box<[OnceLock<ClassWay>]>,
}

impl Writers {
    const MOST_PROBES: usize = 32;

    pub fn new(table: &Table, encoder: &Bound<'_, PyAny>) -> Sure<Self> {
        let size = (2 * table.class_count() + 256).next_power_of_two();
        Ok(Self {
            default: encoder.getattr("default")?.unbind(),
            encoder_class: encoder.get_type().unbind(),
            runtime: table.module(encoder.py(), "runtime")?.unbind(),
            known: (0..size).map(|_| OnceLock::new()).collect(),
        })
    }

    pub fn helper<'py>(&self, py: Python<'py>, name: &str) -> Sure<Bound<'py, PyAny>> {
        Ok(self.runtime.bind(py).getattr(name)?)
    }

    #[inline(always)]
    pub fn way(&self, value: &Bound<'_, PyAny>) -> Sure<&Way> {
        let address = value.get_type_ptr().addr();
        let start = mix(address as u64, 0) as usize;
        for probe in 0..Self::MOST_PROBES {
            let place = &self.known[start.wrapping_add(probe) & (self.known.len() - 1)];
            let (class, way) = match place.get() {
                Some(known) => known,
                None => {
                    let class = value.get_type();
                    let way = self.find(&class)?;
                    place.get_or_init(|| (class.unbind(), way))
                }
            };
            if class.as_ptr().addr() == address {
                return Ok(way);
            }
        }
        // The table is full. Only a model can be left to the Python encoder's `default`.
        require(
            value.hasattr(intern!(value.py(), "__codec__"))? && !value.is_instance_of::<PyFloat>(),
        )?;
        Ok(&Way::Python)
    }

    #[cold]
    fn find(&self, class: &Bound<'_, PyType>) -> Sure<Way> {
        let py = class.py();
        let is_container = class.is_subclass_of::<PyDict>()?
            || class.is_subclass_of::<PyList>()?
            || class.is_subclass_of::<PyTuple>()?;
        require(!is_container)?;
        if class.is_subclass_of::<PyFloat>()? {
            let is_long = class.hasattr("live_long_floats")?;
            return Ok(if is_long { Way::LongFloat } else { Way::Double });
        }
        let decimal = py.import("decimal")?.getattr("Decimal")?;
        if class.is_subclass(&decimal)? {
            return Ok(Way::Decimal { is_exact: class.is(&decimal) });
        }
        Ok(self.record(class)?.map_or(Way::Python, |record| Way::Record(Box::new(record))))
    }

    /// The layout of a generated class, from the table of the package that declares it. The Python
    /// encoder writes the models of the packages that share its runtime, and no others.
    fn record(&self, class: &Bound<'_, PyType>) -> Sure<Option<Class>> {
        let py = class.py();
        let codec = class.getattr("__dict__")?.call_method1("get", ("__codec__",))?;
        let Some(tables) = codec.getattr_opt("_tables")? else { return Ok(None) };
        if !tables.getattr("encoder")?.get_type().is(&self.encoder_class) {
            return Ok(None);
        }
        let Ok(engine) = tables.getattr("engine")?.cast_into::<Engine>() else { return Ok(None) };
        let table = engine.get().table(py)?;
        let Some(id) = table.class_named(class.name()?.to_str()?) else { return Ok(None) };
        let record = table.class(py, id)?;
        Ok(Some(record)
            .filter(|record| class.is(record.plain.class()) && !record.has_mixed_decimals))
    }
}
