//! The native engine for the Python that samewise generates. One engine serves every contract,
//! driven by the table that the generator prints into each package.
//!
//! It only ever says yes. On a fault, a repeated key or anything else unusual it gives up, and the
//! package's Python codec decides and explains.

#![deny(unsafe_code)]

mod backtracker;
mod checks;
mod classes;
mod doubt;
mod equality;
mod judge;
mod key_cache;
mod keys;
mod natives;
mod number;
mod pattern;
mod plan;
#[allow(unsafe_code)]
mod raw;
mod reader;
mod row;
mod scratch;
mod spelling;
mod table;
mod tape;
mod writer;
mod writers;

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::doubt::{GiveUp, Sure, require};
use crate::judge::Judge;
use crate::reader::Reader;
use crate::scratch::with_scratch;
use crate::table::Table;
use crate::tape::Text;
use crate::writer::{Place, Writer};
use crate::writers::Writers;

/// A document of fewer seldom makes enough objects to start the cycle collector.
const MANY_TOKENS: usize = 1000;

/// Reads and writes the models of one package. Its table is loaded at the first call.
#[pyclass(frozen, module = "samewise_speedups")]
pub struct Engine {
    package: String,
    encoder: Py<PyAny>,
    /// None if the package has no table that this engine reads.
    table: OnceLock<Option<Table>>,
    writers: OnceLock<Writers>,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(package: String, encoder: Py<PyAny>) -> Self {
        Self { package, encoder, table: OnceLock::new(), writers: OnceLock::new() }
    }

    /// The model of a document for the codec of this name, or else NotImplemented.
    #[pyo3(signature = (name, text, max_bytes, /))]
    fn decode<'py>(
        &self,
        name: &Bound<'py, PyString>,
        text: &Bound<'py, PyAny>,
        max_bytes: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        answer(name.py(), self.read(name, text, max_bytes))
    }

    /// The JSON text of a model, or else NotImplemented.
    #[pyo3(signature = (value, /))]
    fn encode<'py>(&self, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        answer(value.py(), self.write(value))
    }
}

impl Engine {
    /// Importing may let another thread run, so no lock is held meanwhile.
    #[inline(always)]
    fn table(&self, py: Python<'_>) -> Sure<&Table> {
        if let Some(known) = self.table.get() {
            return known.as_ref().ok_or(GiveUp);
        }
        let loaded = Table::load(py, &self.package).ok();
        require(loaded.is_some() || !PyErr::occurred(py))?;
        self.table.get_or_init(|| loaded).as_ref().ok_or(GiveUp)
    }

    fn read<'py>(
        &self,
        name: &Bound<'py, PyString>,
        text: &Bound<'py, PyAny>,
        max_bytes: &Bound<'py, PyAny>,
    ) -> Sure<Bound<'py, PyAny>> {
        let (py, max_bytes) = (name.py(), max_bytes.extract::<usize>()?);
        let (bytes, is_ascii) = if let Ok(string) = text.cast_exact::<PyString>() {
            let length = string.len()?;
            require(length <= max_bytes)?;
            let bytes = string.to_str()?.as_bytes();
            (bytes, bytes.len() == length)
        } else {
            (text.cast_exact::<PyBytes>()?.as_bytes(), false)
        };
        require(bytes.len() <= max_bytes)?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let table = self.table(py)?;
        let entry = table.entry(name)?;
        with_scratch(|scratch| {
            let tape = scratch.tape.scan(bytes, is_ascii)?;
            if tape.len() > MANY_TOKENS {
                raw::pause_collector(py);
            }
            Reader::new(py, Judge::new(table, tape.len()), &mut scratch.keys)
                .read(entry, tape.root())
        })
    }

    fn write<'py>(&self, value: &Bound<'py, PyAny>) -> Sure<Bound<'py, PyAny>> {
        let py = value.py();
        let writers = match self.writers.get() {
            Some(writers) => writers,
            None => {
                let made = Writers::new(self.table(py)?, self.encoder.bind(py))?;
                self.writers.get_or_init(|| made)
            }
        };
        with_scratch(|scratch| {
            scratch.text.clear();
            Writer { writers, out: &mut scratch.text }.value(value, Place::default())?;
            raw::string(py, Text::new(&scratch.text))
        })
    }
}

#[inline(always)]
fn answer<'py>(py: Python<'py>, result: Sure<Bound<'py, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
    raw::resume_collector(py);
    result.or_else(|GiveUp| {
        PyErr::take(py).map_or_else(|| Ok(py.NotImplemented().into_bound(py)), Err)
    })
}

/// How many single values the engine has had Python read or write, in this process.
#[pyfunction]
fn values_handed_over() -> u64 {
    natives::handed_over()
}

/// The native engine for the Python that samewise generates.
#[pymodule(gil_used = true)]
fn samewise_speedups(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("TABLE_VERSIONS", (table::VERSION,))?;
    module.add_class::<Engine>()?;
    module.add_function(wrap_pyfunction!(values_handed_over, module)?)
}
