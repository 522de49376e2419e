//! How each value is read, as the generator plans it for the Python readers too.

use pyo3::prelude::*;

use crate::checks::{Check, Members, Options};
use crate::classes::{Class, Enum};
use crate::doubt::{GiveUp, Sure, require};
use crate::keys::{KeyMap, OwnedKey};
use crate::natives::Native;
use crate::raw;
use crate::row::{Id, Row};
use crate::table::Table;
use crate::tape::{BOOLEAN, Kinds, NULL, STRING, Value};

/// The tests that are due on a value, and then the building of its model.
pub struct Read {
    /// The kinds of value that need no test, and are their own models.
    pub plain: Kinds,
    pub tests: Check,
    pub build: Build,
}

pub enum Build {
    /// A JsonValue, or a scalar that is its own model.
    Plain,
    Integer {
        least: i128,
        most: i128,
    },
    Double {
        rounds: bool,
    },
    Native(Box<Native>),
    Fixed(Py<PyAny>),
    Enum(Box<Enum>),
    List(Id),
    Map {
        item: Id,
        keys: Option<Box<Enum>>,
    },
    Tuple {
        fields: Box<[Id]>,
        rest: Id,
    },
    Record(Box<Record>),
    Nullable {
        null: Id,
        item: Id,
    },
    Union(Box<Union>),
    Delegate(Id),
}

pub struct Record {
    pub class: Class,
    /// One for each of the class's fields.
    pub fields: Box<[FieldRead]>,
    pub required: usize,
    /// The reader of an undeclared member, if there can be any.
    pub extras: Option<Id>,
    /// What each member must pass that is undeclared or guarded.
    pub on_others: Box<[Members]>,
    pub invariants: Box<[Py<PyAny>]>,
}

pub struct FieldRead {
    pub read: Id,
    pub is_required: bool,
    /// A member that fails this stays among the extras.
    pub guard: Option<Id>,
}

pub struct Union {
    /// For each kind, by its bit: the reader, if the kind alone selects a branch.
    pub by_kind: [Option<Id>; 8],
    pub branches: Options<Branch>,
}

/// One way into a union. A value takes the first that selects it.
pub struct Branch {
    pub read: Id,
    pub kinds: Kinds,
    pub probes: Box<[Probe]>,
    /// An object that passes none of these takes the branch without being tried.
    pub doubts: Box<[Probe]>,
    pub tries: Box<[Id]>,
    pub contests: Box<[Contest]>,
}

/// A quick test: the object has the member, and with `tags`, it holds one of those strings.
pub struct Probe {
    key: OwnedKey,
    tags: Option<KeyMap<()>>,
    is_negated: bool,
}

/// An object takes a branch only if no rival that it passes declares more of its members.
pub struct Contest {
    pub own: Box<[Claim]>,
    /// The row of the rivals' claims, which many branches share.
    pub rivals: Id,
}

/// The keys that a branch declares, for an object that passes these checks.
pub struct Claim {
    pub checks: Box<[Id]>,
    keys: KeyMap<()>,
}

impl Read {
    pub fn compile(py: Python<'_>, table: &Table, row: &mut Row<'_>) -> Sure<Self> {
        let tests = Check::of_tests(row)?;
        let members = |row: &mut Row<'_>| Enum::compile(py, table, &mut row.row()?).map(Box::new);
        let build = match row.text()? {
            "plain" => Build::Plain,
            "integer" => {
                Build::Integer { least: row.number()?.whole()?, most: row.number()?.whole()? }
            }
            "number" => Build::Double { rounds: false },
            "rounded" => Build::Double { rounds: true },
            "native" => Build::Native(Box::new(Native::compile(py, table, row)?)),
            "fixed" => Build::Fixed(constant(py, row.value()?)?.unbind()),
            "enum" => Build::Enum(members(row)?),
            "list" => Build::List(row.integer()?),
            "map" => Build::Map { item: row.integer()?, keys: row.optional(members)? },
            "tuple" => Build::Tuple { fields: row.ids()?, rest: row.integer()? },
            "record" => Build::Record(Box::new(Record::compile(py, table, row)?)),
            "nullable" => Build::Nullable { null: row.integer()?, item: row.integer()? },
            "union" => {
                let branches = row.list(|cells| Branch::compile(&mut cells.row()?))?;
                Build::Union(Box::new(Union::new(Options::compile(branches, row)?)))
            }
            "delegate" => Build::Delegate(row.integer()?),
            _ => return Err(GiveUp),
        };
        let plain = if matches!(build, Build::Plain) { tests.kinds & !tests.subjects } else { 0 };
        Ok(Self { plain, tests, build })
    }
}

/// A `const`, as Python reads its literal.
fn constant<'py>(py: Python<'py>, value: Value<'_>) -> Sure<Bound<'py, PyAny>> {
    match value.kind() {
        STRING => raw::string(py, value.text()),
        BOOLEAN => Ok(pyo3::types::PyBool::new(py, value.is_true()).to_owned().into_any()),
        NULL => Ok(py.None().into_bound(py)),
        _ => {
            let literal = raw::string(py, crate::tape::Text::new(value.number().literal))?;
            Ok(py.import("json")?.call_method1("loads", (literal,))?)
        }
    }
}

impl Record {
    fn compile(py: Python<'_>, table: &Table, row: &mut Row<'_>) -> Sure<Self> {
        let class = table.class(py, row.integer()?)?;
        let fields = row.list(|cells| {
            let (read, is_required) = (cells.integer()?, cells.flag()?);
            Ok(FieldRead { read, is_required, guard: cells.optional(Row::integer)? })
        })?;
        let extras = row.optional(Row::integer)?;
        require(fields.len() == class.fields.len() && extras.is_some() == class.extras.is_some())?;
        Ok(Self {
            class,
            required: fields.iter().filter(|field| field.is_required).count(),
            fields,
            extras,
            on_others: row.list(Members::compile)?,
            invariants: row.list(|cells| Ok(table.find(py, "rules", cells.text()?)?.unbind()))?,
        })
    }
}

impl Union {
    fn new(branches: Options<Branch>) -> Self {
        let by_kind = std::array::from_fn(|bit| {
            let first = branches.all.iter().find(|branch| branch.kinds & 1 << bit != 0)?;
            let is_sure = first.probes.is_empty() && first.tries.is_empty();
            (is_sure && first.contests.is_empty()).then_some(first.read)
        });
        Self { by_kind, branches }
    }
}

impl Branch {
    fn compile(row: &mut Row<'_>) -> Sure<Self> {
        Ok(Self {
            read: row.integer()?,
            kinds: row.integer()?,
            probes: row.list(Probe::compile)?,
            doubts: row.list(Probe::compile)?,
            tries: row.ids()?,
            contests: row
                .list(|cells| Ok(Contest { own: Claim::list(cells)?, rivals: cells.integer()? }))?,
        })
    }
}

impl Probe {
    fn compile(row: &mut Row<'_>) -> Sure<Self> {
        let (key, tags) = (row.key()?, row.optional(|cell| cell.map(|_| Ok(())))?);
        Ok(Self { key, tags, is_negated: row.flag()? })
    }

    #[inline(always)]
    pub fn passes(&self, object: Value<'_>) -> bool {
        let is_tagged = |tag: Value<'_>| match &self.tags {
            Some(tags) => tag.is(STRING) && tags.has(tag.hashed()),
            None => true,
        };
        object.member(&self.key).is_some_and(is_tagged) != self.is_negated
    }
}

impl Claim {
    pub fn list(row: &mut Row<'_>) -> Sure<Box<[Self]>> {
        row.list(|cells| Ok(Self { checks: cells.ids()?, keys: cells.map(|_| Ok(()))? }))
    }

    /// How many of the object's members it declares.
    pub fn count(&self, object: Value<'_>) -> usize {
        object.members().filter(|(key, _)| self.keys.has(key.key())).count()
    }
}
