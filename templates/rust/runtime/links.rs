//! Ends a long chain of linked types, which the compiler follows only 128 steps.

// @helper Linked
/// All that is asked of a record's fields, so that it can be asked without naming their type.
trait Linked<T>: fmt::Debug + Send + Sync {
    fn fields(&self) -> &T;
    fn fields_mut(&mut self) -> &mut T;
    fn into_fields(self: Box<Self>) -> T;
    fn cloned(&self) -> Box<dyn Linked<T>>;
    fn equals(&self, other: &T) -> bool;
}

// @helper LinkTarget
/// What a `JsonLink` points to.
struct LinkTarget<T>(T);

// @helper LinkTarget
impl<T: fmt::Debug> fmt::Debug for LinkTarget<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

// @helper LinkTarget
impl<T: fmt::Debug + Clone + PartialEq + Send + Sync + 'static> Linked<T> for LinkTarget<T> {
    fn fields(&self) -> &T {
        &self.0
    }

    fn fields_mut(&mut self) -> &mut T {
        &mut self.0
    }

    fn into_fields(self: Box<Self>) -> T {
        self.0
    }

    fn cloned(&self) -> Box<dyn Linked<T>> {
        Box::new(Self(self.0.clone()))
    }

    fn equals(&self, other: &T) -> bool {
        self.0 == *other
    }
}

// @helper JsonLink
/// A `Box` that the compiler does not look into.
pub struct JsonLink<T>(Box<dyn Linked<T>>);

// @helper JsonLink
impl<T: fmt::Debug + Clone + PartialEq + Send + Sync + 'static> JsonLink<T> {
    pub fn new(fields: T) -> Self {
        Self(Box::new(LinkTarget(fields)))
    }
}

// @helper JsonLink
impl<T> JsonLink<T> {
    pub fn fields(&self) -> &T {
        self.0.fields()
    }

    pub fn fields_mut(&mut self) -> &mut T {
        self.0.fields_mut()
    }

    pub fn into_fields(self) -> T {
        self.0.into_fields()
    }
}

// @helper JsonLink
impl<T> Clone for JsonLink<T> {
    fn clone(&self) -> Self {
        Self(self.0.cloned())
    }
}

// @helper JsonLink
impl<T> PartialEq for JsonLink<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other.fields())
    }
}

// @helper JsonLink
impl<T> fmt::Debug for JsonLink<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
