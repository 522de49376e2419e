//! Writes the value of a parameter, or of a form's member, in its style.

/// Names and texts, as they go on the wire.
pub type Pairs = Vec<(String, String)>;

/// The members that are not null: the declared in their order, and then the others by key.
fn ordered<'a>(object: Json<'a>, outline: &Outline) -> Members<'a> {
    let mut members = object.members();
    members.retain(|(_, value)| !value.is_null());
    members
        .sort_by_cached_key(|(key, _)| (outline.position(key).unwrap_or(usize::MAX), key.clone()));
    members
}

/// Whether `deepObject` would write no pair for it.
fn is_deeply_empty(value: Json) -> bool {
    let is_hollow = || value.members().into_iter().all(|(_, x)| is_deeply_empty(x));
    value.is_null() || value.0 == "[]" || value.is_object() && is_hollow()
}

impl Spot<'_> {
    /// A text that stands inside `lists` lists, and so cannot hold their delimiters.
    fn leaf(self, text: &str, lists: usize) -> Result<String, Fault> {
        let written = match (self.is_raw(), self.place) {
            (false, _) => percent_encoded(text, self.field.keeps),
            (true, Place::Cookie) if text.contains(';') => return Err(UNWRITABLE),
            (true, Place::Header | Place::Cookie) if !is_header_text(text) => {
                return Err(UNWRITABLE)
            }
            (true, _) => text.to_owned(),
        };
        let has_pairs = self.field.explode && self.field.style != Style::Simple;
        let delimiters = self.field.delimiters.bytes().take(lists);
        let mut in_use = delimiters.skip(usize::from(has_pairs));
        match in_use.any(|each| self.split(written.as_bytes(), each).len() > 1) {
            true => Err(Fault("style", "holds a delimiter of its style")),
            false => Ok(written),
        }
    }

    fn write_scalar(self, value: Json, lists: usize) -> Result<String, Fault> {
        self.leaf(&value.scalar().ok_or(UNWRITABLE)?, lists)
    }

    /// The key of an exploded object's member.
    fn key(self, key: &str) -> Result<String, Fault> {
        match self.is_raw() && self.place != Place::Part && key.contains('=') {
            true => Err(UNWRITABLE),
            false => self.leaf(key, 1),
        }
    }

    fn name(self, name: &str) -> String {
        match self.is_raw() {
            true => name.to_owned(),
            false => percent_encoded(name, ""),
        }
    }

    /// A value as one text, in which delimiters join any items or members.
    fn join(self, value: Json, outline: &Outline, depth: usize) -> Result<String, Fault> {
        let mut pieces = Vec::new();
        if value.is_array() && outline.items.is_some() {
            for (index, item) in value.items().into_iter().enumerate() {
                pieces.push(self.join(item, outline.item(index), depth + 1)?);
            }
        } else if value.is_object() && outline.rest.is_some() && depth == 0 {
            for (key, member) in ordered(value, outline) {
                let text = self.write_scalar(member, 1)?;
                match self.field.explode {
                    true => pieces.push(format!("{}={text}", self.key(&key)?)),
                    false => pieces.extend([self.leaf(&key, 1)?, text]),
                }
            }
        } else {
            return self.write_scalar(value, depth);
        }
        let delimiter = self.field.delimiter(depth).filter(|_| !pieces.is_empty());
        let delimiter = char::from(delimiter.ok_or(UNWRITABLE)?).to_string();
        Ok(match delimiter == "," {
            true => pieces.join(&delimiter),
            false => pieces.join(&self.name(&delimiter)),
        })
    }

    fn nest(
        self,
        name: String,
        value: Json,
        outline: &Outline,
        out: &mut Pairs,
    ) -> Result<(), Fault> {
        let step = |key: &str| format!("{name}{}{key}{}", self.name("["), self.name("]"));
        if value.is_array() && outline.items.is_some() {
            for (index, item) in value.items().into_iter().enumerate() {
                if is_deeply_empty(item) {
                    return Err(UNWRITABLE);
                }
                self.nest(step(&index.to_string()), item, outline.item(index), out)?;
            }
        } else if value.is_object() && outline.rest.is_some() {
            for (key, member) in ordered(value, outline) {
                if key.is_empty() || key.contains(['[', ']']) {
                    return Err(UNWRITABLE);
                }
                self.nest(
                    step(&self.leaf(&key, 0)?),
                    member,
                    outline.member(&key),
                    out,
                )?;
            }
        } else {
            out.push((name, self.write_scalar(value, 0)?));
        }
        Ok(())
    }

    /// The pairs for a value. There are none if it is left out.
    fn write(self, own_name: &str, value: Json) -> Result<Pairs, Fault> {
        let (field, outline) = (self.field, &self.field.outline);
        let (name, mut pairs) = (self.name(own_name), Pairs::new());
        let is_repeated =
            field.style == Style::Lines || field.explode && field.style != Style::Simple;
        match field.style {
            Style::Json => pairs.push((name, self.leaf(value.0, 0)?)),
            Style::JsonItems if value.is_array() => {
                for item in value.items() {
                    pairs.push((name.clone(), self.leaf(item.0, 0)?));
                }
            }
            _ if value.is_empty() => {}
            Style::JsonItems => return Err(UNWRITABLE),
            Style::Deep => self.nest(name, value, outline, &mut pairs)?,
            _ if is_repeated && value.is_array() && outline.items.is_some() => {
                for (index, item) in value.items().into_iter().enumerate() {
                    let text = match field.style {
                        Style::Lines => self.write_scalar(item, 0)?,
                        _ => self.join(item, outline.item(index), 1)?,
                    };
                    pairs.push((name.clone(), text));
                }
            }
            _ if field.spreads() && value.is_object() => {
                for (key, member) in ordered(value, outline) {
                    if !field.takes_member(&key) || key == own_name && field.has_own_pair() {
                        return Err(Fault(
                            "style",
                            "has a member that would not be read as its own",
                        ));
                    }
                    pairs.push((self.key(&key)?, self.write_scalar(member, 1)?));
                }
            }
            _ => pairs.push((name, self.join(value, outline, 0)?)),
        }
        match pairs.is_empty() && field.required {
            true => Err(EMPTY),
            false => Ok(pairs),
        }
    }
}

/// The fields of one group of parameters, or of one form.
#[derive(Clone, Copy)]
struct Group {
    /// Where it is in a call.
    path: &'static str,
    place: Place,
    fields: &'static [Field],
    rest: Option<&'static Field>,
}

impl Group {
    fn new(path: &'static str, place: Place, fields: &'static [Field]) -> Self {
        Self {
            path,
            place,
            fields,
            rest: None,
        }
    }

    fn spot(self, field: &Field) -> Spot<'_> {
        let place = self.place;
        Spot { field, place }
    }

    /// Whether a pair of this name is left for an undeclared member.
    fn leaves(self, name: &str) -> bool {
        let is_free = self.rest.is_some_and(|rest| !rest.foreign.contains(&name));
        is_free && !self.fields.iter().any(|field| field.claims(name))
    }

    /// Each field's pairs, and then those of the undeclared members. Files get none.
    fn write(self, group: Option<Json>, errors: &mut Violations) -> Vec<(&'static Field, Pairs)> {
        let mut written = Vec::new();
        let mut add = |field, name: &str, pairs: Result<Pairs, Fault>| match pairs {
            Ok(pairs) => written.push((field, pairs)),
            Err(fault) => errors.extend(fault.of(self.path, name)),
        };
        if let ([whole @ Field { name: "", .. }], "/query") = (self.fields, self.path) {
            let pairs = group.map(|value| self.spot(whole).write("", value));
            add(whole, "", pairs.unwrap_or(Ok(Pairs::new())));
            return written;
        }
        let object = group.filter(|group| group.is_object());
        let mut members = object.map(Json::members).unwrap_or_default();
        for field in self.fields {
            let value = member(&members, field.name);
            let pairs = value.map(|value| self.spot(field).write(field.name, value));
            add(field, field.name, pairs.unwrap_or(Ok(Pairs::new())));
        }
        if let Some(rest) = self.rest {
            members.retain(|(key, _)| self.fields.iter().all(|field| field.name != key));
            members.sort_by(|a, b| a.0.cmp(&b.0));
            for (key, value) in members {
                let pairs = self.spot(rest).write(&key, value);
                let is_lost = pairs.as_ref().is_ok_and(|x| !x.is_empty()) && !self.leaves(&key);
                add(rest, &key, if is_lost { Err(UNWRITABLE) } else { pairs });
            }
        }
        written
    }

    fn write_pairs(self, group: Option<Json>, errors: &mut Violations) -> Pairs {
        let written = self.write(group, errors).into_iter();
        written.flat_map(|(_, pairs)| pairs).collect()
    }
}

fn joined(pairs: &Pairs, separator: &str) -> String {
    let texts: Vec<_> = pairs.iter().map(|(k, v)| format!("{k}={v}")).collect();
    texts.join(separator)
}
