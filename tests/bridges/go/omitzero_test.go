//go:build go1.24

package use

import "testing"

func TestOmitzeroLeavesOutAnAbsentMaybe(t *testing.T) {
	type patch struct {
		Note Maybe[*string] `json:"note,omitzero"`
	}
	keeps[patch](t, `{}`, `{"note":null}`, `{"note":""}`)
}
