//! Reads the JSON of a parameter, or of a form's member, from text in its style.

/// What is left of a `deepObject` pair's name, such as `[a][0]`, and its text.
type Steps<'a> = (&'a str, &'a [u8]);

impl Spot<'_> {
    fn unescaped(self, text: &[u8]) -> Result<Cow<'_, str>, Fault> {
        match self.place {
            Place::Header => utf8(text).map(trimmed).map(Cow::Borrowed),
            _ if self.is_raw() => utf8(text).map(Cow::Borrowed),
            place => percent_decoded(text, place),
        }
    }

    fn read_scalar(self, text: &[u8], outline: &Outline) -> Result<String, Fault> {
        typed(&self.unescaped(text)?, outline)
    }

    fn read_json(self, text: &[u8]) -> Result<String, Fault> {
        embedded(&self.unescaped(text)?).map(str::to_owned)
    }

    fn read_items(self, texts: &[&[u8]], outline: &Outline, depth: usize) -> Result<String, Fault> {
        let mut items = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            items.push(self.read_joined(text, outline.item(index), depth)?);
        }
        Ok(array(&items))
    }

    fn read_members(self, pairs: &[RawPair]) -> Result<String, Fault> {
        let (mut object, mut seen) = (Object::default(), BTreeSet::new());
        for (key, text) in pairs {
            if !seen.insert(key) {
                return Err(TWICE);
            }
            object.add(
                key,
                &self.read_scalar(text, self.field.outline.member(key))?,
            );
        }
        Ok(object.close())
    }

    /// A value from one text, in which delimiters join any items or members.
    fn read_joined(self, text: &[u8], outline: &Outline, depth: usize) -> Result<String, Fault> {
        let may_split = outline.items.is_some() || outline.rest.is_some() && depth == 0;
        let Some(delimiter) = self.field.delimiter(depth).filter(|_| may_split) else {
            return self.read_scalar(text, outline);
        };
        let mut pieces = self.split(text, delimiter);
        if pieces.len() == 1 && outline.is_scalar() {
            return self.read_scalar(text, outline);
        }
        if text.is_empty() && !(outline.items.is_some() && outline.item(0).string) {
            pieces.clear();
        }
        if outline.items.is_some() {
            return self.read_items(&pieces, outline, depth + 1);
        }
        let (mut pieces, mut pairs) = (pieces.into_iter(), Vec::new());
        while let Some(piece) = pieces.next() {
            let (key, value) = match self.field.explode {
                true => cut(piece, b'='),
                false => (piece, pieces.next()),
            };
            let value = value.ok_or(UNREADABLE)?;
            pairs.push((self.unescaped(key)?, value));
        }
        self.read_members(&pairs)
    }

    fn read_nested(self, pairs: &[Steps], outline: &Outline) -> Result<String, Fault> {
        let is_list = outline.items.is_some();
        let are_all = |wanted| pairs.iter().all(|(steps, _)| *steps == wanted);
        match pairs {
            [("", text)] if outline.is_scalar() || !is_list => {
                return self.read_scalar(text, outline)
            }
            _ if is_list && (are_all("") || are_all("[]")) => {
                let texts: Vec<_> = pairs.iter().map(|(_, text)| *text).collect();
                return self.read_items(&texts, outline, usize::MAX);
            }
            _ if are_all("") => return Err(TWICE),
            _ => {}
        }
        let mut children = BTreeMap::<&str, Vec<Steps>>::new();
        for (steps, text) in pairs {
            let step = steps
                .strip_prefix('[')
                .and_then(|rest| rest.split_once(']'));
            let step = step.filter(|(key, _)| !key.is_empty() && !key.contains('['));
            let (key, rest) = step.ok_or(UNREADABLE)?;
            children.entry(key).or_default().push((rest, text));
        }
        if is_list && children.keys().all(|key| is_natural(key)) {
            let mut items = Vec::new();
            for index in 0..children.len() {
                let child = children.get(index.to_string().as_str());
                items.push(self.read_nested(child.ok_or(UNREADABLE)?, outline.item(index))?);
            }
            return Ok(array(&items));
        }
        outline.rest.ok_or(UNREADABLE)?;
        let mut object = Object::default();
        for (key, child) in children {
            object.add(key, &self.read_nested(&child, outline.member(key))?);
        }
        Ok(object.close())
    }

    /// The value among some pairs, if they hold one.
    fn read(self, name: &str, pairs: &[RawPair]) -> Result<Option<String>, Fault> {
        let (field, outline) = (self.field, &self.field.outline);
        let mut own: Vec<Steps> = Vec::new();
        for (key, text) in pairs {
            match key.strip_prefix(name) {
                Some("") if text.is_empty() && field.allow_empty => {}
                Some("") => own.push(("", text)),
                Some(steps) if field.style == Style::Deep && steps.starts_with('[') => {
                    own.push((steps, text));
                }
                _ => {}
            }
        }
        if field.spreads() && (own.is_empty() || !field.has_own_pair()) {
            let is_member = |key: &str| field.takes_member(key) && !(key == name && own.is_empty());
            let members: Vec<_> = pairs.iter().filter(|x| is_member(&x.0)).cloned().collect();
            let object = (!members.is_empty()).then(|| self.read_members(&members));
            return object.transpose();
        }
        let texts: Vec<_> = own.iter().map(|(_, text)| *text).collect();
        let value = match (field.style, texts.as_slice()) {
            (_, []) => return Ok(None),
            (Style::Deep, _) => self.read_nested(&own, outline),
            (Style::JsonItems, _) => {
                let items: Result<Vec<_>, _> = texts.iter().map(|x| self.read_json(x)).collect();
                Ok(array(&items?))
            }
            (Style::Json, [text]) => self.read_json(text),
            (Style::Json, _) => Err(TWICE),
            (_, [text]) if !field.explode => self.read_joined(text, outline, 0),
            (_, [text]) if outline.is_scalar() || outline.items.is_none() => {
                self.read_scalar(text, outline)
            }
            _ if field.explode && outline.items.is_some() => self.read_items(&texts, outline, 1),
            _ => Err(TWICE),
        };
        value.map(Some)
    }

    /// The value of a text that has no name: a path's variable, a header or the whole query.
    fn read_whole(self, text: &[u8]) -> Result<String, Fault> {
        let field = self.field;
        match field.style {
            Style::Json => self.read_json(text),
            Style::Matrix => {
                let (pairs, are_names_sound) = split_pairs(text, Place::Path);
                let has_own = pairs.iter().any(|(name, _)| name == field.name);
                let is_taken = |name: &str| match has_own && field.has_own_pair() {
                    true => name == field.name,
                    false => field.spreads() && field.takes_member(name),
                };
                if !are_names_sound {
                    return Err(UNDECODABLE);
                }
                if !pairs.iter().all(|(name, _)| is_taken(name)) {
                    return Err(UNREADABLE);
                }
                self.read(field.name, &pairs)?.ok_or(UNREADABLE)
            }
            _ => self.read_joined(text, &field.outline, 0),
        }
    }

    fn read_header(self, headers: &[(String, String)]) -> Result<Option<String>, Fault> {
        let (field, outline) = (self.field, &self.field.outline);
        let lines: Vec<_> = header_lines(headers, field.name)
            .map(str::as_bytes)
            .collect();
        let may_split = outline.items.is_some() || outline.rest.is_some();
        let value = match (field.style, lines.as_slice()) {
            (_, []) => return Ok(None),
            (Style::Lines, _) if outline.items.is_some() => {
                self.read_items(&lines, outline, usize::MAX)
            }
            (Style::Lines, [first, ..]) => self.read_scalar(first, outline),
            (_, [line]) => self.read_whole(line),
            (Style::Simple, _) if may_split => self.read_whole(&lines.join(&b',')),
            _ => Err(TWICE),
        };
        value.map(Some)
    }
}

const UNDECODABLE: Fault = Fault("syntax", "has a name that cannot be decoded");

/// Finds the value of one field, if the message has it.
type Finder<'a> = &'a dyn Fn(Spot) -> Result<Option<String>, Fault>;

impl Group {
    fn read(self, find: Finder, errors: &mut Violations) -> Object {
        let mut object = Object::default();
        for field in self.fields.iter().filter(|x| !x.is_unread && !x.is_file()) {
            match find(self.spot(field)) {
                Ok(Some(value)) => object.add(field.name, &value),
                Ok(None) => {}
                Err(fault) => errors.extend(fault.of(self.path, field.name)),
            }
        }
        object
    }

    /// The members that some pairs hold, with the undeclared ones if the group keeps those.
    fn read_pairs(self, pairs: &[RawPair], errors: &mut Violations) -> Object {
        let mut object = self.read(&|spot| spot.read(spot.field.name, pairs), errors);
        let Some(rest) = self.rest else {
            return object;
        };
        let mut others = BTreeMap::<&str, Vec<RawPair>>::new();
        for pair in pairs.iter().filter(|(name, _)| self.leaves(name)) {
            let name = if rest.style == Style::Deep {
                stem(&pair.0)
            } else {
                &pair.0
            };
            others.entry(name).or_default().push(pair.clone());
        }
        for (name, own) in others {
            match self.spot(rest).read(name, &own) {
                Ok(Some(value)) => object.add(name, &value),
                Err(fault) if errors.len() <= MOST_ERRORS => {
                    errors.extend(fault.of(self.path, name))
                }
                _ => {}
            }
        }
        object
    }

    fn read_query(self, text: &[u8], errors: &mut Violations) -> Object {
        let (pairs, are_names_sound) = split_pairs(text, Place::Query);
        if !are_names_sound && (self.rest.is_some() || self.path == "/body") {
            errors.extend(UNDECODABLE.at(self.path));
            return Object::default();
        }
        self.read_pairs(&pairs, errors)
    }
}

/// Each line of a header, less the white space around it.
pub fn header_lines<'a: 'b, 'b>(
    headers: &'a [(String, String)],
    name: &'b str,
) -> impl Iterator<Item = &'a str> + 'b {
    let named = headers
        .iter()
        .filter(move |(key, _)| key.eq_ignore_ascii_case(name));
    named.map(|(_, value)| trimmed(value))
}

pub fn cookies(headers: &[(String, String)], is_raw: bool) -> Vec<RawPair<'_>> {
    let mut pairs = Vec::new();
    for cookie in header_lines(headers, "cookie").flat_map(|line| line.split(';')) {
        let (name, text) = trimmed(cookie)
            .split_once('=')
            .unwrap_or((trimmed(cookie), ""));
        let name = match is_raw {
            true => Some(Cow::Borrowed(name)),
            false => percent_decoded(name.as_bytes(), Place::Cookie).ok(),
        };
        let name = name.filter(|_| !trimmed(cookie).is_empty());
        pairs.extend(name.map(|name| (name, text.as_bytes())));
    }
    pairs
}
