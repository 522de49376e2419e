package runtime

import (
	"slices"
	"strings"
)

// A fieldWriter turns the JSON of one field into pairs. Where its place has no names, only the texts count.
type fieldWriter struct {
	httpFault
	field *httpField
	name  string
	place httpPlace
	pairs []httpPair
}

// pairsOfField returns nothing for a value that is left out, or whose fault it has added.
func pairsOfField(f *httpField, name string, value jsonNode, place httpPlace, group string, faults *httpFaults) []httpPair {
	if value.source == "" {
		return nil
	}
	w := fieldWriter{field: f, name: name, place: place}
	if w.writeField(value); w.pairs == nil && (f.required || place == placePath) {
		w.refuseStyle("is required, and so cannot be null or empty")
	}
	if w.keyword == "" {
		return w.pairs
	}
	if name != "" || group != "/query" { // With no name, it is the whole query.
		group = pathOfField(group, name)
	}
	faults.add(group, w.keyword, w.message)
	return nil
}

func (w *fieldWriter) refuseStyle(message string) {
	w.refuse("style", message)
}

func (w *fieldWriter) writeField(value jsonNode) {
	f, outline := w.field, w.field.shape()
	switch {
	case f.style == "json":
		w.addPair(w.name, w.encoded(value.source))
	case value.isNull(), value.isVoid() && (f.style != "json-items" || value.isArray()):
	case f.style == "json-items" && !value.isArray():
		w.refuseStyle("must be an array to be written")
	case f.style == "json-items":
		for _, item := range value.children {
			w.addPair(w.name, w.encoded(item.source))
		}
	case f.style == "deep":
		w.writeDeep(w.name, outline, value)
	case value.isScalar():
		w.addPair(w.name, w.encoded(value.scalarText()))
	case f.style == "lines" || f.explode && f.style != "simple":
		w.writeExploded(outline, value)
	default:
		w.addPair(w.name, w.delimited(outline, value, f.joiners(), 0))
	}
}

func (w *fieldWriter) addPair(name, text string) {
	if !w.field.isRaw {
		name = percentEncoded(name, "")
	}
	w.pairs = append(w.pairs, httpPair{name, text})
}

// encoded is a text as its place holds it.
func (w *fieldWriter) encoded(text string) string {
	switch {
	case !w.field.isRaw:
		return percentEncoded(text, w.field.keeps)
	case w.place == placePart:
	case !isSafeInHeader(text):
		w.refuseStyle("must be printable ASCII, with no white space at either end")
	case w.place == placeCookie && strings.Contains(text, ";"):
		w.refuseStyle("cannot hold a semicolon")
	}
	return text
}

// leaf encodes an item, key or member, which must not show any of the delimiters around it.
func (w *fieldWriter) leaf(text, delimiters string) string {
	text = w.encoded(text)
	for at := range len(delimiters) {
		if delimiter := delimiters[at : at+1]; strings.Contains(withBareDelimiter(text, delimiter, w.field, w.place), delimiter) {
			w.refuseStyle("has an item, key or member that holds a delimiter")
		}
	}
	return text
}

func (w *fieldWriter) scalarOf(value jsonNode) string {
	if !value.isScalar() {
		w.refuseStyle("holds a null, array or object that its style cannot carry")
	}
	return value.scalarText()
}

// looseKey encodes a key that an = will follow.
func (w *fieldWriter) looseKey(key, delimiters string) string {
	if key = w.leaf(key, delimiters); w.place != placePart && w.field.isRaw && strings.Contains(key, "=") {
		w.refuseStyle("has a key that holds =")
	}
	return key
}

// delimited joins the items or members of a value by the delimiter for its depth.
func (w *fieldWriter) delimited(outline *httpOutline, value jsonNode, delimiters string, depth int) string {
	var parts []string
	switch {
	case value.isArray() && !value.isVoid() && outline.items != nil && depth < len(delimiters):
		for i, item := range value.children {
			parts = append(parts, w.delimited(outline.item(i), item, delimiters, depth+1))
		}
	case value.isObject() && outline.rest != nil && outline.items == nil && depth == 0 && delimiters == w.field.joiners():
		for _, member := range value.orderedMembers(outline) {
			if text := w.leaf(w.scalarOf(member), delimiters); w.field.explode {
				parts = append(parts, w.looseKey(member.key, delimiters)+"="+text)
			} else {
				parts = append(parts, w.leaf(member.key, delimiters), text)
			}
		}
	default:
		return w.leaf(w.scalarOf(value), delimiters[:depth])
	}
	delimiter := delimiters[depth : depth+1]
	if delimiter != "," && !w.field.isRaw {
		delimiter = percentEncoded(delimiter, "")
	}
	text := strings.Join(parts, delimiter)
	if w.field.isRaw && depth == 0 {
		return w.encoded(text) // An empty item may have left a delimiter that is white space at one end.
	}
	return text
}

// writeExploded writes a pair for each item or member.
func (w *fieldWriter) writeExploded(outline *httpOutline, value jsonNode) {
	f := w.field
	switch {
	case value.isArray() && outline.items != nil:
		for i, item := range value.children {
			w.addPair(w.name, w.delimited(outline.item(i), item, f.joiners()[1:], 0))
		}
	case value.isObject() && f.hasLooseMembers():
		for _, member := range value.orderedMembers(outline) {
			isOwnName := member.key == w.name && (outline.isScalar() || outline.items != nil)
			key, text := w.looseKey(member.key, ""), w.encoded(w.scalarOf(member))
			if isOwnName || !f.takesMember(member.key) || f.style == "matrix" && key+text == "" {
				w.refuseStyle("has a member that the receiver would not give back to it")
			}
			w.pairs = append(w.pairs, httpPair{key, text})
		}
	default:
		w.scalarOf(value)
	}
}

// eachFieldOfForm visits the declared fields in their order, and then the other members by key.
func eachFieldOfForm(fields []*httpField, rest *httpField, object jsonNode, place httpPlace, group string, faults *httpFaults, visit func(*httpField, []httpPair)) {
	for _, f := range fields {
		if f.isFile() {
			visit(f, nil)
		} else {
			visit(f, pairsOfField(f, f.name, object.member(f.name), place, group, faults))
		}
	}
	if rest == nil {
		return
	}
	members := slices.Clone(object.children)
	slices.SortFunc(members, func(a, b jsonNode) int { return strings.Compare(a.key, b.key) })
	for _, member := range members {
		switch {
		case slices.ContainsFunc(fields, func(f *httpField) bool { return f.name == member.key }):
		case isClaimedBy(fields, member.key) || slices.Contains(rest.foreign, member.key):
			faults.add(pathOfField(group, member.key), "style", "has a name that belongs to another")
		default:
			visit(rest, pairsOfField(rest, member.key, member, place, group, faults))
		}
	}
}

// pairsOfForm writes the members of a query, a form or the cookies.
func pairsOfForm(fields []*httpField, rest *httpField, object jsonNode, place httpPlace, group string, faults *httpFaults) (all []httpPair) {
	eachFieldOfForm(fields, rest, object, place, group, faults, func(_ *httpField, pairs []httpPair) {
		all = append(all, pairs...)
	})
	return all
}

// pairsOfHeaders writes a group of headers.
func pairsOfHeaders(fields []*httpField, object jsonNode, faults *httpFaults) (all []httpPair) {
	for _, f := range fields {
		for _, pair := range pairsOfField(f, f.name, object.member(f.name), placeHeader, "/header", faults) {
			all = append(all, httpPair{f.name, pair.text})
		}
	}
	return all
}
