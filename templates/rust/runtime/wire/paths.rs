//! Matches paths to templates, and requests to routes.

/// Each variable's name and its text, which is still encoded.
type Variables<'a> = Vec<(&'static str, &'a str)>;

impl Segment {
    /// The text of each variable, where an earlier one takes all that it can.
    fn capture<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let plain = |text: &'a str| percent_decoded(text.as_bytes(), Place::Path).ok();
        let (first, between, last) = match self.texts {
            [first, between @ .., last] => (first, between, last),
            [fixed] => {
                let is_same =
                    *fixed == text || plain(text).is_some_and(|x| Some(x) == plain(fixed));
                return is_same.then(Vec::new);
            }
            [] => return None,
        };
        if matches!(plain(text).as_deref(), Some("." | "..")) {
            return None;
        }
        let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
        let mut captured = Vec::new();
        for fixed in between.iter().rev() {
            let (final_character, _) = rest.char_indices().next_back()?;
            let at = rest.get(..final_character)?.rfind(fixed)?;
            captured.push(rest.get(at + fixed.len()..)?);
            rest = rest.get(..at)?;
        }
        captured.push(rest);
        captured.reverse();
        (!rest.is_empty()).then_some(captured)
    }
}

fn capture<'a>(template: Template, segments: &[&'a str]) -> Option<Variables<'a>> {
    if template.len() != segments.len() {
        return None;
    }
    let mut variables = Vec::new();
    for (segment, text) in template.iter().zip(segments) {
        variables.extend(
            segment
                .variables
                .iter()
                .copied()
                .zip(segment.capture(text)?),
        );
    }
    Some(variables)
}

fn path_text(field: &Field, pairs: Pairs) -> String {
    let texts = pairs.into_iter().map(|(name, text)| match field.style {
        Style::Matrix if text.is_empty() => name,
        Style::Matrix => format!("{name}={text}"),
        _ => text,
    });
    texts.collect::<Vec<_>>().join(";")
}

/// The path for a call's `path` group. It must lead back to this route, with the same values.
fn write_path(route: &Route, values: Option<Json>, errors: &mut Violations) -> String {
    let written = Group::new("/path", Place::Path, route.path).write(values, errors);
    let texts = written
        .into_iter()
        .map(|(field, pairs)| (field.name, path_text(field, pairs)));
    let texts: BTreeMap<_, _> = texts.collect();
    let (mut segments, mut misread) = (Vec::new(), BTreeSet::new());
    for segment in route.template {
        let own = segment.variables.iter().filter_map(|name| texts.get(name));
        let own: Vec<_> = own.map(String::as_str).collect();
        let pieces = segment.texts.iter().zip(own.iter().chain(&[""]));
        let text: String = pieces.flat_map(|(fixed, value)| [*fixed, *value]).collect();
        if own.len() == segment.variables.len() && segment.capture(&text) != Some(own) {
            misread.extend(segment.variables);
        }
        segments.push(text);
    }
    let segments: Vec<_> = segments.iter().map(String::as_str).collect();
    let is_shadowed = || {
        route
            .shadows
            .iter()
            .any(|x| capture(x, &segments).is_some())
    };
    if errors.is_empty() && misread.is_empty() && is_shadowed() {
        misread.extend(route.template.iter().flat_map(|segment| segment.variables));
    }
    for name in misread {
        errors.extend(Fault("style", "would change the route").of("/path", name));
    }
    format!("/{}", segments.join("/"))
}

/// A request that has found its route.
pub struct Routed<'a> {
    /// The route's place among those that were tried.
    pub index: usize,
    pub route: &'static Route,
    pub query: &'a str,
    pub headers: &'a [(String, String)],
    variables: Variables<'a>,
}

impl Mark {
    fn is_in(&self, query: &str, headers: &[(String, String)]) -> bool {
        if !self.in_query {
            let mut lines = header_lines(headers, self.name);
            return lines.any(|line| self.text.is_none_or(|wanted| wanted == line));
        }
        let (pairs, _) = split_pairs(query.as_bytes(), Place::Query);
        pairs.iter().any(|(name, text)| {
            let is_same = |wanted| percent_decoded(text, Place::Query).is_ok_and(|x| x == wanted);
            name == self.name && self.text.is_none_or(is_same)
        })
    }
}

/// The first route that takes a request, or else the methods for a 405. With none, it is a 404.
pub fn find_route<'a>(
    routes: &[&'static Route],
    method: &str,
    target: &'a str,
    headers: &'a [(String, String)],
) -> Result<Routed<'a>, BTreeSet<&'static str>> {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let segments = path.strip_prefix('/').ok_or_else(BTreeSet::new)?;
    let segments: Vec<_> = segments.split('/').collect();
    let mut allowed = BTreeSet::new();
    for (index, &route) in routes.iter().enumerate() {
        let Some(variables) = capture(route.template, &segments) else {
            continue;
        };
        if route.method == method && route.marks.iter().all(|x| x.is_in(query, headers)) {
            return Ok(Routed {
                index,
                route,
                query,
                headers,
                variables,
            });
        }
        allowed.insert(route.method);
    }
    if allowed.contains(method) {
        allowed.clear();
    }
    Err(allowed)
}
