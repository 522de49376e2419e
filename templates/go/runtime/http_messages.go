package runtime

import (
	"cmp"
	"slices"
	"strings"
)

// A sentMessage is a request or response, ready for the wire.
type sentMessage struct {
	path, query string
	headers     []httpPair
	contentType string // empty if there is no body
	body        []byte
}

// addBody writes a body as the given media type, or as its payload's first.
func (m *sentMessage) addBody(payloads []*httpPayload, media *httpMedia, body httpBody, isDue bool, faults *httpFaults) {
	if body.isGiven(isDue) {
		payload := payloads[body.payload]
		m.body, m.contentType = writtenBody(payload, cmp.Or(media, payload.media[0]), body, faults)
		m.headers = slices.DeleteFunc(m.headers, func(header httpPair) bool { return strings.EqualFold(header.name, "content-type") })
	} else if isDue {
		faults.add("", "required", `must have "body"`)
	}
}

// hasWholeQuery reports whether the query is one text with no name.
func (r *httpRoute) hasWholeQuery() bool {
	return len(r.query) == 1 && r.query[0].name == ""
}

// sendRequest checks a call, and writes it.
func (r *httpRoute) sendRequest(params any, body httpBody, media *httpMedia, faults *httpFaults) sentMessage {
	m := r.writtenParams(params, faults)
	m.addBody(r.payloads, media, body, r.needsBody, faults)
	return m
}

func (r *httpRoute) writtenParams(params any, faults *httpFaults) (m sentMessage) {
	var call jsonNode
	if r.paramsEntry != nil {
		data, err := r.paramsEntry.checkedText(params)
		if !faults.passed("", err) {
			return m
		}
		call = parseJSONNode(string(data))
	}
	m.path = r.writtenPath(call.member("path"), faults)
	if query := call.member("query"); !r.hasWholeQuery() {
		m.query = joinedPairs(pairsOfForm(r.query, r.queryRest, query, placeQuery, "/query", faults), "&", false)
	} else if pairs := pairsOfField(r.query[0], "", query, placeQuery, "/query", faults); pairs != nil {
		if m.query = pairs[0].text; m.query == "" && r.query[0].required {
			faults.add("/query", "style", "is required, and so cannot be empty")
		}
	}
	m.query = joinedTexts(r.fixedQuery, "&", m.query)
	m.headers = pairsOfHeaders(r.header, call.member("header"), faults)
	if cookies := pairsOfForm(r.cookie, nil, call.member("cookie"), placeCookie, "/cookie", faults); cookies != nil {
		m.headers = append(m.headers, httpPair{"cookie", joinedPairs(cookies, "; ", false)})
	}
	return m
}

// A requestReceiver holds one request while it is routed and read. Its memory can serve the next.
type requestReceiver struct {
	fieldReader
	method, path, query string
	headers             receivedHeaders
	withDefaults        bool

	route     *httpRoute
	body      receivedBody
	variables []httpPair
	pairs     []receivedPair // those of the query
}

func (r *requestReceiver) cookies() (pairs []receivedPair) {
	for _, line := range r.headers["Cookie"] {
		pairs = appendPairs(pairs, line, placeCookie)
	}
	return pairs
}

// receiveRequest fills the models of a request that has been routed, and reports whether it is valid.
func (r *requestReceiver) receiveRequest(params any, body httpBody) bool {
	route := r.route
	if route.paramsEntry != nil {
		if r.readParams(); r.faults.all == nil {
			r.faults.passed("", route.paramsEntry.decode(r.document(), params, r.withDefaults))
		}
	}
	if r.body.media != nil {
		r.readBody(route.payloads[r.body.payload], r.body, body, r.withDefaults)
	} else if route.needsBody {
		r.faults.add("", "required", `must have "body"`)
	}
	return r.faults.all == nil
}

// readParams gives the codec every declared group, so that defaults fill even an empty one.
func (r *requestReceiver) readParams() {
	route := r.route
	r.out = append(r.out[:0], '{')
	if route.path != nil {
		r.out, r.place, r.group = append(r.out, `"path":{`...), placePath, "/path"
		for _, f := range route.path {
			at := slices.IndexFunc(r.variables, func(variable httpPair) bool { return variable.name == f.name })
			r.readMember(f, f.name, func() bool { return at >= 0 && r.readVariable(r.variables[at].text) })
		}
		r.finish('}')
	}
	r.place, r.group = placeQuery, "/query"
	if isWhole := route.hasWholeQuery(); isWhole && r.query != "" {
		r.out, r.field = append(r.out, `"query":`...), route.query[0]
		r.readOneText(r.query)
		r.noteFault(r.group)
	} else if !isWhole && (route.query != nil || route.queryRest != nil) {
		r.out = append(r.out, `"query":`...)
		r.readForm(route.query, route.queryRest, r.pairs)
	}
	if route.header != nil {
		r.out = append(r.out, `"header":`...)
		r.readHeaders(route.header, r.headers)
	}
	if route.cookie != nil {
		r.out, r.place, r.group = append(r.out, `"cookie":`...), placeCookie, "/cookie"
		r.readForm(route.cookie, nil, r.cookies())
	}
	r.finish('}')
}

// An httpReply is one of the answers that an operation declares.
type httpReply interface {
	parts() replyParts
}

// replyParts points at the fields of a reply.
type replyParts struct {
	response int
	status   *int // nil where the response has only one
	header   any
	body     httpBody
}

// sendResponse checks a reply, and writes it.
func (r *httpRoute) sendResponse(status int, reply replyParts, media *httpMedia, faults *httpFaults) sentMessage {
	m := r.sendResponseHeaders(status, reply, faults)
	if payloads := r.responses[reply.response].payloads; r.mayAnswerWithBody(status) {
		m.addBody(payloads, media, reply.body, payloads != nil, faults)
	}
	return m
}

// sendResponseHeaders is sendResponse less the body, for a stream whose items are yet to be made.
func (r *httpRoute) sendResponseHeaders(status int, reply replyParts, faults *httpFaults) (m sentMessage) {
	if r.responseFor(status) != reply.response {
		faults.add("/status", "enum", "must be a status that its response covers")
	} else if response := r.responses[reply.response]; response.headersEntry != nil {
		if data, err := response.headersEntry.checkedText(reply.header); faults.passed("/header", err) {
			m.headers = pairsOfHeaders(response.headers, parseJSONNode(string(data)), faults)
		}
	}
	return m
}

// A responseReceiver finds which reply a response is, and then reads it.
type responseReceiver struct {
	fieldReader
	headers  receivedHeaders
	response *httpResponse
	body     receivedBody
}

// identify returns the index of the response that covers a status, or -1.
func (r *responseReceiver) identify(route *httpRoute, status int, data []byte) int {
	index := route.responseFor(status)
	if index < 0 {
		r.faults.add("/status", "enum", "must be a status that is declared")
		return index
	}
	if r.response = route.responses[index]; route.mayAnswerWithBody(status) {
		var ok bool
		if r.body, ok = identifiedBody(r.response.payloads, r.headers, data, true); !ok {
			r.faults.add("/body", "contentType", "must have a media type that is declared")
		} else if r.body.media == nil && r.response.payloads != nil {
			r.faults.add("", "required", `must have "body"`)
		}
	}
	return index
}

func (r *responseReceiver) receiveHeaders(model any) {
	if entry, before := r.response.headersEntry, len(r.faults.all); entry != nil {
		if r.readHeaders(r.response.headers, r.headers); len(r.faults.all) == before {
			r.faults.passed("/header", entry.decode(r.document(), model, false))
		}
	}
}

// receiveResponse fills a reply, and reports whether the response is valid.
func (r *responseReceiver) receiveResponse(reply replyParts) bool {
	if r.receiveHeaders(reply.header); r.body.media != nil {
		r.readBody(r.response.payloads[r.body.payload], r.body, reply.body, false)
	}
	return r.faults.all == nil
}
