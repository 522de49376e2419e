package runtime

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

// ClientOptions configures a client. Each field may be left out.
type ClientOptions struct {
	// BaseURL replaces the servers that the API's document names.
	BaseURL string
	// Credentials holds those that you have. Each call sends only what its operation asks for.
	Credentials APICredentials
	// CredentialsFunc replaces Credentials, for a token that expires. It is asked at each call that needs any.
	CredentialsFunc func(context.Context) (APICredentials, error)
	// HTTPClient sends the requests, so its Transport is where retries go. Its CheckRedirect is not used.
	HTTPClient *http.Client
	// Header is sent with each request, but for those headers that the call sets itself.
	Header http.Header
	// Timeout bounds a whole call, or the wait for a stream's headers. Zero is 30 seconds, and less is none.
	Timeout time.Duration
	// MaxResponseBytes bounds a response, or one item of a stream. Zero is 64 MiB.
	MaxResponseBytes int
}

// CallOption changes one call.
type CallOption func(*httpCall)

// WithRequestHeader sets a header for one call. Setting Accept asks for another media type.
func WithRequestHeader(name, value string) CallOption {
	return func(call *httpCall) { call.extraHeaders = append(call.extraHeaders, httpPair{name, value}) }
}

// WithContentType chooses among the media types that can carry a call's body.
func WithContentType(mediaType string) CallOption {
	return func(call *httpCall) { call.mediaType = mediaType }
}

// WithRawResponse stores the response as it came, for the headers that the API does not declare.
func WithRawResponse(into *RawResponse) CallOption {
	return func(call *httpCall) { call.rawResponse = into }
}

// An httpCaller makes the calls of one client.
type httpCaller struct {
	options *ClientOptions // Behind a second pointer, which fmt does not follow.
	client  *http.Client
	baseURL string
}

func newHTTPCaller(options ClientOptions, baseURL string) *httpCaller {
	client := *cmp.Or(options.HTTPClient, http.DefaultClient)
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	options.Header = options.Header.Clone()
	options.Timeout = cmp.Or(options.Timeout, 30*time.Second)
	options.MaxResponseBytes = cmp.Or(max(options.MaxResponseBytes, 0), 64<<20)
	return &httpCaller{&options, &client, baseURL}
}

// An httpCall is one call of an operation.
type httpCall struct {
	route      *httpRoute
	webhookURL *string
	params     any
	body       httpBody
	replies    []httpOutcome

	extraHeaders []httpPair
	mediaType    string
	rawResponse  *RawResponse
	secrets      []string // each form of each credential that was sent
}

// An httpOutcome is an empty reply, and the way to make an error of it if it can be a failure.
type httpOutcome struct {
	reply   httpReply
	asError func(operation string, response *RawResponse) error
}

func succeedsWith(reply httpReply) httpOutcome {
	return httpOutcome{reply: reply}
}

func mayFailWith[Body any](reply httpReply) httpOutcome {
	return httpOutcome{reply, func(operation string, response *RawResponse) error {
		failure := &StatusError[Body]{Operation: operation, Status: response.Status, Reply: reply, Response: response}
		if body, hasBody := reply.parts().body.model.(*Body); hasBody {
			failure.Body = *body
		}
		return failure
	}}
}

// modelOrNil keeps a nil pointer from becoming an any that is not nil.
func modelOrNil[T any](model *T) any {
	if model == nil {
		return nil
	}
	return model
}

func bodyOfReply[Body any](reply httpReply, err error) (body Body, _ error) {
	if err == nil {
		body = *reply.parts().body.model.(*Body)
	}
	return body, err
}

func callOperation[Reply httpReply](ctx context.Context, c *httpCaller, options []CallOption, call httpCall) (Reply, error) {
	for _, option := range options {
		option(&call)
	}
	reply, err := c.perform(ctx, &call)
	typed, _ := reply.(Reply)
	return typed, err
}

// message checks the call, and writes it.
func (call *httpCall) message() (sentMessage, error) {
	var faults httpFaults
	var media *httpMedia
	if route := call.route; call.mediaType != "" && call.body.isGiven(route.needsBody) {
		if _, media = matchMedia(route.payloads[call.body.payload:][:1], call.mediaType); media == nil {
			faults.add("/body", "contentType", "must have a media type that is declared")
		} else if file, isBytes := call.body.model.(*HTTPFile); isBytes {
			call.body.model = &HTTPFile{Data: file.Data, ContentType: call.mediaType}
		}
	}
	message := call.route.sendRequest(call.params, call.body, media, &faults)
	return message, faults.verdict()
}

func (c *httpCaller) perform(ctx context.Context, call *httpCall) (httpReply, error) {
	message, err := call.message()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	stopTimer := func() bool { return true }
	if timeout := c.options.Timeout; timeout > 0 {
		stopTimer = time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) }).Stop
	}
	defer stopTimer()
	response, err := c.exchange(ctx, call, message)
	if err != nil {
		defer cancel(nil)
		return nil, call.transportError(ctx, err)
	}
	incoming := &incomingResponse{
		ctx:      ctx,
		call:     call,
		raw:      &RawResponse{Status: response.StatusCode, Header: response.Header},
		source:   response.Body,
		maxBytes: c.options.MaxResponseBytes,
		release: func() {
			response.Body.Close()
			cancel(nil)
		},
	}
	reply, err := incoming.receive()
	if call.rawResponse != nil {
		*call.rawResponse = *incoming.raw
	}
	return reply, err
}

// An incomingResponse has its headers, and has yet to be read.
type incomingResponse struct {
	responseReceiver
	ctx      context.Context
	call     *httpCall
	raw      *RawResponse
	source   io.Reader
	maxBytes int
	release  func()
}

// identifyReply finds the reply that the response is, given its bytes so far.
func (in *incomingResponse) identifyReply() (outcome httpOutcome, found bool) {
	in.responseReceiver = responseReceiver{headers: receivedHeaders(in.raw.Header)}
	index := in.identify(in.call.route, in.raw.Status, in.raw.Body)
	at := slices.IndexFunc(in.call.replies, func(each httpOutcome) bool {
		parts := each.reply.parts()
		return parts.response == index && parts.body.payload == in.body.payload
	})
	if at < 0 {
		return outcome, false
	}
	if outcome = in.call.replies[at]; outcome.reply.parts().status != nil {
		*outcome.reply.parts().status = in.raw.Status
	}
	return outcome, true
}

func (in *incomingResponse) isSuccess() bool {
	return in.response.isSuccess && in.raw.Status < 400
}

func (in *incomingResponse) receive() (httpReply, error) {
	if outcome, found := in.identifyReply(); found && in.isSuccess() && in.body.media != nil {
		if payload := in.response.payloads[in.body.payload]; payload.kind == "stream" {
			return in.receiveStream(outcome.reply, payload)
		}
	}
	defer in.release()
	var buffer bytes.Buffer
	_, err := buffer.ReadFrom(io.LimitReader(in.source, max(int64(in.maxBytes), int64(in.maxBytes)+1)))
	if in.raw.Body = buffer.Bytes(); err != nil {
		return nil, in.call.transportError(in.ctx, err)
	}
	if len(in.raw.Body) > in.maxBytes {
		return nil, in.unexpected([]Violation{{Path: "/body", Keyword: "limit", Message: fmt.Sprintf("is larger than %d bytes", in.maxBytes)}})
	}
	outcome, found := in.identifyReply()
	switch {
	case !found || !in.receiveResponse(outcome.reply.parts()):
		return nil, in.unexpected(in.faults.sorted())
	case !in.isSuccess():
		return nil, outcome.asError(in.call.route.name, in.raw)
	}
	return outcome.reply, nil
}

func (in *incomingResponse) unexpected(violations []Violation) error {
	return &UnexpectedResponseError{Operation: in.call.route.name, Response: in.raw, Violations: violations}
}

func (in *incomingResponse) receiveStream(reply httpReply, payload *httpPayload) (httpReply, error) {
	if in.receiveHeaders(reply.parts().header); in.faults.all != nil {
		in.release()
		return nil, in.unexpected(in.faults.sorted())
	}
	parser := &streamParser{entry: payload.entry, media: in.body.media, maxItemBytes: in.maxBytes}
	chunk := make([]byte, 16<<10)
	var broken error // It is told only after the items that came before it.
	next := func(model any) (bool, error) {
		for {
			var refused *ValidationError
			if found, err := parser.next(model); errors.As(err, &refused) {
				return false, in.unexpected(refused.Errors)
			} else if found || parser.isDone {
				return found, nil
			} else if broken != nil {
				return false, in.call.transportError(in.ctx, broken)
			}
			size, err := in.source.Read(chunk)
			parser.push(chunk[:size])
			if parser.hasEnded = err == io.EOF; !parser.hasEnded {
				broken = err
			}
		}
	}
	return reply, reply.parts().body.model.(httpItems).takeFrom(next, in.release)
}
