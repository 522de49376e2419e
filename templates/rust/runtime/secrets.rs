//! Keeps secrets out of what `Debug` prints.

// @helper JsonSecret
/// Is printed in place of a secret.
pub struct JsonSecret;

// @helper JsonSecret
impl fmt::Debug for JsonSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<redacted>")
    }
}

// @helper JsonSecret
impl JsonSecret {
    /// A record's undeclared members, among which a program may have put a secret under its key.
    pub fn among<'a, T: fmt::Debug>(
        members: &'a BTreeMap<String, T>,
        secrets: &[&str],
    ) -> BTreeMap<&'a str, &'a dyn fmt::Debug> {
        let shown = |(key, value): (&'a String, &'a T)| match secrets.contains(&key.as_str()) {
            true => (key.as_str(), &Self as &dyn fmt::Debug),
            false => (key.as_str(), value as &dyn fmt::Debug),
        };
        members.iter().map(shown).collect()
    }
}
