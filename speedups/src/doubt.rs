//! The engine's one failure: it gives up, and the Python codec decides.

use pyo3::exceptions::{
    PyArithmeticError, PyAttributeError, PyImportError, PyLookupError, PyRecursionError,
    PyTypeError, PyValueError,
};
use pyo3::prelude::*;

/// The engine cannot say yes. It never says why, since the Python codec will.
pub struct GiveUp;

/// A result that the engine is sure of.
pub type Sure<T> = Result<T, GiveUp>;

/// Gives up unless the condition holds.
#[inline(always)]
pub fn require(condition: bool) -> Sure<()> {
    if condition { Ok(()) } else { Err(GiveUp) }
}

impl From<jiter::JiterError> for GiveUp {
    fn from(_: jiter::JiterError) -> Self {
        GiveUp
    }
}

impl From<pyo3::CastError<'_, '_>> for GiveUp {
    fn from(_: pyo3::CastError<'_, '_>) -> Self {
        GiveUp
    }
}

impl From<pyo3::CastIntoError<'_>> for GiveUp {
    fn from(_: pyo3::CastIntoError<'_>) -> Self {
        GiveUp
    }
}

impl From<PyErr> for GiveUp {
    /// An error that a value can cause is dropped, since the Python codec will meet it too.
    /// Any other, such as an interrupt, stays raised for the caller.
    #[cold]
    fn from(error: PyErr) -> Self {
        Python::attach(|py| {
            let is_of_value = error.is_instance_of::<PyValueError>(py)
                || error.is_instance_of::<PyTypeError>(py)
                || error.is_instance_of::<PyAttributeError>(py)
                || error.is_instance_of::<PyLookupError>(py)
                || error.is_instance_of::<PyArithmeticError>(py)
                || error.is_instance_of::<PyRecursionError>(py)
                || error.is_instance_of::<PyImportError>(py);
            if !is_of_value {
                error.restore(py);
            }
        });
        GiveUp
    }
}

/// Gives up before recursion can overflow a thread's stack.
pub struct StackGuard {
    base: usize,
}

impl StackGuard {
    const MOST_BYTES: usize = 160 * 1024;

    #[inline(always)]
    pub fn new() -> Self {
        Self { base: Self::here() }
    }

    #[inline(always)]
    pub fn check(&self) -> Sure<()> {
        require(self.base.abs_diff(Self::here()) < Self::MOST_BYTES)
    }

    #[inline(always)]
    fn here() -> usize {
        let marker = 0u8;
        std::ptr::from_ref(&marker).addr()
    }
}
