//! Writes and reads a body in each format.

/// What a program gives to be sent.
#[derive(Default)]
pub struct Outgoing<'a> {
    /// The model, or each item of a stream.
    pub models: Vec<&'a dyn Any>,
    /// Each file under its member's name, or the bytes that are the whole body.
    pub files: Vec<(&'static str, &'a Upload)>,
}

/// What a program gets of a body. Its parts are as in `Outgoing`.
#[derive(Default)]
pub struct Content {
    /// The index of its payload, if there is a body.
    pub payload: Option<usize>,
    pub models: Vec<Model>,
    pub files: Vec<(&'static str, Upload)>,
}

/// A body's media type and its bytes.
pub type Written = (String, Vec<u8>);

impl Media {
    fn group(&self) -> Group {
        let is_form = self.format == Format::Form;
        let place = if is_form { Place::Query } else { Place::Part };
        Group {
            rest: self.rest,
            ..Group::new("/body", place, self.fields)
        }
    }
}

/// The whole of a form as its schema sees it, with a string in the place of each file.
fn with_files(mut members: Object, media: &Media, files: &[(&str, &Upload)]) -> String {
    for field in media.fields.iter().filter(|field| field.is_file()) {
        let own = files.iter().filter(|(name, _)| *name == field.name);
        let seen = own.map(|(_, file)| {
            if field.is_judged {
                &file.bytes[..]
            } else {
                &[]
            }
        });
        let texts: Vec<_> = seen.map(quoted_bytes).collect();
        match texts.first() {
            Some(text) if field.style == Style::File => members.add(field.name, text),
            Some(_) => members.add(field.name, &array(&texts)),
            None => {}
        }
    }
    members.close()
}

/// The JSON of a body's model, once the whole body has passed its checks.
fn judged_text(choice: Choice, body: &Outgoing) -> Result<String, Violations> {
    let Choice { payload, media, .. } = choice;
    let text = match (payload.entry, body.models.first(), payload.judge) {
        (Some(entry), Some(model), None) => return checked(entry, *model, "/body"),
        (Some(entry), Some(model), Some(_)) => encoded(entry, *model, "/body")?,
        (Some(_), None, _) => return Err(WRONG_MODEL.at("/body")),
        (None, ..) => "{}".to_owned(),
    };
    let (mut members, is_file) = (Object::default(), |key: &str| {
        media.fields.iter().any(|x| x.is_file() && x.name == key)
    });
    for (key, value) in Json(&text).members().iter().filter(|x| !is_file(&x.0)) {
        members.add(key, value.0);
    }
    if let Some(judge) = payload.judge {
        let whole = with_files(members.clone(), media, &body.files);
        decoded(judge, whole.as_bytes(), false, "/body")?;
    }
    Ok(members.close())
}

fn write_multipart(media: &Media, form: Json, body: &Outgoing) -> Result<Written, Violations> {
    let (mut parts, mut errors) = (Vec::new(), Violations::new());
    for (field, pairs) in media.group().write(Some(form), &mut errors) {
        let declared = Some(field.content_type).filter(|text| !text.is_empty());
        parts.extend(pairs.into_iter().map(|(name, text)| Part {
            name,
            filename: None,
            content_type: declared.map(str::to_owned),
            bytes: Cow::Owned(text.into_bytes()),
        }));
        for (name, file) in body
            .files
            .iter()
            .filter(|x| field.is_file() && x.0 == field.name)
        {
            let given = file.content_type.as_deref();
            if given.is_some_and(|text| !is_header_text(text) || !field.accepts_file(text)) {
                errors.extend(WRONG_MEDIA.of("/body", name));
                break;
            }
            let content_type = given.or(declared).unwrap_or("application/octet-stream");
            parts.push(Part {
                name: (*name).to_owned(),
                filename: Some(file.filename.as_deref().unwrap_or(name).to_owned()),
                content_type: Some(content_type.to_owned()),
                bytes: Cow::Borrowed(&file.bytes),
            });
        }
    }
    let (bytes, boundary) = write_parts(&unless(errors, parts)?);
    Ok((
        format!("{}; boundary={boundary}", media.content_type),
        bytes,
    ))
}

fn judge_bytes(payload: &Payload, bytes: &[u8]) -> Result<(), Violations> {
    if let Some(judge) = payload.judge {
        decoded(judge, quoted_bytes(bytes).as_bytes(), false, "/body")?;
    }
    Ok(())
}

fn write_bytes(choice: Choice, body: &Outgoing) -> Result<Written, Violations> {
    let (_, file) = body.files.first().ok_or_else(|| WRONG_MODEL.at("/body"))?;
    judge_bytes(choice.payload, &file.bytes)?;
    let is_declared = |text: &str| {
        let given = Parameterised::parse(text);
        is_header_text(text) && choice.payload.media.iter().any(|x| x.covers(&given))
    };
    match file.content_type.as_deref() {
        Some(text) if !is_declared(text) => Err(WRONG_MEDIA.at("/body")),
        given => Ok((
            given.unwrap_or(choice.media.content_type).to_owned(),
            file.bytes.clone(),
        )),
    }
}

pub fn write_body(choice: Choice, body: &Outgoing) -> Result<Written, Violations> {
    let media = choice.media;
    let mut content_type = media.content_type.to_owned();
    match choice.payload.kind {
        PayloadKind::Bytes => return write_bytes(choice, body),
        PayloadKind::Stream => {
            let mut bytes = Vec::new();
            for (index, model) in body.models.iter().enumerate() {
                bytes.extend(write_item(choice, index, *model)?);
            }
            return Ok((content_type, bytes));
        }
        PayloadKind::Value => {}
    }
    let json = judged_text(choice, body)?;
    let text = match (media.format, Json(&json)) {
        (Format::Json, _) => json,
        (Format::Text, value) => {
            let text = value.scalar().ok_or_else(|| UNWRITABLE.at("/body"))?;
            if !text.is_ascii() && Parameterised::parse(&content_type).get("charset").is_none() {
                content_type.push_str("; charset=utf-8");
            }
            text.into_owned()
        }
        (_, value) if !value.is_object() => return Err(UNWRITABLE.at("/body")),
        (Format::Multipart, form) => return write_multipart(media, form, body),
        (_, form) => {
            let mut errors = Violations::new();
            let pairs = media.group().write_pairs(Some(form), &mut errors);
            unless(errors, joined(&pairs, "&"))?
        }
    };
    Ok((content_type, text.into_bytes()))
}

fn content_type(headers: &[(String, String)]) -> Option<&str> {
    header_lines(headers, "content-type").next()
}

fn is_compressed(headers: &[(String, String)]) -> bool {
    let is_plain = |word: &str| word.is_empty() || word.eq_ignore_ascii_case("identity");
    let mut codings = header_lines(headers, "content-encoding").flat_map(|line| line.split(','));
    !codings.all(|word| is_plain(trimmed(word)))
}

impl Outcome {
    /// How a response is to be read, if it is a stream.
    pub fn stream(&self, headers: &[(String, String)]) -> Option<Choice> {
        let choice = Choice::matching(self.payloads, content_type(headers)?, true)?;
        (choice.payload.kind == PayloadKind::Stream && !is_compressed(headers)).then_some(choice)
    }
}

/// How a body is to be read, or `None` if it is absent. The fault is that of a 415.
fn choose(
    payloads: &'static [Payload],
    headers: &[(String, String)],
    bytes: &[u8],
    is_response: bool,
) -> Result<Option<Choice>, Fault> {
    let choice = content_type(headers).and_then(|x| Choice::matching(payloads, x, is_response));
    let may_be_empty = |x: Choice| !matches!(x.media.format, Format::Json | Format::Multipart);
    if payloads.is_empty() || bytes.is_empty() && !choice.is_some_and(may_be_empty) {
        return Ok(None);
    }
    let choice = choice
        .filter(|_| !is_compressed(headers))
        .ok_or(WRONG_MEDIA)?;
    if choice.media.format == Format::Text && !bytes.iter().all(|c| matches!(c, 1..=127)) {
        let given = Parameterised::parse(content_type(headers).unwrap_or(""));
        let charset = given.get("charset").unwrap_or("utf-8").to_ascii_lowercase();
        if !matches!(charset.as_str(), "utf-8" | "utf8") {
            return Err(WRONG_MEDIA);
        }
    }
    Ok(Some(choice))
}

/// The members of a multipart body that are not files. The files go into `content`.
fn read_multipart(
    media: &Media,
    content_type: &str,
    bytes: &[u8],
    content: &mut Content,
) -> Result<Object, Violations> {
    let given = Parameterised::parse(content_type);
    let parts = given.get("boundary").and_then(|x| read_parts(bytes, x));
    let parts = parts.ok_or_else(|| Fault("syntax", "is not multipart").at("/body"))?;
    let (group, mut errors) = (media.group(), Violations::new());
    for field in media.fields.iter().filter(|field| field.is_file()) {
        let own: Vec<_> = parts
            .iter()
            .filter(|part| part.name == field.name)
            .collect();
        let mut types = own.iter().filter_map(|part| part.content_type.as_deref());
        if own.len() > 1 && field.style == Style::File {
            errors.extend(TWICE.of("/body", field.name));
        } else if !types.all(|text| field.accepts_file(text)) {
            errors.extend(WRONG_MEDIA.of("/body", field.name));
        }
        content.files.extend(own.into_iter().map(|part| {
            let file = Upload {
                bytes: part.bytes.to_vec(),
                filename: part.filename.clone(),
                content_type: part.content_type.clone(),
            };
            (field.name, file)
        }));
    }
    let kept = parts
        .iter()
        .filter(|x| x.filename.is_none() || !group.leaves(&x.name));
    let pairs: Vec<RawPair> = kept.map(|x| (Cow::from(&x.name), &*x.bytes)).collect();
    let members = group.read_pairs(&pairs, &mut errors);
    unless(errors, members)
}

pub fn read_body(
    choice: Choice,
    headers: &[(String, String)],
    bytes: &[u8],
    defaults: bool,
) -> Result<Content, Violations> {
    let Choice { payload, media, .. } = choice;
    let mut content = Content {
        payload: Some(choice.index),
        ..Content::default()
    };
    let given = content_type(headers).unwrap_or("");
    let json = match media.format {
        Format::Json => Cow::Borrowed(bytes),
        Format::Bytes => {
            judge_bytes(payload, bytes)?;
            content.files.push(("", Upload::new(bytes).of_type(given)));
            return Ok(content);
        }
        Format::Text => {
            let json = utf8(bytes).and_then(|x| typed(x, media.outline.unwrap_or(&Outline::TEXT)));
            json.map_err(|fault| fault.at("/body"))?.into_bytes().into()
        }
        Format::Form => {
            let mut errors = Violations::new();
            let members = media.group().read_query(bytes, &mut errors);
            unless(errors, members)?.close().into_bytes().into()
        }
        Format::Multipart => {
            let members = read_multipart(media, given, bytes, &mut content)?;
            if let Some(judge) = payload.judge {
                let files: Vec<_> = content.files.iter().map(|(name, x)| (*name, x)).collect();
                let whole = with_files(members.clone(), media, &files);
                decoded(judge, whole.as_bytes(), false, "/body")?;
            }
            members.close().into_bytes().into()
        }
        Format::JsonLines | Format::JsonSeq | Format::Events | Format::EventData => {
            let mut reader = ItemReader::new(choice, defaults, usize::MAX);
            reader.push(bytes);
            reader.finish();
            while let Some(item) = reader.pull() {
                content.models.push(item?);
            }
            return Ok(content);
        }
    };
    if let Some(entry) = payload.entry {
        content
            .models
            .push(decoded(entry, &json, defaults, "/body")?);
    }
    Ok(content)
}
