//! Builds the model of a tape, and runs each test as it reaches the value.

use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt};

use crate::checks::Options;
use crate::classes::{Enum, Member, Storage};
use crate::doubt::{GiveUp, Sure, require};
use crate::judge::{Judge, all};
use crate::key_cache::KeyCache;
use crate::natives::hand_over;
use crate::plan::{Branch, Build, Contest, Read, Record};
use crate::raw;
use crate::row::Id;
use crate::tape::{ARRAY, BOOLEAN, INTEGER, NULL, NUMBER, OBJECT, STRING, Text, Value};

const MOST_HOPS: usize = 1000;

type Model<'py> = Sure<Bound<'py, PyAny>>;

pub struct Reader<'t, 'py> {
    py: Python<'py>,
    judge: Judge<'t>,
    keys: &'t mut KeyCache,
    /// Whether some JsonValue holds a number that no double does. The Python codec shows such a
    /// number to an invariant as a class of its own.
    has_long_number: bool,
}

/// What is left of an object once its plain fields are read.
#[derive(Default)]
struct Others<'a, 'py> {
    extras: Option<Bound<'py, PyDict>>,
    /// The members that passed their guards, by field.
    guarded: Vec<(usize, Value<'a>)>,
    /// The members that are withheld or guarded, which no dict would notice twice.
    set_aside: Vec<&'a [u8]>,
}

impl<'t, 'py> Reader<'t, 'py> {
    #[inline(always)]
    pub fn new(py: Python<'py>, judge: Judge<'t>, keys: &'t mut KeyCache) -> Self {
        Self { py, judge, keys, has_long_number: false }
    }

    #[inline(always)]
    pub fn read(&mut self, id: Id, value: Value<'_>) -> Model<'py> {
        self.apply(self.judge.table.reader(self.py, id)?, value)
    }

    #[inline(always)]
    fn apply(&mut self, read: &'t Read, value: Value<'_>) -> Model<'py> {
        if value.is(read.plain) { self.plain(value) } else { self.test_and_build(read, value) }
    }

    fn test_and_build(&mut self, mut read: &'t Read, value: Value<'_>) -> Model<'py> {
        let py = self.py;
        self.judge.stack.check()?;
        // No valid table leads round in a circle, but a damaged one must not hang.
        for _ in 0..MOST_HOPS {
            require(self.judge.holds(&read.tests, value)?)?;
            let next = match &read.build {
                Build::Plain => return self.plain(value),
                Build::Record(record) => return self.record(record, value),
                Build::Integer { least, most } => return self.integer(*least..=*most, value),
                Build::Double { rounds } => {
                    require(value.is(NUMBER) && (*rounds || value.number().is_held_as_double()))?;
                    return Ok(PyFloat::new(py, value.number().nearest).into_any());
                }
                Build::Native(native) => return native.read(py, value),
                Build::Fixed(constant) => return Ok(constant.bind(py).clone()),
                Build::Enum(members) => return self.member_of(members, value),
                Build::List(item) => return self.list(*item, value),
                Build::Map { item, keys } => return self.map(*item, keys.as_deref(), value),
                Build::Tuple { fields, rest } => return self.tuple(fields, *rest, value),
                Build::Nullable { null, .. } if value.is(NULL) => *null,
                Build::Nullable { item, .. } | Build::Delegate(item) => *item,
                Build::Union(union) => {
                    match union.by_kind[value.kind().trailing_zeros() as usize % 8] {
                        Some(only) => only,
                        None => self.choose(&union.branches, value)?,
                    }
                }
            };
            read = self.judge.table.reader(py, next)?;
        }
        Err(GiveUp)
    }

    #[inline(always)]
    fn integer(&self, range: RangeInclusive<i128>, value: Value<'_>) -> Model<'py> {
        require(value.is(INTEGER))?;
        if let Some(small) = value.small_integer() {
            require(range.contains(&small.into()))?;
            return Ok(PyInt::new(self.py, small).into_any());
        }
        let whole = value.number().whole()?;
        require(range.contains(&whole)).map(|()| PyInt::new(self.py, whole).into_any())
    }

    #[inline(never)]
    fn list(&mut self, item: Id, array: Value<'_>) -> Model<'py> {
        require(array.is(ARRAY))?;
        let (py, mut items) = (self.py, array.items());
        let item = self.judge.table.reader(py, item)?;
        let next = || self.apply(item, items.next().ok_or(GiveUp)?);
        Ok(raw::list(py, array.len(), next)?.into_any())
    }

    #[inline(always)]
    fn plain(&mut self, value: Value<'_>) -> Model<'py> {
        let py = self.py;
        if value.is(STRING) {
            return raw::string(py, value.text());
        }
        match value.kind() {
            BOOLEAN => Ok(PyBool::new(py, value.is_true()).to_owned().into_any()),
            NULL => Ok(py.None().into_bound(py)),
            OBJECT | ARRAY => self.plain_container(value),
            _ => self.plain_number(value),
        }
    }

    fn plain_container(&mut self, value: Value<'_>) -> Model<'py> {
        if value.is(ARRAY) {
            let (py, mut items) = (self.py, value.items());
            let next = || self.plain(items.next().ok_or(GiveUp)?);
            return Ok(raw::list(py, value.len(), next)?.into_any());
        }
        let dict = raw::dict(self.py, value.len())?;
        for (key, member) in value.members() {
            dict.set_item(self.keys.string(self.py, key)?, self.plain(member)?)?;
        }
        require(dict.len() == value.len()).map(|()| dict.into_any())
    }

    fn plain_number(&mut self, value: Value<'_>) -> Model<'py> {
        let (py, number) = (self.py, value.number());
        if let Some(small) = value.small_integer() {
            return Ok(PyInt::new(py, small).into_any());
        }
        let is_integer = !number.is_short && number.literal[1..].iter().all(u8::is_ascii_digit);
        if !is_integer && number.fits_double() {
            self.has_long_number |= number.nearest.abs() >= 9e15;
            return Ok(PyFloat::new(py, number.nearest).into_any());
        }
        self.has_long_number = true;
        let literal = raw::string(py, Text::new(number.literal))?;
        if is_integer {
            return Ok(py.get_type::<PyInt>().call1((literal,))?);
        }
        hand_over(&self.judge.table.find(py, "runtime", "long_float")?, &literal)
    }

    #[inline(always)]
    fn member_of(&mut self, members: &Enum, value: Value<'_>) -> Model<'py> {
        if value.is(STRING) {
            return match members.member(self.py, value) {
                Some(member) => Ok(member),
                None if members.is_open => raw::string(self.py, value.text()),
                None => Err(GiveUp),
            };
        }
        require(value.is(NUMBER))?;
        let number = value.number();
        require(
            value.small_integer().is_some()
                || (number.fits_double() && number.nearest.abs() < 9e15),
        )?;
        members.numbers.bind(self.py).get_item(self.plain_number(value)?)?.ok_or(GiveUp)
    }

    #[inline(never)]
    fn map(&mut self, item: Id, keys: Option<&Enum>, object: Value<'_>) -> Model<'py> {
        require(object.is(OBJECT))?;
        let item = self.judge.table.reader(self.py, item)?;
        let dict = raw::dict(self.py, object.len())?;
        for (key, member) in object.members() {
            let key = match keys {
                Some(members) => self.member_of(members, key)?,
                None => self.keys.string(self.py, key)?,
            };
            dict.set_item(key, self.apply(item, member)?)?;
        }
        require(dict.len() == object.len()).map(|()| dict.into_any())
    }

    #[inline(never)]
    fn tuple(&mut self, fields: &[Id], rest: Id, array: Value<'_>) -> Model<'py> {
        require(array.is(ARRAY))?;
        let (py, mut items) = (self.py, array.items().enumerate());
        let next = || {
            let (index, item) = items.next().ok_or(GiveUp)?;
            self.read(fields.get(index).copied().unwrap_or(rest), item)
        };
        Ok(raw::list(py, array.len(), next)?.to_tuple().into_any())
    }

    #[inline(never)]
    fn record(&mut self, record: &'t Record, object: Value<'_>) -> Model<'py> {
        require(object.is(OBJECT))?;
        let (py, class) = (self.py, &record.class);
        let model = match &class.storage {
            Storage::Slots(slots) => {
                let model = slots.instance(py)?;
                let store = |index, x| require(model.fill(index, || x));
                let extras = self.fields(record, object, store)?;
                if let Some(extras) = extras {
                    model.fill(class.fields.len(), || extras.into_any());
                }
                model.finish()
            }
            Storage::Sparse(_) => self.wide_record(record, object)?,
        };
        if !record.invariants.is_empty() {
            self.hold_to_invariants(record, &model)?;
        }
        Ok(model)
    }

    #[inline(never)]
    fn wide_record(&mut self, record: &'t Record, object: Value<'_>) -> Model<'py> {
        let (py, class) = (self.py, &record.class);
        let (dict, mut count) = (raw::dict(py, object.len())?, 0);
        let extras = self.fields(record, object, |index, x| {
            count += 1;
            Ok(dict.set_item(class.fields[index].attribute.name.bind(py), x)?)
        })?;
        require(dict.len() == count)?;
        if let Some((attribute, extras)) = class.extras.as_ref().zip(extras) {
            dict.set_item(attribute.name.bind(py), extras)?;
        }
        class.plain.with_dict(&dict)
    }

    /// Gives `store` the model of each field that is present, and returns the record's extras.
    #[inline(always)]
    fn fields(
        &mut self,
        record: &'t Record,
        object: Value<'_>,
        mut store: impl FnMut(usize, Bound<'py, PyAny>) -> Sure<()>,
    ) -> Sure<Option<Bound<'py, PyDict>>> {
        let (mut required, mut others) = (0, None::<Others>);
        for (key, member) in object.members() {
            let known = record.class.keys.get(key.key()).copied();
            if let Some(Member::Field(index)) = known
                && let field = &record.fields[index]
                && field.guard.is_none()
            {
                store(index, self.read(field.read, member)?)?;
                required += usize::from(field.is_required);
            } else {
                self.other(record, known, key, member, others.get_or_insert_default())?;
            }
        }
        require(required == record.required)?;
        let mut extras = None;
        if let Some(mut others) = others {
            others.guarded.sort_unstable_by_key(|&(index, _)| index);
            for &(index, member) in &others.guarded {
                store(index, self.read(record.fields[index].read, member)?)?;
            }
            extras = others.extras;
        }
        Ok(record.extras.map(|_| extras.unwrap_or_else(|| PyDict::new(self.py))))
    }

    /// Takes a member that is withheld, guarded or undeclared.
    #[inline(never)]
    fn other<'a>(
        &mut self,
        record: &'t Record,
        known: Option<Member>,
        key: Value<'a>,
        member: Value<'a>,
        others: &mut Others<'a, 'py>,
    ) -> Sure<()> {
        if known.is_some() {
            require(!others.set_aside.contains(&key.text().bytes()))?;
            others.set_aside.push(key.text().bytes());
        }
        if let Some(Member::Withheld) = known {
            // It is built only so that a repeated key within it is noticed.
            return self.plain(member).map(drop);
        }
        let read = record.extras.ok_or(GiveUp)?;
        require(all(&record.on_others, |members| self.judge.member(members, key, member))?)?;
        if let Some(Member::Field(index)) = known
            && self.judge.passes(record.fields[index].guard.ok_or(GiveUp)?, member)?
        {
            others.guarded.push((index, member));
            return Ok(());
        }
        let extras = others.extras.get_or_insert_with(|| PyDict::new(self.py));
        let before = extras.len();
        extras.set_item(self.keys.string(self.py, key)?, self.read(read, member)?)?;
        require(extras.len() > before)
    }

    #[inline(never)]
    fn hold_to_invariants(&self, record: &Record, model: &Bound<'py, PyAny>) -> Sure<()> {
        require(!self.has_long_number)?;
        raw::resume_collector(self.py);
        for invariant in &record.invariants {
            match invariant.bind(self.py).call1((model,)) {
                Ok(verdict) => require(verdict.is_truthy()?)?,
                Err(error) => {
                    let expected = self.judge.table.find(self.py, "runtime", "EvaluationError")?;
                    let is_expected = error.is_instance(self.py, &expected);
                    return Err(if is_expected { GiveUp } else { error.into() });
                }
            }
        }
        Ok(())
    }

    /// The reader of the first branch that selects the value.
    #[inline(never)]
    fn choose(&mut self, branches: &Options<Branch>, value: Value<'_>) -> Sure<Id> {
        for branch in branches.left_by(value) {
            if !value.is(branch.kinds) || !branch.probes.iter().all(|probe| probe.passes(value)) {
                continue;
            }
            let is_beyond_doubt =
                !branch.doubts.is_empty() && !branch.doubts.iter().any(|doubt| doubt.passes(value));
            if is_beyond_doubt
                || (self.judge.passes_all(&branch.tries, value)?
                    && all(&branch.contests, |contest| self.wins(contest, value))?)
            {
                return Ok(branch.read);
            }
        }
        Err(GiveUp)
    }

    fn wins(&mut self, contest: &Contest, object: Value<'_>) -> Sure<bool> {
        let (judge, rivals) = (&mut self.judge, contest.rivals);
        for claim in &contest.own {
            if judge.passes_all(&claim.checks, object)? {
                let declared = claim.count(object);
                let is_unbeaten = all(judge.table.rivals(rivals)?, |rival| {
                    Ok(rival.count(object) <= declared
                        || !judge.passes_all(&rival.checks, object)?)
                })?;
                if is_unbeaten {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
