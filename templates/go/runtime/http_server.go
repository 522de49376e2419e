package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// HandlerOptions configures a handler. Each field may be left out.
type HandlerOptions struct {
	// PathPrefix, such as "/v1", comes before each path of the API.
	PathPrefix string
	// MaxBodyBytes bounds a request's body. Zero is 10 MiB.
	MaxBodyBytes int
	// Authenticate verifies credentials before the body is read. Without it, the handler checks only
	// that they are there. The context that it returns, unless that is nil, is the method's.
	// It refuses with ErrUnauthorized or ErrForbidden, and any other error is a 500.
	Authenticate func(ctx context.Context, attempt AuthAttempt) (context.Context, error)
	// WriteProblem replaces the application/problem+json response to each refusal and each 500.
	WriteProblem func(w http.ResponseWriter, r *http.Request, problem HTTPProblem)
	// OnError is told of a method's error or panic, and of a reply that fails its checks.
	// By default these go to slog.
	OnError func(r *http.Request, err error)
}

// An httpMethod calls one method of a server, for a route and the payload that a request has.
type httpMethod struct {
	route   *httpRoute
	payload int
	serve   func(*httpExchange)
}

type httpHandler struct {
	options HandlerOptions
	router  *httpRouter
	methods [][]func(*httpExchange) // by the index of the route, and then of the payload
}

// newHTTPHandler takes the methods in the order in which their routes are tried.
func newHTTPHandler(options HandlerOptions, methods []httpMethod) http.Handler {
	options.MaxBodyBytes = cmp.Or(max(options.MaxBodyBytes, 0), 10<<20)
	if prefix := strings.Trim(options.PathPrefix, "/"); prefix != "" {
		options.PathPrefix = "/" + prefix
	} else {
		options.PathPrefix = ""
	}
	h := &httpHandler{options: options}
	var routes []*httpRoute
	for _, method := range methods {
		if len(routes) == 0 || routes[len(routes)-1] != method.route {
			routes = append(routes, method.route)
			h.methods = append(h.methods, make([]func(*httpExchange), max(len(method.route.payloads), 1)))
		}
		h.methods[len(routes)-1][method.payload] = method.serve
	}
	h.router = newHTTPRouter(routes)
	return h
}

// An httpExchange is one request, and its response.
type httpExchange struct {
	requestReceiver
	options     *HandlerOptions
	response    http.ResponseWriter
	request     *http.Request
	ctx         context.Context
	credentials APICredentials
	buffer      []byte
	hasAnswered bool
}

var httpExchanges = sync.Pool{New: func() any { return new(httpExchange) }}

// recycle keeps the exchange's small buffers for another.
func (x *httpExchange) recycle() {
	if cap(x.buffer)+cap(x.out) > 256<<10 || cap(x.pairs)+cap(x.texts) > 256 {
		return
	}
	clear(x.pairs) // They may hold an API key.
	buffer, out, texts, variables, pairs := x.buffer, x.out, x.texts, x.variables, x.pairs
	*x = httpExchange{}
	x.buffer, x.out, x.texts, x.variables, x.pairs = buffer[:0], out, texts, variables, pairs
	httpExchanges.Put(x)
}

type httpRequestKey struct{}

// HTTPRequestOf returns the request behind the context of a server's method, or else nil.
// It is for what the API does not declare, such as Accept or the remote address. Its body has been read.
func HTTPRequestOf(ctx context.Context) *http.Request {
	request, _ := ctx.Value(httpRequestKey{}).(*http.Request)
	return request
}

func (h *httpHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := httpExchanges.Get().(*httpExchange)
	x.options, x.response, x.request = &h.options, w, r
	defer x.conclude()
	path, isUnder := strings.CutPrefix(undecodedPath(r.URL), h.options.PathPrefix)
	x.method, x.path, x.query = r.Method, cmp.Or(path, "/"), r.URL.RawQuery
	x.headers, x.withDefaults = receivedHeaders(r.Header), true
	index, allowed := h.router.find(&x.requestReceiver)
	if !isUnder || index < 0 && allowed == nil {
		x.refuseWith(http.StatusNotFound, "No operation has this path.")
		return
	}
	if index < 0 {
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		x.refuseWith(http.StatusMethodNotAllowed, "No operation of this path has this method.")
		return
	}
	x.route, x.ctx = h.router.routes[index], context.WithValue(r.Context(), httpRequestKey{}, r)
	if x.authenticate() && x.takeBody() {
		h.methods[index][x.body.payload](x)
	}
}

// undecodedPath is the path as it was sent, unless a middleware has changed only the decoded one.
func undecodedPath(target *url.URL) string {
	if target.RawPath != "" {
		if decoded, err := url.PathUnescape(target.RawPath); err == nil && decoded == target.Path {
			return target.RawPath
		}
	}
	return target.EscapedPath()
}

// conclude turns a panic into a 500, or aborts a response that has begun.
func (x *httpExchange) conclude() {
	switch cause := recover(); {
	case cause == nil:
		x.recycle()
	case cause == http.ErrAbortHandler:
		panic(cause)
	default:
		x.failWith(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
}

// takeBody reads the body as far as the limit, and finds its media type.
func (x *httpExchange) takeBody() (ok bool) {
	r, limit, data := x.request, x.options.MaxBodyBytes, x.buffer
	err := io.EOF
	if r.Body != nil && r.Body != http.NoBody && r.ContentLength <= int64(limit) {
		// A length that is only claimed must not reserve much memory.
		data, err = slices.Grow(data, int(min(max(r.ContentLength, 511), 64<<10))+1), nil
	}
	for size := 0; err == nil && len(data) <= limit; data = data[:len(data)+size] {
		data = slices.Grow(data, 1)
		size, err = r.Body.Read(data[len(data):cap(data)])
	}
	x.buffer = data
	if r.ContentLength > int64(limit) || len(data) > limit || err != io.EOF && errors.As(err, new(*http.MaxBytesError)) {
		if r.ProtoMajor == 1 {
			x.response.Header().Set("Connection", "close")
		}
		x.refuseWith(http.StatusRequestEntityTooLarge, "The body is larger than the limit.")
	} else if err != io.EOF {
		x.refuseWith(http.StatusBadRequest, "The body could not be read.")
	} else if x.body, ok = identifiedBody(x.route.payloads, x.headers, data, false); !ok {
		x.refuseWith(http.StatusUnsupportedMediaType, "The body's media type or encoding is not one that the operation takes.")
	} else if media := x.body.media; media != nil && (media.format == "bytes" || media.format == "multipart") {
		x.buffer = nil // Its files are the method's to keep.
	}
	return ok
}

// receive fills a method's arguments, or else refuses the request.
func (x *httpExchange) receive(params any, body httpBody) bool {
	if slices.ContainsFunc(x.route.header, func(f *httpField) bool { return strings.EqualFold(f.name, "host") }) {
		x.headers = receivedHeaders(x.request.Header.Clone())
		x.headers["Host"] = []string{x.request.Host} // net/http keeps it apart.
	}
	if x.receiveRequest(params, body) {
		return true
	}
	x.refuseWith(cmp.Or(x.route.refusalStatus, http.StatusBadRequest), "The request is not valid.", x.faults.sorted()...)
	return false
}

// ifReceived is an optional body, or nil if the request has none.
func ifReceived[T any](x *httpExchange, body *T) *T {
	if x.body.media == nil {
		return nil
	}
	return body
}

// answer checks what a method returned, and sends it.
func (x *httpExchange) answer(reply httpReply, err error) {
	if err == nil && reply == nil {
		err = errors.New("the method returned neither a reply nor an error")
	}
	if err != nil {
		x.failWith(err)
		return
	}
	parts := reply.parts()
	response := x.route.responses[parts.response]
	status := response.least
	if parts.status != nil {
		status = *parts.status
	}
	var media *httpMedia
	if parts.body.model != nil {
		media = acceptedMedia(response.payloads[parts.body.payload], x.headers["Accept"])
	}
	items, isStream := parts.body.model.(httpItems)
	var message sentMessage
	if status < 200 || status > 599 {
		x.faults.add("/status", "enum", "must be a final status")
	} else if isStream = isStream && x.route.mayAnswerWithBody(status); isStream {
		message = x.route.sendResponseHeaders(status, parts, &x.faults)
		message.contentType = media.contentType
	} else {
		message = x.route.sendResponse(status, parts, media, &x.faults)
	}
	if x.faults.all != nil {
		x.failWith(&invalidReplyError{x.faults.sorted()})
		return
	}
	if x.writeHead(status, message, isStream); isStream {
		x.writeStream(items, response.payloads[parts.body.payload].entry, media)
	} else if len(message.body) > 0 {
		_, _ = x.response.Write(message.body) // It fails only if the client has gone.
	}
}

// acceptedMedia is the first media type that Accept names, or else the first that it does not refuse.
func acceptedMedia(payload *httpPayload, accept []string) *httpMedia {
	if len(payload.media) == 1 {
		return payload.media[0]
	}
	ranges := strings.Split(strings.Join(accept, ","), ",")
	liking := func(media *httpMedia) int {
		for _, each := range ranges {
			if essenceOf(each) == essenceOf(media.contentType) && media.hasParametersIn(each) {
				if quality, hasQuality := headerParameter(each, "q"); hasQuality && strings.Trim(quality, "0.") == "" {
					return -1
				}
				return 1
			}
		}
		return 0
	}
	return slices.MaxFunc(payload.media, func(a, b *httpMedia) int { return liking(a) - liking(b) })
}

func (x *httpExchange) writeHead(status int, message sentMessage, isStream bool) {
	header := x.response.Header()
	for _, each := range message.headers {
		isFraming := strings.EqualFold(each.name, "transfer-encoding") || strings.EqualFold(each.name, "content-length") && x.method != "HEAD"
		if !isFraming {
			header.Add(each.name, each.text)
		}
	}
	if message.contentType != "" {
		lines := []string{message.contentType, ""} // One allocation serves both headers.
		header["Content-Type"] = lines[:1:1]
		if !isStream && len(message.body) > 1024 { // net/http measures a short body itself.
			lines[1] = strconv.Itoa(len(message.body))
			header["Content-Length"] = lines[1:]
		}
	}
	x.hasAnswered = true
	x.response.WriteHeader(status)
}

// writeStream flushes each item, and stops when the client goes away.
func (x *httpExchange) writeStream(items httpItems, entry *httpEntry, media *httpMedia) {
	controller := http.NewResponseController(x.response)
	send := func(data []byte) bool {
		_, err := x.response.Write(data)
		if err == nil {
			err = controller.Flush()
		}
		return (err == nil || errors.Is(err, http.ErrNotSupported)) && x.request.Context().Err() == nil
	}
	// The iterator runs even if the client has gone already, so that it can clean up.
	index, goesOn := 0, send(nil)
	err := items.eachItem(func(model any) bool {
		if goesOn {
			x.out, goesOn = appendStreamItem(x.out[:0], entry, media, model, index, &x.faults)
		}
		index, goesOn = index+1, goesOn && send(x.out)
		return goesOn
	})
	if x.faults.all != nil {
		err = &invalidReplyError{x.faults.sorted()}
	}
	if err != nil {
		x.failWith(err)
	} else if !goesOn && x.request.Context().Err() == context.DeadlineExceeded {
		panic(http.ErrAbortHandler) // A client that is still there must not see a clean end.
	}
}
