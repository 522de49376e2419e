//! Takes URLs apart, and follows a `Location`, with no change to their encoding.

/// An HTTP URL, less its fragment.
#[derive(Clone)]
struct Url {
    scheme: String,
    authority: String,
    path: String,
    query: String,
}

fn without_query(text: &str) -> (&str, &str) {
    let text = text.split('#').next().unwrap_or(text);
    text.split_once('?').unwrap_or((text, ""))
}

/// Encodes only what no URL may hold.
fn tidy(text: &str) -> String {
    wire::percent_encoded(text, "%:/?@!$&'()*+,;=[]|")
}

impl Url {
    /// A user's name in the authority is refused, since parsers disagree on where it ends.
    fn parse(text: &str) -> Option<Self> {
        let (front, query) = without_query(text);
        let (scheme, rest) = front.split_once("://")?;
        let (authority, path) = rest.split_at_checked(rest.find('/').unwrap_or(rest.len()))?;
        let is_of_host = |c: u8| c.is_ascii_alphanumeric() || b"-._~:[]%".contains(&c);
        let url = Self {
            scheme: scheme.to_ascii_lowercase(),
            authority: authority.to_owned(),
            path: tidy(path),
            query: tidy(query),
        };
        let has_host = !authority.is_empty() && authority.bytes().all(is_of_host);
        (has_host && matches!(url.scheme.as_str(), "http" | "https")).then_some(url)
    }

    fn origin(&self) -> (&str, String) {
        let port = if self.scheme == "http" { ":80" } else { ":443" };
        let host = self.authority.strip_suffix(port).unwrap_or(&self.authority);
        (&self.scheme, host.to_ascii_lowercase())
    }

    /// Where a reference leads from here, by RFC 3986.
    fn resolve(&self, reference: &str) -> Option<Self> {
        let (path, query) = without_query(reference);
        let mut url = self.clone();
        if path
            .split('/')
            .next()
            .is_some_and(|first| first.contains(':'))
        {
            url = Self::parse(reference)?;
        } else if path.starts_with("//") {
            url = Self::parse(&format!("{}:{reference}", self.scheme))?;
        } else if path.starts_with('/') {
            (url.path, url.query) = (tidy(path), tidy(query));
        } else if !path.is_empty() {
            let folder = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
            (url.path, url.query) = (format!("{folder}/{}", tidy(path)), tidy(query));
        } else if reference.starts_with('?') {
            url.query = tidy(query);
        }
        let mut kept = Vec::new();
        for segment in url.path.split('/').skip(1) {
            match segment {
                "." => {}
                ".." => drop(kept.pop()),
                _ => kept.push(segment),
            }
        }
        kept.extend((url.path.ends_with("/.") || url.path.ends_with("/..")).then_some(""));
        url.path = format!("/{}", kept.join("/"));
        Some(url)
    }

    fn text(&self) -> String {
        let path = if self.path.is_empty() {
            "/"
        } else {
            &self.path
        };
        let mut text = format!("{}://{}{path}", self.scheme, self.authority);
        wire::append(&mut text, "?", &self.query);
        text
    }
}
