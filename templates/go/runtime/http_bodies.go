package runtime

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// HTTPFile is a body of bytes, or a file in a multipart body.
type HTTPFile struct {
	Data []byte
	// Filename is only for a part. A sender's default is the member's name, and a receiver
	// keeps the last step of a path. It is the other side's text, so check it before you use it.
	Filename string
	// ContentType must be one that is declared. A sender's default is the first of those.
	ContentType string
}

// An httpBody points at the places that hold a body in a program. With no places, there is no body.
type httpBody struct {
	payload int
	model   any            // a pointer to a model or an HTTPFile, or httpItems
	files   map[string]any // by name, each a **HTTPFile or a *[]HTTPFile
}

func (b httpBody) filesOf(name string) []HTTPFile {
	switch place := b.files[name].(type) {
	case *[]HTTPFile:
		return *place
	case **HTTPFile:
		if *place != nil {
			return []HTTPFile{**place}
		}
	}
	return nil
}

func (b httpBody) addFile(name string, file HTTPFile) {
	switch place := b.files[name].(type) {
	case *[]HTTPFile:
		*place = append(*place, file)
	case **HTTPFile:
		*place = &file
	}
}

// isGiven reports whether there is a body to send. One of nothing but files may be left out.
func (b httpBody) isGiven(isDue bool) bool {
	for name := range b.files {
		if isDue || len(b.filesOf(name)) > 0 {
			return true
		}
	}
	return b.model != nil
}

// latin1Text has one character for each byte, which is how a codec sees bytes.
func latin1Text(data []byte) string {
	text := make([]byte, 0, len(data))
	for _, c := range data {
		text = utf8.AppendRune(text, rune(c))
	}
	return string(text)
}

func judgeBytesBody(payload *httpPayload, data []byte, faults *httpFaults) bool {
	if payload.judge == nil {
		return true
	}
	var whole jsonBuilder
	whole.addString(latin1Text(data))
	return faults.passed("/body", payload.judge.decode(whole.document(), nil, false))
}

// judgeWithFiles shows the codec a form's members, and a string in place of each file.
func judgeWithFiles(payload *httpPayload, members jsonNode, body httpBody, faults *httpFaults) bool {
	var whole jsonBuilder
	whole.begin('{')
	for _, member := range members.children {
		if body.files[member.key] == nil {
			whole.addKey(member.key)
			whole.addSource(member.source)
		}
	}
	for _, f := range payload.media[0].fields {
		whole.addFiles(f, body.filesOf(f.name), f.isJudged)
	}
	whole.finish('}')
	return faults.passed("/body", payload.judge.decode(whole.document(), nil, false))
}

// addFiles adds a member with a string for each file, which is empty unless its bytes are shown.
func (b *jsonBuilder) addFiles(f *httpField, files []HTTPFile, showsBytes bool) {
	if len(files) == 0 {
		return
	}
	if b.addKey(f.name); f.style == "files" {
		b.begin('[')
	}
	for _, file := range files {
		if !showsBytes {
			file.Data = nil
		}
		b.addString(latin1Text(file.Data))
	}
	if f.style == "files" {
		b.finish(']')
	}
}

// writtenBody checks a body, and returns it with its Content-Type.
func writtenBody(payload *httpPayload, media *httpMedia, body httpBody, faults *httpFaults) (data []byte, contentType string) {
	switch payload.kind {
	case "bytes":
		return writtenBytes(payload, media, body.model.(*HTTPFile), faults)
	case "stream":
		index, ok := -1, false
		_ = body.model.(httpItems).eachItem(func(model any) bool { // A list cannot fail.
			index++
			data, ok = appendStreamItem(data, payload.entry, media, model, index, faults)
			return ok
		})
		return data, media.contentType
	}
	var err error
	if payload.judge == nil {
		data, err = payload.entry.checkedText(body.model)
	} else if data = []byte("{}"); body.model != nil {
		data, err = payload.entry.encode(body.model)
	}
	if !faults.passed("/body", err) || media.format == "json" {
		return data, media.contentType
	}
	switch value := parseJSONNode(string(data)); {
	case payload.judge != nil && !judgeWithFiles(payload, value, body, faults):
	case media.format == "text" && value.isScalar():
		data = []byte(value.scalarText())
		if _, hasCharset := headerParameter(media.contentType, "charset"); !hasCharset && !isASCIIText(data) {
			return data, media.contentType + "; charset=utf-8"
		}
	case media.format == "form" && value.isObject():
		data = []byte(joinedPairs(pairsOfForm(media.fields, media.rest, value, placeQuery, "/body", faults), "&", false))
	case media.format == "multipart" && value.isObject():
		return writtenParts(media, value, body, faults)
	default:
		faults.add("/body", "style", "cannot be written as "+essenceOf(media.contentType))
	}
	return data, media.contentType
}

func writtenBytes(payload *httpPayload, media *httpMedia, file *HTTPFile, faults *httpFaults) (data []byte, contentType string) {
	if judgeBytesBody(payload, file.Data, faults) && file.ContentType != "" {
		if _, found := matchMedia([]*httpPayload{payload}, file.ContentType); found == nil || !isSafeInHeader(file.ContentType) {
			faults.add("/body", "contentType", "must have a media type that is declared")
		}
	}
	return file.Data, cmp.Or(file.ContentType, media.contentType)
}

func writtenParts(media *httpMedia, members jsonNode, body httpBody, faults *httpFaults) (data []byte, contentType string) {
	var parts []bodyPart
	eachFieldOfForm(media.fields, media.rest, members, placePart, "/body", faults, func(f *httpField, pairs []httpPair) {
		for _, pair := range pairs {
			parts = append(parts, bodyPart{HTTPFile{Data: []byte(pair.text), ContentType: f.contentType}, pair.name, false})
		}
		if !f.isFile() {
			return
		}
		for _, file := range body.filesOf(f.name) {
			if !f.acceptsFileType(file.ContentType) || !isSafeInHeader(file.ContentType) {
				faults.add(pathOfField("/body", f.name), "contentType", "must have a media type that is declared")
				return
			}
			file.Filename = cmp.Or(file.Filename, f.name)
			file.ContentType = cmp.Or(file.ContentType, f.contentType, "application/octet-stream")
			parts = append(parts, bodyPart{file, f.name, true})
		}
	})
	data, boundary := joinedParts(parts)
	return data, media.contentType + "; boundary=" + boundary
}

// A receivedBody is a message's body, with the media type that it was found to have.
type receivedBody struct {
	data        []byte
	contentType string
	payload     int
	media       *httpMedia // nil if the body is absent
}

// identifiedBody reports false for a body whose media type, charset or encoding cannot be read.
func identifiedBody(payloads []*httpPayload, headers receivedHeaders, data []byte, isResponse bool) (body receivedBody, ok bool) {
	if len(payloads) == 0 {
		return receivedBody{}, true
	}
	body = receivedBody{data: data, contentType: headers.contentType()}
	if body.payload, body.media = matchMedia(payloads, body.contentType); body.media == nil && isResponse {
		body.payload, body.media = matchAnyJSON(payloads, body.contentType)
	}
	if len(data) == 0 && (body.media == nil || body.media.format == "json" || body.media.format == "multipart") {
		return receivedBody{}, true
	}
	isEncoded := func(line string) bool {
		line = trimHeaderSpace(line)
		return line != "" && !strings.EqualFold(line, "identity")
	}
	if body.media == nil || slices.ContainsFunc(headers["Content-Encoding"], isEncoded) {
		return receivedBody{}, false
	}
	if body.media.format == "text" && (!isASCIIText(data) || bytes.IndexByte(data, 0) >= 0) {
		if charset, found := headerParameter(body.contentType, "charset"); found && !strings.EqualFold(charset, "utf-8") && !strings.EqualFold(charset, "utf8") {
			return receivedBody{}, false
		}
	}
	return body, true
}

// readBody fills the places of a body. Its files share the memory of the message.
func (r *fieldReader) readBody(payload *httpPayload, from receivedBody, into httpBody, withDefaults bool) {
	before, media := len(r.faults.all), from.media
	r.out, r.group = r.out[:0], "/body"
	switch media.format {
	case "json":
		r.faults.passed("/body", payload.entry.decode(from.data, into.model, withDefaults))
		return
	case "bytes":
		judgeBytesBody(payload, from.data, &r.faults)
		*into.model.(*HTTPFile) = HTTPFile{Data: slices.Clip(from.data), ContentType: from.contentType}
		return
	case "text":
		if r.addScalar(cmp.Or(media.outline, httpTextOutline), string(from.data)); !utf8.Valid(from.data) {
			r.faults.add("/body", "syntax", "is not valid UTF-8")
		}
	case "form":
		r.place = placeQuery
		r.readForm(media.fields, media.rest, appendPairs(nil, string(from.data), placeQuery))
	case "multipart":
		r.readParts(from, into)
	default:
		parser := &streamParser{entry: payload.entry, media: media, withDefaults: withDefaults, buffer: from.data, hasEnded: true}
		r.faults.passed("", into.model.(httpItems).takeFrom(parser.next, func() {}))
		return
	}
	if len(r.faults.all) > before || r.faults.truncated {
		return
	}
	if payload.judge == nil || judgeWithFiles(payload, parseJSONNode(string(r.document())), into, &r.faults) {
		if payload.entry != nil {
			r.faults.passed("/body", payload.entry.decode(r.document(), into.model, withDefaults))
		}
	}
}

func (r *fieldReader) readParts(from receivedBody, into httpBody) {
	boundary, _ := headerParameter(from.contentType, "boundary")
	parts, ok := splitParts(from.data, boundary)
	if !ok {
		r.faults.add("/body", "syntax", "is not a multipart body with a name for each part")
		return
	}
	var pairs []receivedPair
	for _, part := range parts {
		if into.files[part.name] == nil && (!part.hasFilename || isClaimedBy(from.media.fields, part.name)) {
			pairs = append(pairs, receivedPair{part.name, part.name, string(part.Data), !utf8.ValidString(part.name)})
		}
	}
	for _, f := range from.media.fields {
		for _, part := range parts {
			if !f.isFile() || part.name != f.name {
				continue
			}
			if f.style == "file" && into.filesOf(f.name) != nil {
				r.httpFault = httpFault{}
				r.refuseRepeat()
			} else if !f.acceptsFileType(part.ContentType) {
				r.refuse("contentType", "must have a media type that is declared")
			}
			into.addFile(f.name, part.HTTPFile)
		}
		r.noteFault(pathOfField("/body", f.name))
	}
	r.place = placePart
	r.readForm(from.media.fields, from.media.rest, pairs)
}
