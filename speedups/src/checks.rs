//! What a schema asserts, as the generator's checks say it.

use std::cmp::Ordering;

use crate::doubt::{GiveUp, Sure};
use crate::equality::canonical;
use crate::keys::{Key, KeyMap, OwnedKey};
use crate::number::{Divisor, Limit};
use crate::row::{Id, Row};
use crate::tape::{ANYTHING, ARRAY, Kinds, NUMBER, OBJECT, STRING, Value};

pub struct Check {
    /// The kinds of value that can pass.
    pub kinds: Kinds,
    /// The kinds on which some assertion has a say.
    pub subjects: Kinds,
    /// Whether nested unions could run it exponentially often, so that it keeps its verdicts.
    pub remembers: bool,
    /// Each assertion, after the kinds on which it has a say.
    pub assertions: Box<[(Kinds, Assertion)]>,
}

pub enum Assertion {
    Among(Among),
    Bound(Comparison, Limit),
    MultipleOf(Divisor),
    HeldAsDouble,
    Size(Comparison, f64),
    Matches(Id),
    LeapSecond,
    Unique,
    Required { keys: Box<[OwnedKey]>, when: Option<OwnedKey> },
    Members(Members),
    Keys(Id),
    Items { prefix: Box<[Id]>, rest: Option<Id> },
    Contains { check: Id, least: f64, most: f64, evaluates: bool },
    All(Box<[Id]>),
    Choice { is_exclusive: bool, options: Options<Id> },
    Not(Id),
    If { condition: Id, then: Id, otherwise: Id },
    Dependent(OwnedKey, Id),
    Unevaluated { check: Id, owner: Id },
}

/// `properties`, `patternProperties` and `additionalProperties`.
pub struct Members {
    pub named: KeyMap<Id>,
    /// Pairs of a pattern and a check.
    pub patterns: Box<[(Id, Id)]>,
    pub rest: Option<Id>,
}

/// `enum` or `const`.
pub struct Among {
    strings: KeyMap<()>,
    other_kinds: Kinds,
    /// Those that are written as small integers, in order. They are among the others too.
    integers: Box<[i64]>,
    others: KeyMap<()>,
}

/// Which of less, equal and greater pass.
#[derive(Clone, Copy)]
pub struct Comparison([bool; 3]);

/// The options of a union, with a shortcut to those that a tag leaves.
pub struct Options<T> {
    pub all: Box<[T]>,
    switch: Option<Switch>,
    every: Box<[usize]>,
}

struct Switch {
    key: OwnedKey,
    by_tag: KeyMap<Box<[usize]>>,
    /// The options for an object whose tag is any other string.
    otherwise: Box<[usize]>,
}

impl Check {
    /// The row is: whether it remembers, its kinds, and its assertions.
    pub fn compile(row: &mut Row<'_>) -> Sure<Self> {
        let remembers = row.flag()?;
        Ok(Self { remembers, ..Self::of_tests(row)? })
    }

    pub fn of_tests(row: &mut Row<'_>) -> Sure<Self> {
        let kinds = row.integer()?;
        let assertions = row.list(|cells| Assertion::compile(&mut cells.row()?))?;
        let subjects = assertions.iter().fold(0, |all, (subject, _)| all | subject);
        Ok(Self { kinds, subjects, remembers: false, assertions })
    }
}

impl Assertion {
    fn compile(row: &mut Row<'_>) -> Sure<(Kinds, Self)> {
        Ok(match row.text()? {
            "among" => (ANYTHING, Self::Among(Among::new(&row.list(Row::value)?))),
            "bound" => (NUMBER, Self::Bound(Comparison::compile(row)?, Limit::new(row.number()?))),
            "multiple" => (NUMBER, Self::MultipleOf(Divisor::new(row.number()?)?)),
            "double" => (NUMBER, Self::HeldAsDouble),
            "size" => {
                (row.integer()?, Self::Size(Comparison::compile(row)?, row.number()?.nearest))
            }
            "matches" => (STRING, Self::Matches(row.integer()?)),
            "leap" => (STRING, Self::LeapSecond),
            "unique" => (ARRAY, Self::Unique),
            "required" => (
                OBJECT,
                Self::Required { keys: row.list(Row::key)?, when: row.optional(Row::key)? },
            ),
            "members" => (OBJECT, Self::Members(Members::compile(row)?)),
            "keys" => (OBJECT, Self::Keys(row.integer()?)),
            "items" => {
                (ARRAY, Self::Items { prefix: row.ids()?, rest: row.optional(Row::integer)? })
            }
            "contains" => {
                let (check, least) = (row.integer()?, row.number()?.nearest);
                let most = row.optional(Row::number)?.map_or(f64::INFINITY, |most| most.nearest);
                (ARRAY, Self::Contains { check, least, most, evaluates: row.flag()? })
            }
            "all" => (ANYTHING, Self::All(row.ids()?)),
            keyword @ ("anyOf" | "oneOf") => {
                let options = Options::compile(row.ids()?, row)?;
                (ANYTHING, Self::Choice { is_exclusive: keyword == "oneOf", options })
            }
            "not" => (ANYTHING, Self::Not(row.integer()?)),
            "if" => {
                let (condition, then) = (row.integer()?, row.integer()?);
                (ANYTHING, Self::If { condition, then, otherwise: row.integer()? })
            }
            "dependent" => (OBJECT, Self::Dependent(row.key()?, row.integer()?)),
            "unevaluated" => {
                (row.integer()?, Self::Unevaluated { check: row.integer()?, owner: row.integer()? })
            }
            _ => return Err(GiveUp),
        })
    }
}

impl Members {
    pub fn compile(row: &mut Row<'_>) -> Sure<Self> {
        Ok(Self {
            named: row.map(Row::integer)?,
            patterns: row.list(|cells| Ok((cells.integer()?, cells.integer()?)))?,
            rest: row.optional(Row::integer)?,
        })
    }
}

impl Among {
    fn new(values: &[Value<'_>]) -> Self {
        let strings = values.iter().filter(|value| value.is(STRING));
        let others = || values.iter().copied().filter(|value| !value.is(STRING));
        let spelled: Vec<_> = others().map(canonical).collect();
        let mut integers: Box<[_]> = others().filter_map(Value::small_integer).collect();
        integers.sort_unstable();
        Self {
            strings: strings.map(|value| (value.hashed(), ())).collect(),
            other_kinds: others().fold(0, |all, value| all | value.kind()),
            integers,
            others: spelled.iter().map(|bytes| (Key::new(bytes), ())).collect(),
        }
    }

    #[inline]
    pub fn has(&self, value: Value<'_>) -> bool {
        if value.is(STRING) {
            return self.strings.has(value.hashed());
        }
        let is_listed = |integer| self.integers.binary_search(&integer).is_ok();
        value.small_integer().is_some_and(is_listed)
            || (value.is(self.other_kinds) && self.others.has(Key::new(&canonical(value))))
    }
}

impl Comparison {
    fn compile(row: &mut Row<'_>) -> Sure<Self> {
        Ok(Self(match row.text()? {
            "<" => [true, false, false],
            "<=" => [true, true, false],
            "==" => [false, true, false],
            "!=" => [true, false, true],
            ">=" => [false, true, true],
            ">" => [false, false, true],
            _ => return Err(GiveUp),
        }))
    }

    #[inline(always)]
    pub fn admits(self, ordering: Ordering) -> bool {
        self.0[(ordering as i8 + 1) as usize]
    }
}

impl<T> Options<T> {
    /// The next cell is null, or else a key and, for each option, its tags or null for any.
    pub fn compile(all: Box<[T]>, row: &mut Row<'_>) -> Sure<Self> {
        let switch = row.optional(|cell| Switch::compile(&mut cell.row()?, all.len()))?;
        Ok(Self { every: (0..all.len()).collect(), all, switch })
    }

    /// The options that the value's tag does not rule out, in order.
    #[inline(always)]
    pub fn left_by(&self, value: Value<'_>) -> impl Iterator<Item = &T> {
        let switch = self.switch.as_ref().filter(|_| value.is(OBJECT));
        let left = switch.and_then(|switch| {
            let tag = value.member(&switch.key).filter(|tag| tag.is(STRING))?;
            Some(switch.by_tag.get(tag.hashed()).unwrap_or(&switch.otherwise))
        });
        left.unwrap_or(&self.every).iter().map(|&index| &self.all[index])
    }
}

impl Switch {
    fn compile(row: &mut Row<'_>, count: usize) -> Sure<Self> {
        let (key, mut otherwise) = (row.key()?, Vec::new());
        let mut by_tag = std::collections::BTreeMap::<&str, Vec<usize>>::new();
        for index in 0..count {
            let Some(tags) = row.optional(|cell| cell.list(Row::text))? else {
                by_tag.values_mut().chain([&mut otherwise]).for_each(|left| left.push(index));
                continue;
            };
            for tag in tags {
                by_tag.entry(tag).or_insert_with(|| otherwise.clone()).push(index);
            }
        }
        let by_tag = by_tag.into_iter().map(|(tag, left)| (Key::new(tag.as_bytes()), left.into()));
        Ok(Self { key, by_tag: by_tag.collect(), otherwise: otherwise.into() })
    }
}
