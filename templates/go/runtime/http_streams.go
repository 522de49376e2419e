package runtime

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ItemStream is a response's items, one at a time, in the form of an iter.Seq2. An error is its last.
// A client's stream can be read once, and holds its connection until the loop or the context ends.
type ItemStream[T any] func(yield func(T, error) bool)

// httpItems is the model of a stream: an *ItemStream in a response, and an *httpItemList in a request.
type httpItems interface {
	eachItem(visit func(model any) bool) error
	// takeFrom is given a function that fills a model with the next item, and one to call at the end.
	takeFrom(next func(model any) (bool, error), release func()) error
}

func (s *ItemStream[T]) eachItem(visit func(model any) bool) (err error) {
	if goesOn := true; *s != nil {
		(*s)(func(item T, failure error) bool {
			if goesOn {
				err, goesOn = failure, failure == nil && visit(&item)
			}
			return goesOn
		})
	}
	return err
}

func (s *ItemStream[T]) takeFrom(next func(model any) (bool, error), release func()) error {
	*s = func(yield func(T, error) bool) {
		defer release()
		for {
			var item, none T
			if found, err := next(&item); err != nil {
				yield(none, err)
				return
			} else if !found || !yield(item, nil) {
				return
			}
		}
	}
	return nil
}

type httpItemList[T any] []T

func asItemList[T any](items *[]T) *httpItemList[T] {
	return (*httpItemList[T])(items)
}

func (l *httpItemList[T]) eachItem(visit func(model any) bool) error {
	for i := 0; i < len(*l) && visit(&(*l)[i]); i++ {
	}
	return nil
}

func (l *httpItemList[T]) takeFrom(next func(model any) (bool, error), release func()) error {
	defer release()
	for {
		var item T
		if found, err := next(&item); !found {
			return err
		}
		*l = append(*l, item)
	}
}

func pathOfItem(index int) string {
	return "/body/" + strconv.Itoa(index)
}

// appendStreamItem checks and writes one item. If it is refused, it reports false.
func appendStreamItem(out []byte, entry *httpEntry, media *httpMedia, model any, index int, faults *httpFaults) ([]byte, bool) {
	data, err := entry.checkedText(model)
	if err != nil {
		return out, faults.passed(pathOfItem(index), err)
	}
	if bytes.ContainsAny(data, "\r\n") { // Another type's MarshalJSON may have indented it.
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\n"), nil), []byte("\r"), nil)
	}
	switch media.format {
	case "json-seq":
		return append(append(append(out, 0x1e), data...), '\n'), true
	case "json-lines":
		return append(append(out, data...), '\n'), true
	}
	event := parseJSONNode(string(data))
	if media.format == "event-data" {
		event.key = "data"
		event = jsonNode{source: "{}", children: []jsonNode{event}}
	}
	written, fault := appendServerEvent(out, event, media.outline != nil)
	if fault != "" {
		faults.add(pathOfItem(index), "style", fault)
		return out, false
	}
	return written, true
}

func appendServerEvent(out []byte, event jsonNode, isText bool) (written []byte, fault string) {
	data := event.member("data")
	if data.source == "" {
		return nil, "must be an event that has data"
	}
	for _, member := range event.children {
		if member.key != "data" && member.key != "event" && member.key != "id" && member.key != "retry" {
			return nil, "has a member that an event cannot carry"
		}
	}
	for _, name := range []string{"event", "id", "retry"} {
		switch field := event.member(name); {
		case field.source == "" || field.isNull():
		case name == "retry" && !isAllDigits(field.source):
			return nil, "must have a whole number from 0 up as its retry"
		case name != "retry" && (!field.isString() || strings.ContainsAny(field.scalarText(), "\r\n\x00")):
			return nil, "must have one line of text as its " + name
		default:
			out = fmt.Appendf(out, "%s: %s\n", name, field.scalarText())
		}
	}
	text := data.source
	if isText {
		if text = data.scalarText(); !data.isScalar() || strings.Contains(text, "\r") {
			return nil, "must have data that is a scalar with no carriage return"
		}
	}
	return fmt.Appendf(out, "data: %s\n\n", strings.ReplaceAll(text, "\n", "\ndata: ")), ""
}

// A streamParser is pushed the bytes of a stream, and gives its items. It holds one at a time.
type streamParser struct {
	entry        *httpEntry
	media        *httpMedia
	withDefaults bool
	maxItemBytes int // zero for no limit

	buffer         []byte
	start, scanned int  // where the next line starts, and how far it is known to go on
	hasEnded       bool // whether all its bytes have been pushed
	isDone         bool // whether it has no more items
	hasBegun       bool
	followsCR      bool
	index          int
	data           []byte // the lines of an event's data, each with a line feed
	fields         map[string]string
}

func (p *streamParser) push(data []byte) {
	if p.start > 0 {
		p.buffer, p.scanned, p.start = append(p.buffer[:0], p.buffer[p.start:]...), p.scanned-p.start, 0
	}
	p.buffer = append(p.buffer, data...)
}

func (p *streamParser) isEvents() bool {
	return p.media.format == "events" || p.media.format == "event-data"
}

// nextLine returns what comes before the next separator, once that has arrived.
func (p *streamParser) nextLine() (line []byte, found bool) {
	if p.followsCR && p.start < len(p.buffer) {
		if p.followsCR = false; p.buffer[p.start] == '\n' {
			p.start++
			p.scanned++
		}
	}
	separators := "\n"
	if p.isEvents() {
		separators = "\r\n"
	} else if p.media.format == "json-seq" {
		separators = "\x1e"
	}
	if at := bytes.IndexAny(p.buffer[p.scanned:], separators); at >= 0 {
		end := p.scanned + at
		line, p.followsCR = p.buffer[p.start:end], p.buffer[end] == '\r'
		p.start, p.scanned = end+1, end+1
	} else if p.scanned = len(p.buffer); p.hasEnded && p.start < p.scanned && !p.isEvents() {
		line, p.start = p.buffer[p.start:], p.scanned
	} else {
		return nil, false
	}
	if !p.hasBegun {
		line, p.hasBegun = bytes.TrimPrefix(line, []byte("\ufeff")), true
	}
	return line, true
}

// next fills the model with the next item. If there is none, it is done or needs more bytes.
// An error is a *ValidationError, and ends the stream.
func (p *streamParser) next(model any) (found bool, err error) {
	var fault httpFault
	for !p.isDone && fault.keyword == "" && err == nil {
		item, isWhole := p.nextLine()
		size := len(p.data) + len(item)
		if !isWhole {
			size += len(p.buffer) - p.start
		}
		switch {
		case p.maxItemBytes > 0 && size > p.maxItemBytes:
			fault.refuse("limit", fmt.Sprintf("is larger than %d bytes", p.maxItemBytes))
			continue
		case !isWhole:
			p.isDone = p.hasEnded
			return false, nil
		case p.isEvents():
			item, fault = p.takeEventLine(item)
		}
		if fault.keyword == "" && len(bytes.TrimLeft(item, " \t\r\n")) > 0 {
			if err = p.entry.decode(item, model, p.withDefaults); err == nil {
				p.index++
				return true, nil
			}
		}
	}
	var faults httpFaults
	if faults.passed(pathOfItem(p.index), err); fault.keyword != "" {
		faults.add(pathOfItem(p.index), fault.keyword, fault.message)
	}
	p.isDone = true
	return false, faults.verdict()
}

// takeEventLine returns an item as JSON, if the line ends an event that has data.
func (p *streamParser) takeEventLine(line []byte) (item []byte, fault httpFault) {
	if !utf8.Valid(line) {
		return nil, httpFault{"syntax", "is not valid UTF-8"}
	}
	if len(line) == 0 {
		if len(p.data) > 0 {
			item, fault = p.eventAsJSON(string(p.data[:len(p.data)-1]))
		}
		p.data = p.data[:0]
		clear(p.fields)
		return item, fault
	}
	name, text, _ := strings.Cut(string(line), ":")
	text = strings.TrimPrefix(text, " ")
	switch {
	case name == "data":
		p.data = append(append(p.data, text...), '\n')
	case name == "event", name == "id" && !strings.Contains(text, "\x00"), name == "retry" && isAllDigits(text):
		if p.fields == nil {
			p.fields = map[string]string{}
		}
		p.fields[name] = text
	}
	return nil, fault
}

func (p *streamParser) eventAsJSON(data string) (item []byte, fault httpFault) {
	var r fieldReader
	if p.isDone = p.media.outline == nil && data == "[DONE]"; p.isDone {
		return nil, fault
	}
	if p.media.format == "events" {
		r.begin('{')
		for _, name := range []string{"event", "id", "retry"} {
			if text, found := p.fields[name]; found && name == "retry" {
				r.addKey(name)
				r.addSource(strings.TrimLeft(text[:len(text)-1], "0") + text[len(text)-1:])
			} else if found {
				r.addKey(name)
				r.addString(text)
			}
		}
		r.addKey("data")
	}
	if p.media.outline != nil {
		r.addScalar(p.media.outline, data)
	} else {
		r.readJSON(data)
	}
	if p.media.format == "events" {
		r.finish('}')
	}
	return r.document(), r.httpFault
}
