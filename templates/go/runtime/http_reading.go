package runtime

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// A fieldReader turns the text of fields into JSON, for a codec to judge.
type fieldReader struct {
	jsonBuilder
	httpFault
	faults httpFaults
	place  httpPlace
	group  string // the path of the object that is being read
	field  *httpField
	name   string
	texts  []string
}

// readMember adds one member to the open object, unless read finds that it is absent.
func (r *fieldReader) readMember(f *httpField, name string, read func() bool) {
	mark := len(r.out)
	r.field, r.name = f, name
	r.addKey(name)
	if f.isUnread || !read() {
		r.out = r.out[:mark]
	}
	if r.keyword != "" {
		r.noteFault(pathOfField(r.group, name))
	}
}

func (r *fieldReader) noteFault(path string) {
	if r.keyword != "" {
		r.faults.add(path, r.keyword, r.message)
		r.httpFault = httpFault{}
	}
}

func (r *fieldReader) refuseRepeat() {
	r.refuse("type", "must be given only once")
}

func (r *fieldReader) decoded(text string) string {
	if r.place == placeHeader {
		text = trimHeaderSpace(text)
	}
	var ok bool
	if r.field.isRaw {
		ok = utf8.ValidString(text)
	} else {
		text, ok = percentDecoded(text, r.place)
	}
	if !ok {
		r.refuse("syntax", "is not UTF-8, or has a broken percent-encoding")
	}
	return text
}

// readJSON splices text only once it is known to be one JSON value.
func (r *fieldReader) readJSON(text string) {
	var refused *ValidationError
	if errors.As(httpSyntaxEntry.decode([]byte(text), nil, false), &refused) {
		r.refuse(refused.Errors[0].Keyword, refused.Errors[0].Message)
	}
	r.addSource(trimJSONSpace(text))
}

// readOneText reads a field whose whole value is in one text.
func (r *fieldReader) readOneText(text string) {
	if r.field.style == "json" {
		r.readJSON(r.decoded(text))
	} else {
		r.readDelimited(r.field.shape(), text, r.field.joiners())
	}
}

// readDelimited reads a scalar, or the items or members that the first delimiter joins.
func (r *fieldReader) readDelimited(outline *httpOutline, text, delimiters string) {
	if delimiters == "" || outline.items == nil && outline.rest == nil {
		r.addScalar(outline, r.decoded(text))
		return
	}
	parts := strings.Split(withBareDelimiter(text, delimiters[:1], r.field, r.place), delimiters[:1])
	switch {
	case len(parts) == 1 && outline.isScalar():
		r.addScalar(outline, r.decoded(text))
	case outline.items != nil && text == "" && !outline.item(0).string:
		r.addSource("[]")
	case outline.items != nil:
		r.readItems(outline, parts, delimiters[1:])
	case text == "":
		r.addSource("{}")
	default:
		r.readMembers(outline, r.pairedParts(parts))
	}
}

func (r *fieldReader) readItems(outline *httpOutline, texts []string, innerDelimiters string) {
	r.begin('[')
	for i, text := range texts {
		if item := outline.item(i); item.items != nil {
			r.readDelimited(item, text, innerDelimiters)
		} else {
			r.addScalar(item, r.decoded(text))
		}
	}
	r.finish(']')
}

// pairedParts gives each key its text, from k=v if the field is exploded and else from k,v.
func (r *fieldReader) pairedParts(parts []string) (members []httpPair) {
	for i := 0; i < len(parts); i++ {
		key, text, found := parts[i], "", false
		if r.field.explode {
			key, text, found = strings.Cut(key, "=")
		} else if i++; i < len(parts) {
			text, found = parts[i], true
		}
		if !found {
			r.refuse("style", "has a key with no value")
			return nil
		}
		members = append(members, httpPair{key, text})
	}
	for i := range members {
		members[i].name = r.decoded(members[i].name)
	}
	return members
}

func (r *fieldReader) readMembers(outline *httpOutline, members []httpPair) {
	seen := map[string]bool{}
	r.begin('{')
	for _, member := range members {
		if seen[member.name] {
			r.refuse("type", "must have each key only once")
		}
		seen[member.name] = true
		inner, _ := outline.member(member.name)
		r.addKey(member.name)
		r.addScalar(inner, r.decoded(member.text))
	}
	r.finish('}')
}

// readPairs reads the field from the pairs of a query, form, matrix or cookies, if it is there.
func (r *fieldReader) readPairs(pairs []receivedPair) bool {
	f, outline := r.field, r.field.shape()
	if f.style == "deep" {
		return r.readDeepPairs(pairs)
	}
	texts := r.texts[:0]
	for i := range pairs {
		if name, ok := pairs[i].nameFor(f); ok && name == r.name && (pairs[i].text != "" || !f.allowEmpty) {
			texts = append(texts, pairs[i].text)
		}
	}
	r.texts = texts
	isExploded := f.explode && f.style != "json"
	switch {
	case f.hasLooseMembers() && (len(texts) == 0 || !outline.isScalar() && outline.items == nil):
		return r.readLooseMembers(pairs)
	case len(texts) == 0:
		return false
	case f.style == "json-items":
		r.begin('[')
		for _, text := range texts {
			r.readJSON(r.decoded(text))
		}
		r.finish(']')
	case isExploded && outline.items != nil && (len(texts) > 1 || !outline.isScalar()):
		r.readItems(outline, texts, f.joiners()[1:])
	case len(texts) > 1:
		r.refuseRepeat()
	case isExploded:
		r.addScalar(outline, r.decoded(texts[0]))
	default:
		r.readOneText(texts[0])
	}
	return true
}

func (r *fieldReader) readLooseMembers(pairs []receivedPair) bool {
	var members []httpPair
	for i := range pairs {
		if name, ok := pairs[i].nameFor(r.field); ok && r.field.takesMember(name) {
			members = append(members, httpPair{name, pairs[i].text})
		}
	}
	r.readMembers(r.field.shape(), members)
	return members != nil
}

// readVariable reads the field from its part of a path.
func (r *fieldReader) readVariable(text string) bool {
	f, outline := r.field, r.field.shape()
	if f.style != "matrix" {
		r.readOneText(text)
		return true
	}
	pairs := appendPairs(nil, text, placePath)
	isOwn := func(pair receivedPair) bool { return !pair.isBroken && pair.name == f.name }
	hasOwn := slices.ContainsFunc(pairs, isOwn) && (outline.isScalar() || outline.items != nil)
	for _, pair := range pairs {
		if pair.isBroken {
			r.refuse("syntax", "is not UTF-8, or has a broken percent-encoding")
		} else if isLoose := f.hasLooseMembers() && !hasOwn; isLoose && !f.takesMember(pair.name) || !isLoose && !isOwn(pair) {
			r.refuse("style", "has a pair of another name")
		}
	}
	if !r.readPairs(pairs) {
		r.refuse("style", "has no pair")
	}
	return true
}

// readLines reads the field from the lines of its header.
func (r *fieldReader) readLines(lines []string) bool {
	f, outline := r.field, r.field.shape()
	switch {
	case len(lines) == 0:
		return false
	case f.style == "lines" && outline.items != nil && (len(lines) > 1 || !outline.isScalar()):
		r.readItems(outline, lines, "")
	case f.style == "lines":
		r.addScalar(outline, r.decoded(lines[0]))
	case len(lines) > 1 && (f.style == "json" || outline.items == nil && outline.rest == nil):
		r.refuseRepeat()
	default:
		r.readOneText(trimHeaderSpace(strings.Join(lines, ",")))
	}
	return true
}

// readHeaders reads a group of headers as an object.
func (r *fieldReader) readHeaders(fields []*httpField, headers receivedHeaders) {
	r.place, r.group = placeHeader, "/header"
	r.begin('{')
	for _, f := range fields {
		r.readMember(f, f.name, func() bool { return r.readLines(headers.lines(f.name)) })
	}
	r.finish('}')
}

// readForm reads pairs as an object, less its files. With rest, it keeps those that no field claims.
func (r *fieldReader) readForm(fields []*httpField, rest *httpField, pairs []receivedPair) {
	r.begin('{')
	for _, f := range fields {
		if !f.isFile() {
			r.readMember(f, f.name, func() bool { return r.readPairs(pairs) })
		}
	}
	if rest != nil {
		r.readUnclaimed(fields, rest, pairs)
	}
	r.finish('}')
}

func (r *fieldReader) readUnclaimed(fields []*httpField, rest *httpField, pairs []receivedPair) {
	var names []string
	byName := map[string][]receivedPair{}
	for _, pair := range pairs {
		if name, ok := pair.nameFor(rest); !ok {
			r.refuse("syntax", "has a name that is not UTF-8, or has a broken percent-encoding")
		} else if !isClaimedBy(fields, name) && !slices.Contains(rest.foreign, name) {
			if byName[name] == nil {
				names = append(names, name)
			}
			byName[name] = append(byName[name], pair)
		}
	}
	r.noteFault(r.group)
	for _, name := range names {
		r.readMember(rest, name, func() bool { return r.readPairs(byName[name]) })
	}
}
