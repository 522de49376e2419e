package runtime

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sort"
	"strconv"
	"sync"
	"unicode/utf8"
)

// @helper writer
// A writer ends every value with a comma, and takes the last one back when it closes a container.
type writer struct {
	buf   []byte
	keys  []string // of the fields written so far, in each open object
	marks []int    // for each open container, where its keys start
	err   error
	masks bool        // whether the text is for a log, and so must show no secret
	notes *valueNotes // set by FromValue
}

// @helper writers
var writers = sync.Pool{New: func() any { return new(writer) }}

// @helper encodeWith
func encodeWith[T any](m *T, write func(*writer, *T)) ([]byte, error) {
	w := writers.Get().(*writer)
	w.buf, w.masks, w.notes = w.buf[:0], false, nil
	if write(w, m); w.err != nil {
		return nil, w.err
	}
	text := w.buf[:len(w.buf)-1]
	data := make([]byte, len(text))
	copy(data, text)
	writers.Put(w)
	return data, nil
}

// @method fail
// fail refuses the value that would have been written next.
func (w *writer) fail(keyword, what string) {
	if w.err == nil {
		w.err = &ValidationError{Errors: []Violation{{Path: nextPath(w.buf), Keyword: keyword, Message: "cannot be written as JSON: " + what}}}
	}
}

// @helper nextPath
// nextPath is the path of the value that unfinished JSON text goes on with.
func nextPath(text []byte) string {
	return pathsAt(text, []int{len(text)})[0]
}

// @helper pathsAt
// pathsAt gives the paths of the values that start at these offsets, which are in order.
func pathsAt(text []byte, offsets []int) (paths []string) {
	type level struct {
		isArray bool
		index   int
		step    string
	}
	levels := []level{{}}
	for at := 0; len(paths) < len(offsets); at++ {
		if at >= offsets[len(paths)] {
			path := ""
			for _, each := range levels {
				if path += each.step; each.isArray {
					path += "/" + strconv.Itoa(each.index)
				}
			}
			if paths = append(paths, path); len(paths) == len(offsets) {
				break
			}
		}
		switch top := &levels[len(levels)-1]; text[at] {
		case '{', '[':
			levels = append(levels, level{isArray: text[at] == '['})
		case '}', ']':
			levels = levels[:len(levels)-1]
		case ',':
			top.index, top.step = top.index+1, ""
		case '"':
			start := at
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			if key, _ := strconv.Unquote(string(text[start : at+1])); text[at+1] == ':' {
				top.step = "/" + pointerEscapes.Replace(key)
			}
		}
	}
	return paths
}

// @method key
// key starts a field whose key needs no escape.
func (w *writer) key(key string) {
	w.keys = append(w.keys, key)
	w.buf = append(append(append(w.buf, '"'), key...), '"', ':')
}

// @method escapedKey
func (w *writer) escapedKey(key string) {
	w.keys = append(w.keys, key)
	writeString(w, &key)
	w.buf[len(w.buf)-1] = ':'
}

// @method raw
func (w *writer) raw(text string) {
	w.buf = append(w.buf, text...)
}

// @method open
// open reports whether to go on: a model that holds itself would never end.
func (w *writer) open(bracket byte) bool {
	if w.marks = append(w.marks, len(w.keys)); len(w.marks) > 1000 && w.err == nil {
		w.err = refusal("limit", "is nested too deeply, or holds itself")
	}
	w.buf = append(w.buf, bracket)
	return w.err == nil
}

// @method close
func (w *writer) close(bracket byte) {
	last := len(w.marks) - 1
	if w.keys, w.marks = w.keys[:w.marks[last]], w.marks[:last]; w.buf[len(w.buf)-1] == ',' {
		w.buf = w.buf[:len(w.buf)-1]
	}
	w.buf = append(w.buf, bracket, ',')
}

// @helper writeString
func writeString(w *writer, m *string) {
	text, from := *m, 0
	buf := append(w.buf, '"')
	for at := skipPlain(text, 0); at < len(text); at = skipPlain(text, at+1) {
		c := text[at]
		if c >= utf8.RuneSelf {
			_, size := utf8.DecodeRuneInString(text[at:])
			if at += size - 1; size == 1 {
				w.fail("syntax", "a string is not valid UTF-8")
			}
			continue
		}
		buf, from = append(buf, text[from:at]...), at+1
		if c == '\n' {
			buf = append(buf, '\\', 'n')
		} else if c >= ' ' {
			buf = append(buf, '\\', c)
		} else {
			buf = fmt.Appendf(buf, "\\u%04x", c)
		}
	}
	w.buf = append(append(buf, text[from:]...), '"', ',')
}

// @helper writeBool
func writeBool(w *writer, m *bool) {
	w.buf = append(strconv.AppendBool(w.buf, *m), ',')
}

// @helper writeInt
func writeInt(w *writer, m *int64) {
	w.buf = append(strconv.AppendInt(w.buf, *m, 10), ',')
}

// @helper writeUint64
func writeUint64(w *writer, m *uint64) {
	w.buf = append(strconv.AppendUint(w.buf, *m, 10), ',')
}

// @helper writeNumber
func writeNumber(w *writer, m *float64) {
	if math.Abs(*m) <= math.MaxFloat64 {
		w.buf = appendDouble(w.buf, *m)
	} else {
		w.fail("syntax", "a number is not finite")
	}
	w.buf = append(w.buf, ',')
}

// @helper appendDouble
// appendDouble spells a finite number as JavaScript does, but with an exponent from 2^53 up.
func appendDouble(to []byte, value float64) []byte {
	switch size := math.Abs(value); {
	case size == 0 && math.Signbit(value):
		return append(to, "-0.0"...)
	case size < 1e9 && size == float64(int64(float64(size*1e6)+0.5))/1e6:
		// Few decimals are common, and need no search for the shortest spelling.
		millionths := int64(float64(size*1e6) + 0.5)
		if value < 0 {
			to = append(to, '-')
		}
		to = strconv.AppendInt(to, millionths/1e6, 10)
		if rest := millionths % 1e6; rest != 0 {
			for to = append(to, '.'); rest != 0; rest = rest % 1e5 * 10 {
				to = append(to, byte('0'+rest/1e5))
			}
		}
		return to
	case size >= 1e-6 && size < 1<<53:
		return strconv.AppendFloat(to, value, 'f', -1, 64)
	}
	to = strconv.AppendFloat(to, value, 'e', -1, 64)
	if end := len(to); string(to[end-3:end-1]) == "-0" { // strconv writes 1e-07.
		return append(to[:end-2], to[end-1])
	}
	return to
}

// @helper writeListOf
func writeListOf[T any](w *writer, items []T, write func(*writer, *T)) {
	if w.open('[') {
		writeItems(w, items, write)
		w.close(']')
	}
}

// @helper writeItems
func writeItems[T any](w *writer, items []T, write func(*writer, *T)) {
	for i := range items {
		write(w, &items[i])
	}
}

// @helper writeMapOf
func writeMapOf[T any](w *writer, members map[string]T, write func(*writer, *T)) {
	if w.open('{') {
		writeMembers(w, members, write)
		w.close('}')
	}
}

// @helper writeMembers
// writeMembers sorts the keys, so that equal models give equal text. A field that is set wins.
func writeMembers[T any](w *writer, members map[string]T, write func(*writer, *T)) {
	if len(members) == 0 {
		return
	}
	keys := make([]string, 0, len(members))
	for key := range members {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	for _, field := range w.keys[w.marks[len(w.marks)-1]:] {
		if at, clashes := slices.BinarySearch(keys, field); clashes {
			keys = slices.Delete(keys, at, at+1)
		}
	}
	var value T
	for i := range keys {
		writeString(w, &keys[i])
		w.buf[len(w.buf)-1] = ':'
		value = members[keys[i]]
		write(w, &value)
	}
}

// @helper writeValue
func writeValue(w *writer, m *JSONValue) {
	switch value := (*m).(type) {
	case nil:
		w.raw("null,")
	case bool:
		writeBool(w, &value)
	case string:
		writeString(w, &value)
	case int64:
		writeInt(w, &value)
	case float64:
		if w.notes != nil && math.Abs(value) > maxSafeInteger {
			w.notes.rounded = append(w.notes.rounded, len(w.buf))
		}
		writeNumber(w, &value)
	case []JSONValue:
		writeListOf(w, value, writeValue)
	case map[string]JSONValue:
		writeMapOf(w, value, writeValue)
	default:
		writeForeign(w, reflect.ValueOf(value))
	}
}

// @helper writeForeign
// writeForeign writes the other things that people put in a JSONValue.
func writeForeign(w *writer, v reflect.Value) {
	var plain JSONValue
	var text []byte
	var err error
	if v.Kind() == reflect.Pointer && v.IsNil() {
		w.raw("null,")
		return
	}
	if _, mayBeSecret := v.Interface().(fmt.Formatter); mayBeSecret && w.mask() {
		return
	}
	switch value := v.Interface().(type) {
	case decimalValue:
		text, err = decimalText(w, value)
	case interface{ MarshalJSON() ([]byte, error) }:
		text, err = value.MarshalJSON()
	case json.Number:
		text = []byte(value)
	case encoding.TextMarshaler:
		text, err = value.MarshalText()
		plain, text = string(text), nil
	default:
		switch kind := v.Kind(); {
		case v.CanUint():
			text = strconv.AppendUint(nil, v.Uint(), 10)
		case v.CanInt():
			plain = v.Int()
		case kind == reflect.Float32:
			plain = parseDouble(strconv.FormatFloat(v.Float(), 'g', -1, 32))
		case v.CanFloat():
			plain = v.Float()
		case kind == reflect.Bool:
			plain = v.Bool()
		case kind == reflect.String:
			plain = v.String()
		case kind == reflect.Pointer && v.Elem().Kind() != reflect.Interface && v.Elem().Kind() != reflect.Pointer:
			plain = v.Elem().Interface()
		case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
			plain = base64.StdEncoding.EncodeToString(v.Bytes())
		case kind == reflect.Slice || kind == reflect.Array:
			items := make([]JSONValue, v.Len())
			for i := range items {
				items[i] = v.Index(i).Interface()
			}
			plain = items
		case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
			members := map[string]JSONValue{}
			for _, key := range v.MapKeys() {
				members[key.String()] = v.MapIndex(key).Interface()
			}
			plain = members
		default:
			err = fmt.Errorf("%s is not a JSON value", v.Type())
		}
	}
	if err == nil && plain == nil {
		err = new(tape).scan(string(text))
	}
	if inner, isOurs := err.(*ValidationError); isOurs && text == nil && w.err == nil {
		inner.Errors[0].Path, w.err = nextPath(w.buf)+inner.Errors[0].Path, err
	} else if err != nil {
		w.fail("type", err.Error())
	} else if plain == nil {
		w.buf = append(append(w.buf, text...), ',')
	} else {
		writeValue(w, &plain)
	}
}
