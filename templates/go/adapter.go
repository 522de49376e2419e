// This file makes a type for encoding/json answer as a port. It is laid over the model's module for
// one build, perhaps inside its main package, so every name in it has a prefix.

package main

import (
	samewiseJSON "encoding/json"
	samewiseFmt "fmt"
	samewiseOS "os"
)

type samewiseReply map[string]interface{}

func samewiseAnswer(model interface{}, document []byte) samewiseReply {
	err := samewiseJSON.Unmarshal(document, model)
	if checked, ok := model.(interface{ Validate() error }); ok && err == nil {
		err = checked.Validate()
	}
	if err != nil {
		return samewiseReply{"valid": false, "message": err.Error()}
	}
	text, err := samewiseJSON.Marshal(model)
	if err != nil {
		return samewiseReply{"valid": true, "text": "", "message": err.Error()}
	}
	return samewiseReply{"valid": true, "text": string(text)}
}

// samewiseServe answers until its input ends. Its first argument is the mark of a reply.
func samewiseServe(name string, fresh func() interface{}) {
	requests, replies := samewiseJSON.NewDecoder(samewiseOS.Stdin), samewiseOS.Stdout
	samewiseOS.Stdout = samewiseOS.Stderr
	for {
		var request struct {
			ID       int
			Op, Text string
			Base64   []byte
		}
		if requests.Decode(&request) != nil {
			samewiseOS.Exit(0)
		}
		reply := samewiseReply{"protocol": 1, "name": name, "reports": []string{"text", "entries"}}
		if request.Op != "hello" {
			reply = samewiseAnswer(fresh(), append(request.Base64, request.Text...))
		}
		reply["id"] = request.ID
		line, _ := samewiseJSON.Marshal(reply)
		samewiseFmt.Fprintf(replies, "\n%s%s\n", samewiseOS.Args[1], line)
	}
}
