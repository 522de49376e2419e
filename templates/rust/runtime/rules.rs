//! CEL's operators and macros, where Rust's own mean something else.

// @helper EvaluationError
/// Means that a rule has no value for an input. That is never a verdict.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EvaluationError {
    /// One of `absent`, `null`, `index`, `division`, `overflow`, `parse` and `output`.
    pub code: &'static str,
    /// More about it, for people. It may be empty.
    pub detail: String,
}

// @helper EvaluationError
impl fmt::Display for EvaluationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.detail.as_str() {
            "" => f.write_str(self.code),
            detail => write!(f, "{}: {detail}", self.code),
        }
    }
}

// @helper EvaluationError
impl std::error::Error for EvaluationError {}

// @helper Evaluated
pub type Evaluated<T> = Result<T, EvaluationError>;

// @helper failure
pub fn failure(code: &'static str, detail: &str) -> EvaluationError {
    EvaluationError {
        code,
        detail: detail.to_owned(),
    }
}

// @helper hold
pub fn hold(v: JsonNode, outcome: Evaluated<bool>, id: &'static str, message: &str) {
    let message = match outcome {
        Ok(true) => return,
        Ok(false) => message.to_owned(),
        Err(error) => {
            let why = clipped(&error.to_string(), 200);
            format!("{message} (could not evaluate: {why})")
        }
    };
    v.note_flaw(Violation {
        id: Some(id),
        ..violation("x-invariants", message)
    });
}

// @helper Deferred
/// A value that is worked out when it is first needed.
pub struct Deferred<T, F>(OnceCell<Evaluated<T>>, F);

// @helper Evaluated
impl<T, F: Fn() -> Evaluated<T>> Deferred<T, F> {
    pub fn get(&self) -> Evaluated<&T> {
        self.0.get_or_init(&self.1).as_ref().map_err(Clone::clone)
    }
}

// @helper lazy
pub fn lazy<T, F: Fn() -> Evaluated<T>>(compute: F) -> Deferred<T, F> {
    Deferred(OnceCell::new(), compute)
}

// @helper need
pub fn need<'a, T>(member: Option<&'a T>, key: &str) -> Evaluated<&'a T> {
    member.ok_or_else(|| failure("absent", key))
}

// @helper need_maybe
pub fn need_maybe<'a, T>(member: &'a Maybe<T>, key: &str) -> Evaluated<Option<&'a T>> {
    match member {
        Maybe::Absent => Err(failure("absent", key)),
        _ => Ok(member.value()),
    }
}

// @helper need_solid
pub fn need_solid<'a, T>(value: Option<&'a T>, code: &'static str) -> Evaluated<&'a T> {
    value.ok_or_else(|| failure(code, ""))
}

// @helper present_or
pub fn present_or<'a, T>(member: &'a Maybe<T>, fallback: Option<&'a T>) -> Option<&'a T> {
    match member {
        Maybe::Absent => fallback,
        _ => member.value(),
    }
}

// @helper afterwards
/// Gives the second, once the first has been worked out.
pub fn afterwards<T: ?Sized>(_first: &T, second: bool) -> bool {
    second
}

// @helper item_at
pub fn item_at<T>(items: &[T], index: i64) -> Evaluated<&T> {
    let item = usize::try_from(index).ok().and_then(|at| items.get(at));
    item.ok_or_else(|| failure("index", ""))
}

// @helper look_up
/// The error leaves the key out, since it may be a secret from the document.
pub fn look_up<'a, T>(members: &'a BTreeMap<String, T>, key: &str) -> Evaluated<&'a T> {
    need(members.get(key), "")
}

// @helper has_key
pub fn has_key<T>(key: &str, members: &BTreeMap<String, T>) -> bool {
    members.contains_key(key)
}

// @helper with_text_keys
pub fn with_text_keys<T: Clone>(members: &BTreeMap<impl AsRef<str>, T>) -> BTreeMap<String, T> {
    let texts = members.keys().map(|key| key.as_ref().to_owned());
    texts.zip(members.values().cloned()).collect()
}

// @helper is_in
pub fn is_in<T: PartialEq<U>, U: ?Sized>(value: &U, items: &[T]) -> bool {
    items.iter().any(|item| item == value)
}

// @helper same_list
pub fn same_list<T: PartialEq>(a: &[T], b: &[T]) -> bool {
    a == b
}

// @helper join_lists
pub fn join_lists<T: Clone>(a: &[T], b: &[T]) -> Vec<T> {
    [a, b].concat()
}

// @helper join_text
pub fn join_text(a: &str, b: &str) -> String {
    [a, b].concat()
}

// @helper list_size
pub fn list_size<T>(items: &[T]) -> i64 {
    items.len() as i64
}

// @helper map_size
pub fn map_size<T>(members: &BTreeMap<String, T>) -> i64 {
    members.len() as i64
}

// @helper text_size
pub fn text_size(text: &str) -> i64 {
    text.chars().count() as i64
}

// @helper unless_overflow
fn unless_overflow<T>(result: Option<T>) -> Evaluated<T> {
    result.ok_or_else(|| failure("overflow", ""))
}

// @helper plus
pub fn plus(a: i64, b: i64) -> Evaluated<i64> {
    unless_overflow(a.checked_add(b))
}

// @helper minus
pub fn minus(a: i64, b: i64) -> Evaluated<i64> {
    unless_overflow(a.checked_sub(b))
}

// @helper times
pub fn times(a: i64, b: i64) -> Evaluated<i64> {
    unless_overflow(a.checked_mul(b))
}

// @helper quotient
pub fn quotient(a: i64, b: i64) -> Evaluated<i64> {
    match b {
        0 => Err(failure("division", "")),
        _ => unless_overflow(a.checked_div(b)),
    }
}

// @helper modulo
pub fn modulo(a: i64, b: i64) -> Evaluated<i64> {
    Ok(a - b * quotient(a, b)?)
}

// @helper magnitude
pub fn magnitude(a: i64) -> Evaluated<i64> {
    unless_overflow(a.checked_abs())
}

// @helper to_double
pub fn to_double(value: i64) -> f64 {
    value as f64
}

// @helper to_int
pub fn to_int(value: f64) -> Evaluated<i64> {
    unless_overflow((value.abs() < -(i64::MIN as f64)).then_some(value as i64))
}

// @helper to_signed
pub fn to_signed(value: u64) -> Evaluated<i64> {
    unless_overflow(value.try_into().ok())
}

// @helper to_unsigned
pub fn to_unsigned(value: i64) -> Evaluated<u64> {
    u64::try_from(value).map_err(|_| failure("output", "a negative value for a uint64"))
}

// @helper least
/// Keeps the earlier of two values that do not compare, as CEL does and `min` does not.
pub fn least<T: PartialOrd + Copy>(first: T, others: &[T]) -> T {
    others
        .iter()
        .fold(first, |best, &x| if x < best { x } else { best })
}

// @helper greatest
/// Keeps the earlier of two values that do not compare, as CEL does and `max` does not.
pub fn greatest<T: PartialOrd + Copy>(first: T, others: &[T]) -> T {
    others
        .iter()
        .fold(first, |best, &x| if x > best { x } else { best })
}

// @helper least_of
pub fn least_of<T: PartialOrd + Clone>(items: &[T]) -> Evaluated<T> {
    let better = |best, x| if x < best { x } else { best };
    Ok(items.iter().fold(item_at(items, 0)?, better).clone())
}

// @helper greatest_of
pub fn greatest_of<T: PartialOrd + Clone>(items: &[T]) -> Evaluated<T> {
    let better = |best, x| if x > best { x } else { best };
    Ok(items.iter().fold(item_at(items, 0)?, better).clone())
}

// @helper is_in_order
/// Lets a NaN stand anywhere, as CEL does.
pub fn is_in_order<T: PartialOrd>(items: &[T]) -> bool {
    !items.windows(2).any(|pair| pair[0] > pair[1])
}

// @helper sum_of_ints
pub fn sum_of_ints(items: &[i64]) -> Evaluated<i64> {
    items.iter().try_fold(0, |total, &item| plus(total, item))
}

// @helper sum_of_doubles
/// `sum` would start from -0.0.
pub fn sum_of_doubles(items: &[f64]) -> f64 {
    items.iter().fold(0.0, |total, item| total + item)
}

// @helper for_all
pub fn for_all<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.iter().all(test)
}

// @helper exists
pub fn exists<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.iter().any(test)
}

// @helper exists_one
pub fn exists_one<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| test(item)).count() == 1
}

// @helper keep_where
pub fn keep_where<T: Clone>(items: &[T], test: impl Fn(&T) -> bool) -> Vec<T> {
    map_where(items, test, T::clone)
}

// @helper map_all
pub fn map_all<T, U>(items: &[T], change: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(change).collect()
}

// @helper map_where
pub fn map_where<T, U>(items: &[T], test: impl Fn(&T) -> bool, change: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().filter(|item| test(item)).map(change).collect()
}

// @helper settled_by
/// Lets one outcome that gives the verdict outweigh any error.
fn settled_by(verdict: bool, outcomes: impl Iterator<Item = Evaluated<bool>>) -> Evaluated<bool> {
    let mut otherwise = Ok(!verdict);
    for outcome in outcomes {
        if outcome == Ok(verdict) {
            return outcome;
        }
        otherwise = otherwise.and(outcome);
    }
    otherwise
}

// @helper try_all
pub fn try_all<T>(items: &[T], test: impl Fn(&T) -> Evaluated<bool>) -> Evaluated<bool> {
    settled_by(false, items.iter().map(test))
}

// @helper try_exists
pub fn try_exists<T>(items: &[T], test: impl Fn(&T) -> Evaluated<bool>) -> Evaluated<bool> {
    settled_by(true, items.iter().map(test))
}

// @helper both
pub fn both(tests: &[&dyn Fn() -> Evaluated<bool>]) -> Evaluated<bool> {
    try_all(tests, |test| test())
}

// @helper either
pub fn either(tests: &[&dyn Fn() -> Evaluated<bool>]) -> Evaluated<bool> {
    try_exists(tests, |test| test())
}

// @helper try_exists_one
pub fn try_exists_one<T>(items: &[T], test: impl Fn(&T) -> Evaluated<bool>) -> Evaluated<bool> {
    Ok(try_map_where(items, test, |_| Ok(()))?.len() == 1)
}

// @helper try_keep_where
pub fn try_keep_where<T: Clone>(
    items: &[T],
    test: impl Fn(&T) -> Evaluated<bool>,
) -> Evaluated<Vec<T>> {
    try_map_where(items, test, |item| Ok(item.clone()))
}

// @helper try_map_all
pub fn try_map_all<T, U>(items: &[T], change: impl Fn(&T) -> Evaluated<U>) -> Evaluated<Vec<U>> {
    items.iter().map(change).collect()
}

// @helper try_map_where
pub fn try_map_where<T, U>(
    items: &[T],
    test: impl Fn(&T) -> Evaluated<bool>,
    change: impl Fn(&T) -> Evaluated<U>,
) -> Evaluated<Vec<U>> {
    let mut changed = Vec::new();
    for item in items {
        if test(item)? {
            changed.push(change(item)?);
        }
    }
    Ok(changed)
}
