//! Writes the items of a stream, and reads them as their bytes arrive.

fn write_event(item: Json, media: &Media) -> Option<String> {
    let (mut event, mut data) = (String::new(), item);
    if media.format == Format::Events {
        let members = item.is_object().then(|| item.members())?;
        let is_field = |key: &str| matches!(key, "event" | "id" | "retry" | "data");
        data = member(&members, "data").filter(|_| members.iter().all(|x| is_field(&x.0)))?;
        for name in ["event", "id", "retry"] {
            let Some(value) = member(&members, name).filter(|value| !value.is_null()) else {
                continue;
            };
            let text = value.scalar()?;
            let is_sound = match name {
                "retry" => is_digits(value.0),
                _ => value.is_string() && !text.contains(['\r', '\n', '\0']),
            };
            event.extend(is_sound.then_some([name, ": ", &text, "\n"])?);
        }
    }
    let text = match media.outline {
        Some(_) => data.scalar().filter(|text| !text.contains('\r'))?,
        None => Cow::Borrowed(data.0),
    };
    event.extend(text.split('\n').flat_map(|line| ["data: ", line, "\n"]));
    Some(event + "\n")
}

/// The bytes of one item, which is checked.
pub fn write_item(choice: Choice, index: usize, model: &dyn Any) -> Result<Vec<u8>, Violations> {
    let at = format!("/body/{index}");
    let entry = choice.payload.entry.ok_or_else(|| WRONG_MODEL.at(&at))?;
    let text = checked(entry, model, &at)?;
    let written = match choice.media.format {
        Format::JsonLines => text + "\n",
        Format::JsonSeq => format!("\x1e{text}\n"),
        _ => write_event(Json(&text), choice.media)
            .ok_or_else(|| Fault("style", "cannot be written as an event").at(&at))?,
    };
    Ok(written.into_bytes())
}

/// The fields of the server-sent event that is being read.
#[derive(Default)]
struct Event {
    name: Option<String>,
    id: Option<String>,
    retry: Option<String>,
    data: Option<String>,
}

impl Event {
    fn add(&mut self, line: &str) {
        let (name, text) = line.split_once(':').unwrap_or((line, ""));
        let text = text.strip_prefix(' ').unwrap_or(text);
        match (name, &mut self.data) {
            ("data", Some(data)) => data.extend(["\n", text]),
            ("data", data) => *data = Some(text.to_owned()),
            ("event", _) => self.name = Some(quoted(text)),
            ("id", _) if !text.contains('\0') => self.id = Some(quoted(text)),
            ("retry", _) if is_digits(text) => {
                self.retry = Some(format!("{:0>1}", text.trim_start_matches('0')));
            }
            _ => {}
        }
    }

    fn into_item(self, data: &str, media: &Media) -> Result<String, Fault> {
        let data = match media.outline {
            Some(outline) => typed(data, outline)?,
            None if media.format == Format::Events => embedded(data)?.to_owned(),
            None => data.to_owned(),
        };
        if media.format == Format::EventData {
            return Ok(data);
        }
        let mut item = Object::default();
        let fields = [self.name, self.id, self.retry, Some(data)];
        for (key, value) in ["event", "id", "retry", "data"].into_iter().zip(fields) {
            if let Some(value) = value {
                item.add(key, &value);
            }
        }
        Ok(item.close())
    }
}

/// Takes bytes as they come, and gives one item at a time.
pub struct ItemReader {
    choice: Choice,
    defaults: bool,
    max_bytes: usize,
    buffer: Vec<u8>,
    /// Where the unread bytes start, and how far they are known to have no separator.
    start: usize,
    searched: usize,
    /// Whether the last line ended in a CR, to which a line feed may yet belong.
    after_return: bool,
    /// Whether this record of a sequence was tried before its end, and whether it gave its item.
    early: Option<bool>,
    has_started: bool,
    has_all: bool,
    is_done: bool,
    event: Event,
    count: usize,
}

pub const TOO_LARGE: Fault = Fault("limit", "is larger than the limit");

impl ItemReader {
    /// `max_bytes` bounds one item.
    pub fn new(choice: Choice, defaults: bool, max_bytes: usize) -> Self {
        Self {
            choice,
            defaults,
            max_bytes,
            buffer: Vec::new(),
            start: 0,
            searched: 0,
            after_return: false,
            early: None,
            has_started: false,
            has_all: false,
            is_done: false,
            event: Event::default(),
            count: 0,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..self.start);
        (self.searched, self.start) = (self.searched - self.start, 0);
        self.buffer.extend_from_slice(bytes);
    }

    /// Says that no more bytes will come.
    pub fn finish(&mut self) {
        self.has_all = true;
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// The next item, or `None` if it needs more bytes or is done. A bad item is the last.
    pub fn pull(&mut self) -> Option<Result<Model, Violations>> {
        let text = self.next_text().transpose()?;
        let at = format!("/body/{}", self.count);
        let item = match (text, self.choice.payload.entry) {
            (Ok(text), Some(entry)) => decoded(entry, &text, self.defaults, &at),
            (Err(fault), _) => Err(fault.at(&at)),
            (_, None) => Err(WRONG_MODEL.at(&at)),
        };
        self.count += 1;
        self.is_done |= item.is_err();
        Some(item)
    }

    fn next_text(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let media = self.choice.media;
        while !self.is_done {
            let Some(record) = self.next_record()? else {
                return Ok(self.early_record());
            };
            if matches!(media.format, Format::JsonLines | Format::JsonSeq) {
                let is_spent = self.early.take() == Some(true);
                match record.iter().all(|c| b" \t\r\n".contains(c)) {
                    true => continue,
                    false if is_spent => {
                        return Err(Fault("syntax", "does not follow a separator"))
                    }
                    false => return Ok(Some(record)),
                }
            }
            if !record.is_empty() {
                self.event.add(utf8(&record)?);
                continue;
            }
            let mut event = std::mem::take(&mut self.event);
            match event.data.take() {
                Some(data) if data == "[DONE]" && media.outline.is_none() => self.is_done = true,
                Some(data) => return Ok(Some(event.into_item(&data, media)?.into_bytes())),
                None => {}
            }
        }
        Ok(None)
    }

    /// The bytes before the next separator, or before the end of a stream that is not of events.
    fn next_record(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let (separators, is_events): (&[u8], _) = match self.choice.media.format {
            Format::JsonLines => (b"\n", false),
            Format::JsonSeq => (b"\x1e", false),
            _ => (b"\r\n", true),
        };
        if let (true, Some(&next)) = (self.after_return, self.buffer.get(self.start)) {
            self.start += usize::from(next == b'\n');
            (self.searched, self.after_return) = (self.start, false);
        }
        let unseen = self.buffer.get(self.searched..).unwrap_or_default();
        let found = unseen.iter().position(|c| separators.contains(c));
        let end = self.searched + found.unwrap_or(unseen.len());
        if end - self.start + self.event.data.as_ref().map_or(0, String::len) > self.max_bytes {
            return Err(TOO_LARGE);
        }
        self.searched = end;
        self.is_done = found.is_none() && self.has_all;
        if found.is_none() && (is_events || !self.has_all) {
            return Ok(None);
        }
        let mut record = self.buffer.get(self.start..end).unwrap_or_default();
        if !std::mem::replace(&mut self.has_started, true) {
            record = record.strip_prefix("\u{feff}".as_bytes()).unwrap_or(record);
        }
        self.after_return = self.buffer.get(end) == Some(&b'\r');
        self.start = self.buffer.len().min(end + 1);
        self.searched = self.start;
        Ok(Some(record.to_vec()))
    }

    /// A sequence's separator comes before an item, so a whole line does not wait for the next.
    fn early_record(&mut self) -> Option<Vec<u8>> {
        let record = self.buffer.get(self.start..)?;
        let is_sequence = self.choice.media.format == Format::JsonSeq;
        if !is_sequence || self.early.is_some() || !record.ends_with(b"\n") {
            return None;
        }
        let is_whole = utf8(record).and_then(embedded).is_ok();
        self.early = Some(is_whole);
        let record = is_whole.then(|| record.to_vec())?;
        self.start = self.searched;
        Some(record)
    }
}
