package runtime

import (
	"slices"
	"strconv"
	"strings"
)

// writeDeep writes a pair for each scalar in a deepObject, with a name such as v[a][0].
func (w *fieldWriter) writeDeep(name string, outline *httpOutline, value jsonNode) {
	switch {
	case value.isArray() && outline.items != nil:
		for i, item := range value.children {
			before := len(w.pairs)
			if w.writeDeep(name+"["+strconv.Itoa(i)+"]", outline.item(i), item); len(w.pairs) == before {
				w.refuseStyle("holds an empty item, which its style cannot carry")
			}
		}
	case value.isObject() && outline.rest != nil:
		members := slices.DeleteFunc(value.orderedMembers(outline), jsonNode.isVoid)
		isNamed := func(member jsonNode) bool { return !isAllDigits(member.key) }
		if outline.items != nil && len(members) > 0 && !slices.ContainsFunc(members, isNamed) {
			w.refuseStyle("has keys that would be read as indexes")
		}
		for _, member := range members {
			if member.key == "" || strings.ContainsAny(member.key, "[]") {
				w.refuseStyle("has a key that is empty or holds a bracket")
			}
			inner, _ := outline.member(member.key)
			w.writeDeep(name+"["+member.key+"]", inner, member)
		}
	default:
		w.addPair(name, w.encoded(w.scalarOf(value)))
	}
}

func (r *fieldReader) readDeepPairs(pairs []receivedPair) bool {
	var own []httpPair // Each name is the steps that are left, such as [a][0].
	for i := range pairs {
		name, ok := pairs[i].nameFor(r.field)
		steps, hasName := strings.CutPrefix(name, r.name)
		if !ok || !hasName || slices.Contains(r.field.foreign, name) {
			continue
		}
		if strings.HasPrefix(steps, "[") || steps == "" && (pairs[i].text != "" || !r.field.allowEmpty) {
			own = append(own, httpPair{steps, pairs[i].text})
		}
	}
	if own != nil {
		r.readDeep(r.field.shape(), own)
	}
	return own != nil
}

// readDeep descends only as far as the outline does.
func (r *fieldReader) readDeep(outline *httpOutline, pairs []httpPair) {
	areAll := func(steps string) bool {
		return !slices.ContainsFunc(pairs, func(pair httpPair) bool { return pair.name != steps })
	}
	isLeaf := areAll("")
	switch {
	case isLeaf && len(pairs) == 1 && (outline.isScalar() || outline.items == nil):
		r.addScalar(outline, r.decoded(pairs[0].text))
	case outline.items != nil && (isLeaf || areAll("[]")):
		r.begin('[')
		for i, pair := range pairs {
			r.addScalar(outline.item(i), r.decoded(pair.text))
		}
		r.finish(']')
	case isLeaf:
		r.refuseRepeat()
	default:
		r.readSteps(outline, pairs)
	}
}

func (r *fieldReader) readSteps(outline *httpOutline, pairs []httpPair) {
	var keys []string
	byKey, areIndexes := map[string][]httpPair{}, true
	for _, pair := range pairs {
		step, rest, isClosed := strings.Cut(pair.name, "]")
		key, isOpened := strings.CutPrefix(step, "[")
		if !isOpened || !isClosed || key == "" || strings.Contains(key, "[") {
			r.refuse("style", "has names whose brackets do not fit together")
			return
		}
		if byKey[key] == nil {
			keys = append(keys, key)
		}
		byKey[key], areIndexes = append(byKey[key], httpPair{rest, pair.text}), areIndexes && isAllDigits(key)
	}
	switch {
	case outline.items != nil && areIndexes:
		r.begin('[')
		for i := range keys {
			if item := byKey[strconv.Itoa(i)]; item != nil {
				r.readDeep(outline.item(i), item)
			} else {
				r.refuse("style", "must have indexes that run from 0 with no gap")
			}
		}
		r.finish(']')
	case outline.rest != nil:
		r.begin('{')
		for _, key := range keys {
			inner, _ := outline.member(key)
			r.addKey(key)
			r.readDeep(inner, byKey[key])
		}
		r.finish('}')
	default:
		r.refuse("style", "has brackets where no object is allowed")
	}
}
