package runtime

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
)

// The errors by which a server's method, or Authenticate, refuses a request. They may be wrapped.
var (
	ErrUnauthorized   = errors.New("the credentials are not valid")
	ErrForbidden      = errors.New("the credentials do not allow this")
	ErrNotImplemented = errors.New("the operation is not implemented")
)

// HTTPProblem is a refusal, or a 500. It marshals as RFC 9457 says.
type HTTPProblem struct {
	Status int
	Detail string
	// Errors has paths that start at the call, such as /query/limit or /body/amount.
	Errors []Violation
}

// MarshalJSON implements json.Marshaler.
func (p HTTPProblem) MarshalJSON() ([]byte, error) {
	type problemError struct {
		Pointer string `json:"pointer"`
		Detail  string `json:"detail"`
		Keyword string `json:"keyword"`
	}
	listed := make([]problemError, len(p.Errors))
	for i, violation := range p.Errors {
		listed[i] = problemError{violation.Path, violation.Message, violation.Keyword}
	}
	return json.Marshal(struct {
		Type   string         `json:"type"`
		Title  string         `json:"title"`
		Status int            `json:"status"`
		Detail string         `json:"detail"`
		Errors []problemError `json:"errors"`
	}{"about:blank", http.StatusText(p.Status), p.Status, p.Detail, listed})
}

func (x *httpExchange) refuseWith(status int, detail string, violations ...Violation) {
	problem, header := HTTPProblem{status, detail, violations}, x.response.Header()
	if x.hasAnswered = true; status == http.StatusUnauthorized {
		header["Www-Authenticate"] = challengesOf(x.route)
	}
	if x.options.WriteProblem != nil {
		x.options.WriteProblem(x.response, x.request, problem)
		return
	}
	data, _ := problem.MarshalJSON() // It holds only strings and a number.
	header.Set("Content-Type", "application/problem+json")
	x.response.WriteHeader(status)
	_, _ = x.response.Write(data)
}

// challengesOf names each scheme of a route. An API key has no registered scheme, but a 401 needs one.
func challengesOf(route *httpRoute) (challenges []string) {
	for _, requirement := range route.security {
		for _, scheme := range requirement.schemes {
			challenge := "ApiKey"
			if scheme.kind == "token" {
				challenge = scheme.key
			} else if scheme.kind == "basic" {
				challenge = `Basic realm="api", charset="UTF-8"`
			}
			if !slices.Contains(challenges, challenge) {
				challenges = append(challenges, challenge)
			}
		}
	}
	return challenges
}

// failWith answers for an error, with nothing of its text. It aborts a response that has begun.
func (x *httpExchange) failWith(err error) {
	switch {
	case x.hasAnswered:
		x.tellOf(err)
		panic(http.ErrAbortHandler)
	case errors.Is(err, ErrUnauthorized):
		x.refuseWith(http.StatusUnauthorized, "The credentials are not valid.")
	case errors.Is(err, ErrForbidden):
		x.refuseWith(http.StatusForbidden, "The credentials do not allow this.")
	case errors.Is(err, ErrNotImplemented):
		x.refuseWith(http.StatusNotImplemented, "The operation is not implemented.")
	default:
		x.tellOf(err)
		x.refuseWith(http.StatusInternalServerError, "The server could not answer.")
	}
}

func (x *httpExchange) tellOf(err error) {
	ctx := x.request.Context()
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		return // The client has gone, which is no fault of the server's.
	}
	if err = fmt.Errorf("%s: %w", cmp.Or(x.route, &httpRoute{name: "routing"}).name, err); x.options.OnError != nil {
		x.options.OnError(x.request, err)
	} else {
		slog.ErrorContext(ctx, "could not answer a request", "error", err)
	}
}

// An invalidReplyError prints only paths and keywords, and unwraps to a *ValidationError.
type invalidReplyError struct {
	violations []Violation
}

func (e *invalidReplyError) Error() string {
	return "the reply is not valid: " + placesAndKeywords(e.violations)
}

func (e *invalidReplyError) Unwrap() error {
	return &ValidationError{Errors: e.violations}
}
