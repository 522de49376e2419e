package runtime

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// @helper ChannelHeader ChannelRecord
// ChannelHeader is one header of a record. One with a nil Value is absent.
type ChannelHeader struct {
	Key   string
	Value []byte
}

// ChannelRecord is a message as a broker's client has it. A nil Key or Value is null.
type ChannelRecord struct {
	Headers    []ChannelHeader
	Key, Value []byte
	// ContentType is set by Encode, if the contract names one. It is not among the headers.
	ContentType string
}

type channelPair interface {
	~struct {
		Key   string
		Value []byte
	}
}

// ConvertHeaders converts between ChannelHeader and a client's type with the same fields.
func ConvertHeaders[To, From channelPair](headers []From) []To {
	converted := make([]To, len(headers))
	for i, header := range headers {
		converted[i] = To(header)
	}
	return converted
}

// HeadersFromMap returns the headers in a map, sorted by name.
func HeadersFromMap[V ~string | ~[]byte](headers map[string]V) (listed []ChannelHeader) {
	for key, value := range headers {
		listed = append(listed, ChannelHeader{key, []byte(value)})
	}
	slices.SortFunc(listed, func(a, b ChannelHeader) int { return strings.Compare(a.Key, b.Key) })
	return listed
}

// @helper channelReader
// A channelReader reads the parts of one message, and keeps the first refusal.
type channelReader struct {
	record ChannelRecord
	tag    string
	isHeld []bool // for each header, whether the typed headers have it
	err    error
}

// @helper channelReadPayload
func channelReadPayload[T any](r *channelReader, codec channelCodec[T], kinds string) (model T) {
	model, r.err = channelDecode("/payload", codec, kinds, r.record.Value)
	return model
}

// @helper channelReadKey
func channelReadKey[T any](r *channelReader, codec channelCodec[T], kinds string) *T {
	if r.err != nil || r.record.Key == nil {
		return nil
	}
	key, err := channelDecode("/key", codec, kinds, r.record.Key)
	r.err = err
	return &key
}

// @helper channelReadHeaders channelDeclared
// channelDeclared is a header, with the kinds that its text may spell besides a string.
type channelDeclared struct{ name, kinds string }

func channelReadHeaders[T any](r *channelReader, codec channelCodec[T], declared []channelDeclared, rest string) (model T) {
	if r.err != nil {
		return model
	}
	last := map[string]int{}
	for i, header := range r.record.Headers {
		if header.Value != nil {
			last[header.Key] = i
		}
	}
	var members [][]byte
	r.isHeld = make([]bool, len(r.record.Headers))
	for i, header := range r.record.Headers {
		at := slices.IndexFunc(declared, func(d channelDeclared) bool { return d.name == header.Key })
		isText := utf8.Valid(header.Value) && utf8.ValidString(header.Key)
		if header.Value == nil || last[header.Key] != i || at < 0 && !isText {
			continue
		}
		kinds := rest
		if at >= 0 {
			kinds = declared[at].kinds
		}
		key, _ := channelToJSON("", []byte(header.Key), "")
		value, err := channelToJSON("/headers"+channelStep(header.Key), header.Value, kinds)
		if r.err = err; err != nil {
			return model
		}
		members, r.isHeld[i] = append(members, slices.Concat(key, []byte(":"), value)), true
	}
	text := slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}"))
	model, r.err = channelDecode("/headers", codec, channelJSON, text)
	return model
}

// @method otherHeaders
func (r *channelReader) otherHeaders() (others []ChannelHeader) {
	for i, header := range r.record.Headers {
		if header.Value != nil && (r.isHeld == nil || !r.isHeld[i]) {
			others = append(others, header)
		}
	}
	return others
}

// @helper channelWriter
// A channelWriter writes the parts of one message, and keeps the first refusal.
type channelWriter struct {
	record ChannelRecord
	err    error
}

// @helper channelWritePayload
func channelWritePayload[T any](w *channelWriter, codec channelCodec[T], kinds string, model T) {
	w.record.Value, w.err = channelEncode("/payload", codec, kinds, model)
}

// @helper channelWriteKey
func channelWriteKey[T any](w *channelWriter, codec channelCodec[T], kinds string, key *T) {
	if w.err == nil && key != nil {
		w.record.Key, w.err = channelEncode("/key", codec, kinds, *key)
	}
}

// @helper channelWriteHeaders
func channelWriteHeaders[T any](w *channelWriter, codec channelCodec[T], model T) {
	if w.err != nil {
		return
	}
	var text []byte
	text, w.err = channelEncode("/headers", codec, channelJSON, model)
	channelEachMember(text, func(name string, value []byte) {
		if string(value) != "null" {
			w.record.Headers = append(w.record.Headers, ChannelHeader{name, channelToText(slices.Clip(value))})
		}
	})
}

// @method setBytes
// setBytes makes nil empty, since a nil value would be a tombstone.
func (w *channelWriter) setBytes(payload []byte) {
	w.record.Value = append([]byte{}, payload...)
}

// @method addOthers
// addOthers puts them first, since the last header of a name is the one that counts.
func (w *channelWriter) addOthers(others []ChannelHeader) {
	present := slices.DeleteFunc(slices.Clone(others), func(h ChannelHeader) bool { return h.Value == nil })
	w.record.Headers = append(present, w.record.Headers...)
}

// @helper channelTable channelVariant channelTags
// A channelVariant is one message of a channel. It isBare if it declares no payload.
type channelVariant[M any] struct {
	name, contentType       string
	payloadTags, headerTags []string
	names                   []string // members and headers that it declares, where tags may leave several messages
	isBare                  bool
	read                    func(*channelReader) M
}

func (v *channelVariant[M]) from(record ChannelRecord) (M, error) {
	r := channelReader{record: record}
	message := v.read(&r)
	return message, r.err
}

// channelTags names the member of a payload, and the header, that say which message a record is.
type channelTags struct{ payload, header string }

// A channelTable has the messages of one channel, and tells them apart.
type channelTable[M any] struct {
	tags               channelTags
	variants           []channelVariant[M]
	tombstone, unknown func(*channelReader) M
}

// A channelChoice has the messages that a record's tags leave.
type channelChoice[M any] struct {
	variants             []*channelVariant[M]
	isNamed              bool
	unknownAt, unknownAs string // the path and the value of a tag that names no message
}

func (c *channelChoice[M]) keep(test func(*channelVariant[M]) bool) {
	c.variants = slices.DeleteFunc(c.variants, func(v *channelVariant[M]) bool { return !test(v) })
}

func (c *channelChoice[M]) narrow(path, tag string, tags func(*channelVariant[M]) []string) {
	isNamed := func(v *channelVariant[M]) bool { return slices.Contains(tags(v), tag) }
	if slices.ContainsFunc(c.variants, isNamed) {
		c.keep(isNamed)
		c.isNamed, c.unknownAt = true, ""
	} else if !c.isNamed {
		c.keep(func(v *channelVariant[M]) bool { return tags(v) == nil })
		if c.unknownAt == "" {
			c.unknownAt, c.unknownAs = path, tag
		}
	}
}

// sortByLikelihood puts the message that declares most of the record first.
func (c *channelChoice[M]) sortByLikelihood(record ChannelRecord) {
	if len(c.variants) < 2 {
		return
	}
	present := map[string]int{}
	channelEachMember(record.Value, func(name string, _ []byte) { present[name] = 1 })
	for _, header := range record.Headers {
		if header.Value != nil {
			present[header.Key] = 1
		}
	}
	count := func(v *channelVariant[M]) (total int) {
		for _, name := range v.names {
			total += present[name]
		}
		return total
	}
	slices.SortStableFunc(c.variants, func(a, b *channelVariant[M]) int { return count(b) - count(a) })
}

func (t *channelTable[M]) choose(record ChannelRecord) (c channelChoice[M], err error) {
	for i := range t.variants {
		c.variants = append(c.variants, &t.variants[i])
	}
	if t.tags.payload != "" {
		var literal []byte
		channelEachMember(record.Value, func(name string, value []byte) {
			if name == t.tags.payload {
				literal = value
			}
		})
		if tag, ok := channelUnquote(literal); ok {
			c.narrow("/payload"+channelStep(t.tags.payload), tag, func(v *channelVariant[M]) []string { return v.payloadTags })
		}
	}
	if c.unknownAt != "" { // What is not JSON is no unknown message. Any codec can tell.
		tagged := slices.IndexFunc(t.variants, func(v channelVariant[M]) bool { return v.payloadTags != nil })
		_, err = t.variants[tagged].from(record)
		if faults := channelFaults(err); faults != nil && faults[0].Path == "/payload" && (faults[0].Keyword == "syntax" || faults[0].Keyword == "limit") {
			return c, err
		}
	}
	var tag []byte
	for _, header := range record.Headers {
		if t.tags.header != "" && header.Key == t.tags.header && header.Value != nil {
			tag = header.Value
		}
	}
	if tag != nil && utf8.Valid(tag) {
		c.narrow("/headers"+channelStep(t.tags.header), string(tag), func(v *channelVariant[M]) []string { return v.headerTags })
	}
	if len(record.Value) > 0 && !c.isNamed && len(t.variants) > 1 {
		c.keep(func(v *channelVariant[M]) bool { return !v.isBare })
	}
	return c, nil
}

// channelDistance puts a wrong payload further off than wrong headers, and a wrong constant than a detail.
func channelDistance(err error) (total int) {
	for i, fault := range channelFaults(err) {
		if i == 0 && strings.HasPrefix(fault.Path, "/payload") {
			total += 1_000_000
		}
		if total++; fault.Keyword == "const" || fault.Keyword == "type" && fault.Path == "/payload" {
			total += 1000
		}
	}
	return total
}

func (t *channelTable[M]) decode(record ChannelRecord) (none M, nearest error) {
	c, err := t.choose(record)
	if err != nil {
		return none, err
	}
	if record.Value == nil && t.tombstone != nil && !(c.isNamed && c.variants[0].isBare) {
		r := channelReader{record: record}
		if message := t.tombstone(&r); r.err == nil {
			return message, nil
		}
		return none, r.err
	}
	c.sortByLikelihood(record)
	why := "is none of the channel's messages"
	name := ""
	for _, variant := range c.variants {
		message, err := variant.from(record)
		if err == nil {
			return message, nil
		} else if nearest == nil || channelDistance(err) < channelDistance(nearest) {
			name, nearest = variant.name, err
		}
	}
	refused, _ := nearest.(*ValidationError)
	switch {
	case c.unknownAt != "" && t.unknown != nil:
		return t.unknown(&channelReader{record: record, tag: c.unknownAs}), nil
	case c.unknownAt != "":
		return none, channelRefusal(c.unknownAt, "enum", "names none of the channel's messages")
	case refused == nil:
		return none, channelRefusal("", "oneOf", why)
	case len(c.variants) > 1:
		refused.Errors = slices.Insert(refused.Errors, 0, Violation{Keyword: "oneOf", Message: why + "; the nearest is " + name})
	}
	return none, refused
}

// checked returns the record, if it is valid and its tags leave the message at this index.
func (t *channelTable[M]) checked(index int, w *channelWriter) (ChannelRecord, error) {
	variant := &t.variants[index]
	if w.record.ContentType = variant.contentType; w.err == nil {
		_, w.err = variant.from(w.record)
	}
	return t.ifChosen(w, func(c channelChoice[M]) bool { return slices.Contains(c.variants, variant) })
}

func (t *channelTable[M]) ifChosen(w *channelWriter, test func(channelChoice[M]) bool) (ChannelRecord, error) {
	if w.err != nil {
		return ChannelRecord{}, w.err
	}
	c, err := t.choose(w.record)
	if err == nil && !test(c) {
		err = channelRefusal("", "oneOf", "would not be read as this message")
	}
	if err != nil {
		return ChannelRecord{}, err
	}
	return w.record, nil
}

// @method checkedUnknown
func (t *channelTable[M]) checkedUnknown(w *channelWriter) (ChannelRecord, error) {
	return t.ifChosen(w, func(c channelChoice[M]) bool { return c.unknownAt != "" })
}
