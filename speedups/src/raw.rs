//! All of the crate's `unsafe`: what CPython's API does quickly and PyO3 has no safe form of.
//!
//! - An ASCII string is copied into a new `str`, where decoding it would take twice as long.
//! - A model's slots are written and read at their offsets, where `setattr` would look each up.
//! - A list is made at its full length and then filled, and a dict is made with room for its members.
//! - The cycle collector is paused while a large model is built.
//! - A dict is walked without the panic that PyO3 raises if Python code resizes it meanwhile.
//!
//! Every function takes a proof that the thread is attached, and the module asks for the GIL.

use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyType};

use crate::doubt::{GiveUp, Sure, require};
use crate::tape::Text;

/// Takes over a new reference that the API returned.
///
/// # Safety
/// `object` is a new reference, or null with an error raised.
#[inline(always)]
unsafe fn owned(py: Python<'_>, object: *mut ffi::PyObject) -> Sure<Bound<'_, PyAny>> {
    // SAFETY: the caller's promise. A failed allocation leaves its error raised for our caller.
    unsafe { Bound::from_owned_ptr_or_opt(py, object) }.ok_or(GiveUp)
}

/// A `str` of the text.
#[inline(always)]
pub fn string<'py>(py: Python<'py>, text: Text<'_>) -> Sure<Bound<'py, PyAny>> {
    let (bytes, length) = (text.bytes(), text.bytes().len() as ffi::Py_ssize_t);
    // SAFETY: the decoder checks its input, and gives the shared objects for the shortest texts.
    // Otherwise the string is new and compact, so `length` bytes follow its header, and only the
    // tape can make a `Text` that claims to be ASCII.
    unsafe {
        if length < 2 || !text.is_ascii() {
            let start = bytes.as_ptr().cast();
            return owned(py, ffi::PyUnicode_DecodeUTF8(start, length, ptr::null()));
        }
        let made = owned(py, ffi::PyUnicode_New(length, 127))?;
        let data = ffi::PyUnicode_DATA(made.as_ptr()).cast::<u8>();
        ptr::copy_nonoverlapping(bytes.as_ptr(), data, bytes.len());
        Ok(made)
    }
}

/// A list of `length` items, which `next` makes in order.
#[inline(always)]
pub fn list<'py>(
    py: Python<'py>,
    length: usize,
    mut next: impl FnMut() -> Sure<Bound<'py, PyAny>>,
) -> Sure<Bound<'py, PyList>> {
    // SAFETY: each index is within the list, and is set once. The list is returned only when it
    // is full, and both the collector and deallocation skip the items that are still null.
    unsafe {
        let made = owned(py, ffi::PyList_New(length as ffi::Py_ssize_t))?;
        for index in 0..length as ffi::Py_ssize_t {
            ffi::PyList_SET_ITEM(made.as_ptr(), index, next()?.into_ptr());
        }
        Ok(made.cast_into_unchecked())
    }
}

#[cfg(not(windows))]
unsafe extern "C" {
    /// CPython exports it, though PyO3 does not declare it, and so on Windows does not link it.
    fn _PyDict_NewPresized(length: ffi::Py_ssize_t) -> *mut ffi::PyObject;
}

/// An empty dict that takes `length` members without growing.
#[inline(always)]
pub fn dict(py: Python<'_>, length: usize) -> Sure<Bound<'_, PyDict>> {
    // SAFETY: both calls return a new dict, or null with an error raised.
    unsafe {
        // Up to five members fit the smallest table, which CPython keeps ready.
        let made = match length {
            #[cfg(not(windows))]
            6.. => _PyDict_NewPresized(length as ffi::Py_ssize_t),
            _ => ffi::PyDict_New(),
        };
        Ok(owned(py, made)?.cast_into_unchecked())
    }
}

/// The keys and values of a dict.
#[inline(always)]
pub fn entries<'a, 'py>(
    dict: &'a Bound<'py, PyDict>,
) -> impl Iterator<Item = (Bound<'py, PyAny>, Bound<'py, PyAny>)> + 'a {
    let mut position = 0;
    std::iter::from_fn(move || {
        let (py, mut key, mut value) = (dict.py(), ptr::null_mut(), ptr::null_mut());
        // SAFETY: `PyDict_Next` checks the position against the dict as it is now, and the
        // references that it lends are made our own before any other code runs.
        unsafe {
            (ffi::PyDict_Next(dict.as_ptr(), &mut position, &mut key, &mut value) != 0)
                .then(|| (Bound::from_borrowed_ptr(py, key), Bound::from_borrowed_ptr(py, value)))
        }
    })
}

/// Whether we have stopped the cycle collector, and so have to start it again.
static IS_PAUSED: AtomicBool = AtomicBool::new(false);

/// Stops the cycle collector, which would go over a large model again and again as it grows.
pub fn pause_collector(_: Python<'_>) {
    // SAFETY: the thread is attached.
    if unsafe { ffi::PyGC_Disable() } != 0 {
        IS_PAUSED.store(true, Ordering::Relaxed);
    }
}

/// Undoes a pause. It is called before any Python code runs, so no program can see the pause.
#[inline(always)]
pub fn resume_collector(_: Python<'_>) {
    if IS_PAUSED.load(Ordering::Relaxed) {
        IS_PAUSED.store(false, Ordering::Relaxed);
        // SAFETY: the thread is attached.
        unsafe { ffi::PyGC_Enable() };
    }
}

/// A class whose instances `object.__new__` makes, and whose attributes have no hooks.
pub struct PlainClass(Py<PyType>);

impl PlainClass {
    pub fn of(class: &Bound<'_, PyType>) -> Sure<Self> {
        // SAFETY: both are live type objects, and only their fields are read.
        let (own, base) =
            unsafe { (&*class.as_type_ptr(), &*ptr::addr_of!(ffi::PyBaseObject_Type)) };
        require(own.tp_new.map(|f| f as usize) == base.tp_new.map(|f| f as usize))?;
        require(own.tp_getattro.map(|f| f as usize) == base.tp_getattro.map(|f| f as usize))?;
        require(own.tp_itemsize == 0)?;
        Ok(Self(class.clone().unbind()))
    }

    pub fn class(&self) -> &Py<PyType> {
        &self.0
    }

    /// An instance with no attribute set.
    #[inline(always)]
    pub fn instance<'py>(&self, py: Python<'py>) -> Sure<Bound<'py, PyAny>> {
        // SAFETY: no base of the class has a constructor of its own, so zeroed memory is valid.
        unsafe { owned(py, ffi::PyType_GenericAlloc(self.0.as_ptr().cast(), 0)) }
    }

    /// An instance whose `__dict__` is this dict.
    pub fn with_dict<'py>(&self, dict: &Bound<'py, PyDict>) -> Sure<Bound<'py, PyAny>> {
        let made = self.instance(dict.py())?;
        // SAFETY: both objects are live, and the call fails if the instance can have no dict.
        match unsafe { ffi::PyObject_GenericSetDict(made.as_ptr(), dict.as_ptr(), ptr::null_mut()) }
        {
            0 => Ok(made),
            _ => Err(PyErr::fetch(dict.py()).into()),
        }
    }
}

/// Where the instances of one class keep some attributes.
pub struct Slots {
    class: PlainClass,
    offsets: Box<[usize]>,
    /// Each value that an empty slot may be given, with the offsets of those slots.
    defaults: Vec<(Py<PyAny>, Vec<usize>)>,
}

impl Slots {
    /// None unless each name is a slot that holds any object.
    pub fn of(class: &Bound<'_, PyType>, names: &[&Py<PyString>]) -> Option<Self> {
        let offset = |name: &&Py<PyString>| {
            let found = class.getattr(*name).ok()?;
            // SAFETY: the object is read as a member's descriptor only if that is its type. The
            // offset is within our instances if the descriptor was made for a base of the class.
            unsafe {
                if ffi::Py_TYPE(found.as_ptr()) != ptr::addr_of_mut!(ffi::PyMemberDescr_Type) {
                    return None;
                }
                let descriptor = &*found.as_ptr().cast::<ffi::PyMemberDescrObject>();
                let member = &*descriptor.d_member.cast::<ffi::PyMemberDef>();
                let is_ours =
                    ffi::PyType_IsSubtype(class.as_type_ptr(), descriptor.d_common.d_type);
                (is_ours != 0 && member.type_code == ffi::Py_T_OBJECT_EX && member.flags == 0)
                    .then_some(member.offset as usize)
            }
        };
        let offsets = names.iter().map(offset).collect::<Option<_>>()?;
        Some(Self { class: PlainClass::of(class).ok()?, offsets, defaults: Vec::new() })
    }

    /// Says, for each slot in turn, what `finish` gives it if it is empty.
    pub fn with_defaults<'a, 'py: 'a>(
        mut self,
        values: impl Iterator<Item = Option<&'a Bound<'py, PyAny>>>,
    ) -> Self {
        for (value, &offset) in values.zip(&self.offsets) {
            let Some(value) = value else { continue };
            match self.defaults.iter_mut().find(|(known, _)| value.is(known)) {
                Some((_, offsets)) => offsets.push(offset),
                None => self.defaults.push((value.clone().unbind(), vec![offset])),
            }
        }
        self
    }

    /// An instance with every slot empty.
    #[inline(always)]
    pub fn instance<'py>(&self, py: Python<'py>) -> Sure<Slotted<'_, 'py>> {
        Ok(Slotted { object: self.class.instance(py)?, slots: self })
    }

    /// The slots of an object, if it is of exactly this class.
    #[inline(always)]
    pub fn open<'py>(&self, object: &Bound<'py, PyAny>) -> Sure<Slotted<'_, 'py>> {
        require(object.get_type_ptr().cast() == self.class.0.as_ptr())?;
        Ok(Slotted { object: object.clone(), slots: self })
    }
}

/// An object, with the slots of its class.
pub struct Slotted<'a, 'py> {
    object: Bound<'py, PyAny>,
    slots: &'a Slots,
}

impl<'py> Slotted<'_, 'py> {
    #[inline(always)]
    fn slot(&self, index: usize) -> *mut *mut ffi::PyObject {
        self.object.as_ptr().wrapping_byte_add(self.slots.offsets[index]).cast()
    }

    /// Sets a slot that is empty, and says whether it was.
    #[inline(always)]
    pub fn fill(&self, index: usize, value: impl FnOnce() -> Bound<'py, PyAny>) -> bool {
        let slot = self.slot(index);
        // SAFETY: `Slots::of` found a slot at this offset, which holds null or its own reference.
        unsafe {
            let is_empty = (*slot).is_null();
            if is_empty {
                *slot = value().into_ptr();
            }
            is_empty
        }
    }

    /// What a slot holds. It gives up on one that was never set.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Sure<Bound<'py, PyAny>> {
        // SAFETY: as in `fill`. The reference is made our own at once.
        unsafe { Bound::from_borrowed_ptr_or_opt(self.object.py(), *self.slot(index)) }
            .ok_or(GiveUp)
    }

    /// The object, in which each empty slot has been given its default.
    #[inline(always)]
    pub fn finish(self) -> Bound<'py, PyAny> {
        for (value, offsets) in &self.slots.defaults {
            let (value, mut count) = (value.as_ptr(), 0);
            // SAFETY: as in `fill`. Each slot that takes the value is counted, and the value gains
            // that many references before any other code runs.
            unsafe {
                for &offset in offsets {
                    let slot = self.object.as_ptr().byte_add(offset).cast::<*mut ffi::PyObject>();
                    let is_empty = (*slot).is_null();
                    count += usize::from(is_empty);
                    *slot = std::hint::select_unpredictable(is_empty, value, *slot);
                }
                (0..count).for_each(|_| ffi::Py_INCREF(value));
            }
        }
        self.object
    }
}
