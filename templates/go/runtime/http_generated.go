package runtime

// This file stands in for what the HTTP runtime needs from generated code. It is never copied.

// APICredentials has a field for each security scheme of an API.
type APICredentials struct{}

// placesOf points at the secret of a scheme, and for Basic at the user's name too.
func (c *APICredentials) placesOf(scheme string) (secret, username *string) {
	return nil, nil
}
