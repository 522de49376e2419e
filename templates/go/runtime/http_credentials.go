package runtime

import "fmt"

// BasicCredentials is for HTTP's Basic scheme. It prints as <redacted>.
type BasicCredentials struct {
	Username, Password string
}

// Format implements fmt.Formatter, and shows nothing.
func (BasicCredentials) Format(f fmt.State, _ rune) {
	fmt.Fprint(f, "<redacted>")
}

// MarshalText implements encoding.TextMarshaler, which loggers use, and shows nothing.
func (BasicCredentials) MarshalText() ([]byte, error) {
	return []byte("<redacted>"), nil
}

// Format implements fmt.Formatter, and shows nothing.
func (APICredentials) Format(f fmt.State, _ rune) {
	fmt.Fprint(f, "<redacted>")
}

// MarshalText implements encoding.TextMarshaler, which loggers use, and shows nothing.
func (APICredentials) MarshalText() ([]byte, error) {
	return []byte("<redacted>"), nil
}
