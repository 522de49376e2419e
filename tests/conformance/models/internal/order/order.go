// Package order is a model as a Go service would write it.
package order

import (
	"errors"
	"fmt"
)

func init() { fmt.Print("loaded") }

type Line struct {
	Quantity *int `json:"quantity"`
}

func (l Line) Validate() error {
	fmt.Println("checking")
	if l.Quantity == nil {
		return errors.New("there is no quantity")
	}
	if *l.Quantity < 1 || *l.Quantity > 99 {
		return errors.New("the quantity is out of range")
	}
	return nil
}
