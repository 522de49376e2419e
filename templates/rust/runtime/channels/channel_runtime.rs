//! Turns a broker's records into the messages of a channel, and back. It does no I/O.

use std::collections::{HashMap, HashSet};

use super::runtime::{Codec, ValidationError};

// @helper Header Read NO_HEADERS ChannelRecord pairs Reader
type Header = (String, Vec<u8>);
type Read<M> = fn(&mut Reader) -> Checked<M>;

/// The headers of a record that has none.
pub const NO_HEADERS: [(&str, &[u8]); 0] = [];

/// A message as a broker's client takes it.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct ChannelRecord {
    /// Each header's name and value.
    pub headers: Vec<(String, Vec<u8>)>,
    /// The payload, or `None` for a tombstone.
    pub value: Option<Vec<u8>>,
    /// The key, if there is one.
    pub key: Option<Vec<u8>>,
    /// Empty where the contract names none. It is not among the headers.
    pub content_type: &'static str,
}

pub fn pairs(given: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Vec<Header> {
    let own = given.into_iter();
    own.map(|(name, value)| (name.as_ref().into(), value.as_ref().into()))
        .collect()
}

/// Gives the parts of a record. The typed headers are asked for before the others.
#[derive(Clone)]
pub struct Reader<'a> {
    headers: Vec<&'a Header>,
    value: &'a [u8],
    key: Option<&'a [u8]>,
    pub tag: &'a str,
}

// @helper Reader
impl<'a> Reader<'a> {
    // @member
    fn new(headers: &'a [Header], value: Option<&'a [u8]>, key: Option<&'a [u8]>) -> Self {
        Self {
            headers: headers.iter().collect(),
            value: value.unwrap_or_default(),
            key,
            tag: "",
        }
    }

    // @member read_payload
    pub fn read_payload<T>(&self, codec: &Codec<T>, kinds: &str) -> Checked<T> {
        decode_part("/payload", codec, kinds, self.value)
    }

    // @member read_headers
    /// Each declared header has the kinds that its text may spell besides a string.
    pub fn read_headers<T>(
        &mut self,
        codec: &Codec<T>,
        declared: &[(&str, &str)],
        rest: &str,
    ) -> Checked<T> {
        let kinds_of = |name: &str| Some(declared.iter().find(|own| own.0 == name)?.1);
        let all = std::mem::take(&mut self.headers);
        let last: HashMap<_, _> = all.iter().enumerate().map(|(i, h)| (&h.0, i)).collect();
        let mut members = Vec::new();
        for (index, header @ (name, data)) in all.iter().copied().enumerate() {
            let kinds = kinds_of(name).or(std::str::from_utf8(data).ok().and(Some(rest)));
            match kinds {
                Some(kinds) if last.get(name) == Some(&index) => {
                    let json = to_json(&format!("/headers{}", step(name)), data, kinds)?;
                    members.push(format!("{}:{json}", quoted(name)));
                }
                _ => self.headers.push(header),
            }
        }
        let json = format!("{{{}}}", members.join(","));
        at("/headers", codec.decode(json.as_bytes()))
    }

    // @member read_key
    pub fn read_key<T>(&self, codec: &Codec<T>, kinds: &str) -> Checked<Option<T>> {
        let read = |data| decode_part("/key", codec, kinds, data);
        self.key.map(read).transpose()
    }

    // @member raw_payload
    pub fn raw_payload(&self) -> Vec<u8> {
        self.value.to_vec()
    }

    // @member raw_key
    pub fn raw_key(&self) -> Option<Vec<u8>> {
        self.key.map(<[u8]>::to_vec)
    }

    // @member other_headers
    pub fn other_headers(&self) -> Vec<Header> {
        self.headers.iter().copied().cloned().collect()
    }
}

// @helper Writer
/// Gathers the parts of a record.
#[derive(Default)]
pub struct Writer(pub ChannelRecord);

// @helper Writer
impl Writer {
    // @member put_payload
    pub fn put_payload<T>(&mut self, codec: &Codec<T>, kinds: &str, model: &T) -> Checked<()> {
        self.0.value = Some(encode_part("/payload", codec, kinds, model)?);
        Ok(())
    }

    // @member put_headers
    pub fn put_headers<T>(&mut self, codec: &Codec<T>, model: &T) -> Checked<()> {
        for (name, literal) in members(&at("/headers", codec.encode(model))?) {
            if literal != "null" {
                self.0.headers.push((name, to_text(literal)));
            }
        }
        Ok(())
    }

    // @member put_key
    pub fn put_key<T>(&mut self, codec: &Codec<T>, kinds: &str, key: Option<&T>) -> Checked<()> {
        let write = |model| encode_part("/key", codec, kinds, model);
        self.0.key = key.map(write).transpose()?;
        Ok(())
    }

    // @member put_raw_payload
    pub fn put_raw_payload(&mut self, payload: &[u8]) {
        self.0.value = Some(payload.to_vec());
    }

    // @member put_raw_key
    pub fn put_raw_key(&mut self, key: Option<&[u8]>) {
        self.0.key = key.map(<[u8]>::to_vec);
    }

    // @member put_others
    /// Puts them first, since the last header of a name is the one that counts.
    pub fn put_others(&mut self, others: &[Header]) {
        self.0.headers.splice(..0, others.iter().cloned());
    }
}

// @helper Table Variant
/// One message of a channel. It is bare if it declares no payload.
pub struct Variant<M> {
    pub name: &'static str,
    pub content_type: &'static str,
    pub payload_tags: &'static [&'static str],
    pub header_tags: &'static [&'static str],
    /// Members and headers that it declares, where tags may leave several messages.
    pub names: &'static [&'static str],
    pub is_bare: bool,
    pub read: Read<M>,
}

/// The messages of one channel, and how they are told apart. A tag is empty if there is none.
pub struct Table<M: 'static> {
    pub payload_tag: &'static str,
    pub header_tag: &'static str,
    pub variants: &'static [Variant<M>],
    pub tombstone: Option<Read<M>>,
    pub unknown: Option<Read<M>>,
}

/// The messages that a record's tags leave, each with its index.
struct Choice<M: 'static> {
    left: Vec<(usize, &'static Variant<M>)>,
    is_named: bool,
    /// The path and the value of a tag that names no message.
    unknown: Option<(String, String)>,
}

impl<M> Choice<M> {
    fn narrow(&mut self, path: String, tag: &str, tags: fn(&Variant<M>) -> &[&str]) {
        if self.left.iter().any(|each| tags(each.1).contains(&tag)) {
            self.left.retain(|each| tags(each.1).contains(&tag));
            (self.is_named, self.unknown) = (true, None);
        } else if !self.is_named {
            self.left.retain(|each| tags(each.1).is_empty());
            self.unknown.get_or_insert((path, tag.to_owned()));
        }
    }

    /// Puts the message that declares most of the record first.
    fn sort_by_likelihood(&mut self, reader: &Reader) {
        if self.left.len() < 2 {
            return;
        }
        let whole = String::from_utf8_lossy(reader.value);
        let mut present: HashSet<_> = members(&whole).into_iter().map(|m| m.0).collect();
        present.extend(reader.headers.iter().map(|header| header.0.clone()));
        self.left.sort_by_cached_key(|(_, variant)| {
            let found = variant.names.iter().filter(|name| present.contains(**name));
            std::cmp::Reverse(found.count())
        });
    }
}

/// A wrong payload is further off than wrong headers, and a wrong constant than a detail.
fn distance(refused: &ValidationError) -> (bool, usize, usize) {
    let errors = &refused.errors;
    let far = errors
        .iter()
        .filter(|e| e.keyword == "const" || (e.keyword == "type" && e.path == "/payload"));
    let is_of_payload = errors.iter().any(|e| e.path.starts_with("/payload"));
    (is_of_payload, far.count(), errors.len())
}

impl<M> Table<M> {
    pub fn decode(
        &self,
        headers: &[Header],
        value: Option<&[u8]>,
        key: Option<&[u8]>,
    ) -> Checked<M> {
        let mut reader = Reader::new(headers, value, key);
        let mut choice = self.choose(&reader)?;
        let is_bare = choice.is_named && choice.left.first().is_some_and(|each| each.1.is_bare);
        if let (None, Some(tombstone), false) = (value, self.tombstone, is_bare) {
            return tombstone(&mut reader);
        }
        choice.sort_by_likelihood(&reader);
        let mut misses = Vec::new();
        for (_, variant) in &choice.left {
            match (variant.read)(&mut reader.clone()) {
                Ok(message) => return Ok(message),
                Err(refused) => misses.push((variant.name, refused)),
            }
        }
        let none = "none of the channel's messages";
        let nearest = misses.into_iter().min_by_key(|miss| distance(&miss.1));
        match (&choice.unknown, self.unknown, nearest) {
            (Some((_, tag)), Some(unknown), _) => unknown(&mut Reader { tag, ..reader }),
            (Some((path, _)), None, _) => Err(refusal(path, "enum", &format!("names {none}"))),
            (None, _, None) => Err(refusal("", "oneOf", &format!("is {none}"))),
            (None, _, Some((_, refused))) if choice.left.len() == 1 => Err(refused),
            (None, _, Some((name, mut refused))) => {
                let head = refusal("", "oneOf", &format!("is {none}; the nearest is {name}"));
                refused.errors.splice(..0, head.errors);
                Err(refused)
            }
        }
    }

    /// The record, if it is valid and its tags leave the message at this index, or with none
    /// an unknown one.
    pub fn checked(&self, index: Option<usize>, mut own: ChannelRecord) -> Checked<ChannelRecord> {
        let reader = Reader::new(&own.headers, own.value.as_deref(), own.key.as_deref());
        if let Some(variant) = index.and_then(|index| self.variants.get(index)) {
            (variant.read)(&mut reader.clone())?;
            own.content_type = variant.content_type;
        }
        let choice = self.choose(&reader)?;
        match index {
            Some(index) if choice.left.iter().any(|each| each.0 == index) => Ok(own),
            None if choice.unknown.is_some() => Ok(own),
            _ => Err(refusal("", "oneOf", "would not be read as this message")),
        }
    }

    fn choose(&self, reader: &Reader) -> Checked<Choice<M>> {
        let mut choice = Choice {
            left: self.variants.iter().enumerate().collect(),
            is_named: false,
            unknown: None,
        };
        if let Some(tag) = self.tag_in(reader.value) {
            let path = format!("/payload{}", step(self.payload_tag));
            choice.narrow(path, &tag, |each| each.payload_tags);
        }
        if choice.unknown.is_some() {
            self.refuse_malformed(reader)?;
        }
        let mut headers = reader.headers.iter();
        let header = headers.rfind(|h| !self.header_tag.is_empty() && h.0 == self.header_tag);
        if let Some(Ok(tag)) = header.map(|h| std::str::from_utf8(&h.1)) {
            let path = format!("/headers{}", step(self.header_tag));
            choice.narrow(path, tag, |each| each.header_tags);
        }
        if !reader.value.is_empty() && !choice.is_named && self.variants.len() > 1 {
            choice.left.retain(|each| !each.1.is_bare);
        }
        Ok(choice)
    }

    fn tag_in(&self, payload: &[u8]) -> Option<String> {
        if self.payload_tag.is_empty() {
            return None;
        }
        let whole = String::from_utf8_lossy(payload);
        unquoted(members(&whole).iter().rfind(|m| m.0 == self.payload_tag)?.1)
    }

    /// What is not JSON is no unknown message. Any codec can tell.
    fn refuse_malformed(&self, reader: &Reader) -> Checked<()> {
        let is_malformed = |refused: &ValidationError| {
            let first = refused.errors.first();
            first.is_some_and(|e| e.path == "/payload" && matches!(e.keyword, "syntax" | "limit"))
        };
        let tagged = self.variants.iter().find(|v| !v.payload_tags.is_empty());
        match tagged.map(|variant| (variant.read)(&mut reader.clone())) {
            Some(Err(refused)) if is_malformed(&refused) => Err(refused),
            _ => Ok(()),
        }
    }
}
