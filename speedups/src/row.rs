//! Takes apart one row of a table, which is a JSON array. A row that is malformed gives up.

use crate::doubt::{GiveUp, Sure, require};
use crate::keys::{KeyMap, OwnedKey};
use crate::number::Number;
use crate::tape::{ARRAY, Items, NULL, NUMBER, STRING, Value};

/// The index of a row in its section.
pub type Id = usize;

/// The cells of a row, or of a list within it, that are still to be read.
pub struct Row<'a>(Items<'a>);

impl<'a> Row<'a> {
    pub fn of(value: Value<'a>) -> Sure<Self> {
        require(value.is(ARRAY)).map(|()| Self(value.items()))
    }

    pub fn value(&mut self) -> Sure<Value<'a>> {
        self.0.next().ok_or(GiveUp)
    }

    pub fn row(&mut self) -> Sure<Row<'a>> {
        Row::of(self.value()?)
    }

    pub fn flag(&mut self) -> Sure<bool> {
        Ok(self.value()?.is_true())
    }

    pub fn integer<T: TryFrom<i64>>(&mut self) -> Sure<T> {
        self.value()?.small_integer().and_then(|integer| integer.try_into().ok()).ok_or(GiveUp)
    }

    pub fn number(&mut self) -> Sure<Number<'a>> {
        let value = self.value()?;
        require(value.is(NUMBER)).map(|()| value.number())
    }

    pub fn text(&mut self) -> Sure<&'a str> {
        let value = self.value()?;
        require(value.is(STRING))?;
        str::from_utf8(value.text().bytes()).map_err(|_| GiveUp)
    }

    pub fn key(&mut self) -> Sure<OwnedKey> {
        Ok(OwnedKey::new(self.value()?.hashed()))
    }

    /// A cell that may be null.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Sure<T>) -> Sure<Option<T>> {
        if self.0.clone().next().ok_or(GiveUp)?.is(NULL) {
            return self.value().map(|_| None);
        }
        read(self).map(Some)
    }

    /// A cell that is a list. `read` takes one or more of its cells at a time.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Sure<T>) -> Sure<Box<[T]>> {
        let (mut cells, mut found) = (self.row()?, Vec::new());
        while cells.0.clone().next().is_some() {
            found.push(read(&mut cells)?);
        }
        Ok(found.into())
    }

    pub fn ids(&mut self) -> Sure<Box<[Id]>> {
        self.list(Row::integer)
    }

    /// A cell that lists keys, each followed by what `read` takes.
    pub fn map<T>(&mut self, mut read: impl FnMut(&mut Self) -> Sure<T>) -> Sure<KeyMap<T>> {
        let pairs = self.list(|cells| Ok((cells.value()?.hashed(), read(cells)?)))?;
        Ok(pairs.into_iter().collect())
    }
}
