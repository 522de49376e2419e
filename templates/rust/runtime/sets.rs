//! Tells equal values apart, for `enum`, `const` and `uniqueItems`.

// @helper
impl JsonNode<'_> {
    // @member fingerprint
    /// Is equal for equal JSON values: 1 is 1.0, and is not true.
    fn fingerprint(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.add_fingerprint(&mut bytes);
        bytes
    }

    // @member add_fingerprint
    fn add_fingerprint(self, to: &mut Vec<u8>) {
        let token = self.token();
        to.push(token.kind as u8);
        match token.kind {
            TokenKind::String => to.extend(self.text().bytes()),
            TokenKind::Integer if self.nearest_double().abs() < 1e30 => {
                to.push(0);
                to.extend(self.whole_number().to_le_bytes());
            }
            _ if token.form == TokenForm::Spelled && !self.is_told_by_double() => {
                to.push(2);
                to.extend(Significand::of(&self.spelling()).canonical().bytes());
            }
            TokenKind::Array => self.items().for_each(|x| x.add_fingerprint(to)),
            TokenKind::Object => {
                let mut members: Vec<_> = self.members().collect();
                members.sort_unstable_by_key(|(k, _)| k.text());
                for (k, x) in members {
                    k.add_fingerprint(to);
                    x.add_fingerprint(to);
                }
            }
            _ => {
                to.push(1);
                to.extend(token.bits.to_le_bytes());
            }
        }
        to.push(0xff);
    }

    // @member is_told_by_double
    /// No two numbers of up to 15 digits have the same nearest double, unless that is subnormal.
    fn is_told_by_double(self) -> bool {
        self.nearest_double().is_normal() && Significand::of(&self.spelling()).width() <= 15
    }

    // @member fingerprints
    fn fingerprints(self) -> HashSet<Vec<u8>> {
        self.items().map(Self::fingerprint).collect()
    }

    // @member is_unique
    #[inline(never)]
    pub fn is_unique(self) -> bool {
        if self.count() > 32 || !self.items().all(Self::is_string) {
            return self.count() < 2 || self.fingerprints().len() == self.count();
        }
        self.items().enumerate().all(|(i, x)| {
            let mut earlier = self.items().take(i);
            earlier.all(|other| other.text() != x.text())
        })
    }
}

// @helper is_among
/// The strings are sorted.
pub fn is_among<'a>(strings: &[&'a str], text: impl Into<Option<&'a str>>) -> bool {
    text.into()
        .is_some_and(|text| strings.binary_search(&text).is_ok())
}

// @helper JsonSet
/// The items of a JSON array, which is read when it is first needed.
pub struct JsonSet(&'static str, OnceLock<HashSet<Vec<u8>>>);

// @helper JsonSet
impl JsonSet {
    pub const fn new(array: &'static str) -> Self {
        Self(array, OnceLock::new())
    }

    pub fn contains(&self, v: JsonNode) -> bool {
        let all = self
            .1
            .get_or_init(|| scan_trusted(self.0).root().fingerprints());
        all.contains(&v.fingerprint())
    }
}
