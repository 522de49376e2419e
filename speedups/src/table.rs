//! A package's table. Each row is compiled when a document first needs it.

use std::ops::Range;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyString};

use crate::checks::Check;
use crate::classes::Class;
use crate::doubt::{GiveUp, Sure, require};
use crate::pattern::Pattern;
use crate::plan::{Claim, Read};
use crate::row::{Id, Row};
use crate::tape::Buffers;

/// The version of the tables that this engine reads.
pub const VERSION: u32 = 1;

/// The rows of one sort, as a text with one to a line.
struct Section<T> {
    text: PyBackedStr,
    lines: Box<[Range<usize>]>,
    /// A row that could not be compiled is None, and is not tried again.
    compiled: Box<[OnceLock<Option<Box<T>>>]>,
}

impl<T> Section<T> {
    fn new(module: &Bound<'_, PyAny>, name: &str) -> Sure<Self> {
        let text: PyBackedStr = module.getattr(name)?.extract()?;
        let mut starts = text.match_indices('\n').map(|(at, _)| at + 1).peekable();
        let lines: Box<[_]> =
            std::iter::from_fn(|| Some(starts.next()?..*starts.peek()?)).collect();
        let compiled = lines.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { text, lines, compiled })
    }

    #[inline(always)]
    fn get(&self, id: Id, compile: impl FnOnce(&mut Row<'_>) -> Sure<T>) -> Sure<&T> {
        match self.compiled.get(id).ok_or(GiveUp)?.get() {
            Some(known) => known.as_deref().ok_or(GiveUp),
            None => self.first(id, compile),
        }
    }

    /// No lock is held while a row is compiled, since that may run Python. Two threads may both
    /// compile it.
    #[cold]
    #[inline(never)]
    fn first(&self, id: Id, compile: impl FnOnce(&mut Row<'_>) -> Sure<T>) -> Sure<&T> {
        Python::attach(crate::raw::resume_collector);
        let made = self.parse(id, compile).ok().map(Box::new);
        require(made.is_some() || !Python::attach(PyErr::occurred))?;
        self.compiled[id].get_or_init(|| made).as_deref().ok_or(GiveUp)
    }

    fn parse(&self, id: Id, compile: impl FnOnce(&mut Row<'_>) -> Sure<T>) -> Sure<T> {
        let (mut buffers, line) = (Buffers::default(), self.lines.get(id).ok_or(GiveUp)?);
        let tape = buffers.scan(self.text[line.clone()].as_bytes(), false)?;
        compile(&mut Row::of(tape.root())?)
    }
}

pub struct Table {
    /// The reader of each codec, by the codec's name.
    entries: Py<PyDict>,
    /// The package's modules, by name, in which rows name their classes and functions.
    modules: Py<PyDict>,
    readers: Section<Read>,
    checks: Section<Check>,
    patterns: Section<Pattern>,
    rivals: Section<Box<[Claim]>>,
    classes: Section<Class>,
}

impl Table {
    pub fn load(py: Python<'_>, package: &str) -> Sure<Self> {
        let module = py.import(format!("{package}._table"))?.into_any();
        require(module.getattr("VERSION")?.extract::<u32>()? == VERSION)?;
        Ok(Self {
            entries: module.getattr("ENTRIES")?.cast_into::<PyDict>()?.unbind(),
            modules: module.getattr("MODULES")?.cast_into::<PyDict>()?.unbind(),
            readers: Section::new(&module, "READERS")?,
            checks: Section::new(&module, "CHECKS")?,
            patterns: Section::new(&module, "PATTERNS")?,
            rivals: Section::new(&module, "RIVALS")?,
            classes: Section::new(&module, "CLASSES")?,
        })
    }

    #[inline(always)]
    pub fn entry(&self, name: &Bound<'_, PyString>) -> Sure<Id> {
        Ok(self.entries.bind(name.py()).get_item(name)?.ok_or(GiveUp)?.extract()?)
    }

    pub fn module<'py>(&self, py: Python<'py>, name: &str) -> Sure<Bound<'py, PyAny>> {
        self.modules.bind(py).get_item(name)?.ok_or(GiveUp)
    }

    /// A class, function or constant of the package.
    pub fn find<'py>(&self, py: Python<'py>, module: &str, name: &str) -> Sure<Bound<'py, PyAny>> {
        Ok(self.module(py, module)?.getattr(name)?)
    }

    #[inline(always)]
    pub fn reader(&self, py: Python<'_>, id: Id) -> Sure<&Read> {
        self.readers.get(id, |row| Read::compile(py, self, row))
    }

    #[inline(always)]
    pub fn check(&self, id: Id) -> Sure<&Check> {
        self.checks.get(id, Check::compile)
    }

    #[inline(always)]
    pub fn pattern(&self, id: Id) -> Sure<&Pattern> {
        self.patterns.get(id, Pattern::compile)
    }

    pub fn rivals(&self, id: Id) -> Sure<&[Claim]> {
        self.rivals.get(id, Claim::list).map(|claims| &**claims)
    }

    /// A record's class. Whoever asks keeps it, so that no reader or writer has to look it up.
    pub fn class(&self, py: Python<'_>, id: Id) -> Sure<Class> {
        self.classes.parse(id, |row| Class::compile(py, self, row))
    }

    pub fn class_named(&self, name: &str) -> Option<Id> {
        let (start, Section { text, lines, .. }) = (format!("[\"{name}\","), &self.classes);
        lines.iter().position(|line| text[line.clone()].starts_with(&start))
    }

    pub fn class_count(&self) -> usize {
        self.classes.lines.len()
    }
}
