package runtime

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// RawResponse is a response as it came. It prints as its status and size.
type RawResponse struct {
	Status int
	Header http.Header
	// Body is empty for a stream.
	Body []byte
}

// Format implements fmt.Formatter, and shows no header or body.
func (r RawResponse) Format(f fmt.State, _ rune) {
	fmt.Fprintf(f, "status %d with %d bytes", r.Status, len(r.Body))
}

// StatusError is a failure that the operation declares. Body is struct{} where it has none.
type StatusError[Body any] struct {
	// Operation is such as "GET /pets/{id}".
	Operation string
	Status    int
	Body      Body
	// Reply is the operation's own type for this failure, which has its typed headers.
	Reply    any
	Response *RawResponse
}

func (e *StatusError[Body]) Error() string {
	return strings.TrimSpace(fmt.Sprintf("%s: %d %s", e.Operation, e.Status, http.StatusText(e.Status)))
}

// Format implements fmt.Formatter, so that no verb shows the body.
func (e *StatusError[Body]) Format(f fmt.State, verb rune) {
	fmt.Fprintf(f, fmt.FormatString(f, verb), e.Error())
}

func (e *StatusError[Body]) rawResponse() *RawResponse {
	return e.Response
}

// UnexpectedResponseError is a response whose status is not declared, or that breaks the contract.
type UnexpectedResponseError struct {
	Operation string
	Response  *RawResponse
	// Violations has paths that start with /status, /header or /body.
	Violations []Violation
}

func (e *UnexpectedResponseError) Error() string {
	return fmt.Sprintf("%s: unexpected response with status %d: %s", e.Operation, e.Response.Status, placesAndKeywords(e.Violations))
}

// Format implements fmt.Formatter, so that no verb shows the body.
func (e *UnexpectedResponseError) Format(f fmt.State, verb rune) {
	fmt.Fprintf(f, fmt.FormatString(f, verb), e.Error())
}

func (e *UnexpectedResponseError) rawResponse() *RawResponse {
	return e.Response
}

// RawResponseOf returns the response in any StatusError or UnexpectedResponseError, or else nil.
func RawResponseOf(err error) *RawResponse {
	var holder interface{ rawResponse() *RawResponse }
	if errors.As(err, &holder) {
		return holder.rawResponse()
	}
	return nil
}

// transportError leaves out the URL, and hides a cause that shows a credential.
func (call *httpCall) transportError(ctx context.Context, err error) error {
	if withURL, hasURL := err.(*url.Error); hasURL {
		err = withURL.Err
	}
	if cause := context.Cause(ctx); cause == context.DeadlineExceeded && !errors.Is(err, cause) {
		err = cause
	}
	message := err.Error()
	for _, secret := range call.secrets {
		if secret != "" {
			message = strings.ReplaceAll(message, secret, "<redacted>")
		}
	}
	if cause := err; message != err.Error() {
		err = &redactedError{message, func(target error) bool { return errors.Is(cause, target) }}
	}
	return fmt.Errorf("%s: %w", call.route.name, err)
}

// A redactedError answers errors.Is for a cause that it does not give out.
type redactedError struct {
	message string
	wraps   func(error) bool
}

func (e *redactedError) Error() string {
	return e.message
}

func (e *redactedError) Is(target error) bool {
	return e.wraps(target)
}
