package runtime

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A bodyPart is one part of a multipart body.
type bodyPart struct {
	HTTPFile
	name        string
	hasFilename bool
}

var (
	partNameEscapes   = strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`)
	partNameUnescapes = strings.NewReplacer("%22", `"`, "%0D", "\r", "%0A", "\n")
)

// joinedParts takes its boundary from a hash of the parts, which they cannot themselves hold.
func joinedParts(parts []bodyPart) (body []byte, boundary string) {
	heads, digest, size := make([]string, len(parts)), sha256.New(), 0
	for i, part := range parts {
		head := `Content-Disposition: form-data; name="` + partNameEscapes.Replace(part.name) + `"`
		if part.hasFilename {
			head += `; filename="` + partNameEscapes.Replace(part.Filename) + `"`
		}
		if part.ContentType != "" {
			head += "\r\nContent-Type: " + part.ContentType
		}
		heads[i], size = head, size+len(head)+len(part.Data)+64
		digest.Write([]byte(head))
		digest.Write(part.Data)
	}
	boundary = hex.EncodeToString(digest.Sum(nil)[:24])
	body = make([]byte, 0, size+64)
	for i, part := range parts {
		body = append(body, "--"+boundary+"\r\n"+heads[i]+"\r\n\r\n"...)
		body = append(append(body, part.Data...), "\r\n"...)
	}
	return append(body, "--"+boundary+"--\r\n"...), boundary
}

// splitParts gives parts that share the body's memory.
func splitParts(body []byte, boundary string) (parts []bodyPart, ok bool) {
	if boundary == "" {
		return nil, false
	}
	delimiter := []byte("\r\n--" + boundary)
	rest, isLast, ok := []byte(nil), false, false
	if bytes.HasPrefix(body, delimiter[2:]) {
		rest, isLast, ok = afterDelimiter(body[len(delimiter)-2:])
	}
	if !ok {
		_, rest, isLast, ok = cutAtDelimiter(body, delimiter)
	}
	for ok && !isLast {
		var content []byte
		var part bodyPart
		if content, rest, isLast, ok = cutAtDelimiter(rest, delimiter); ok {
			part, ok = parsedPart(content)
			parts = append(parts, part)
		}
	}
	return parts, ok
}

// cutAtDelimiter passes over the lines that only start as the delimiter does.
func cutAtDelimiter(body, delimiter []byte) (before, after []byte, isLast, found bool) {
	for from := 0; ; {
		at := bytes.Index(body[from:], delimiter)
		if at < 0 {
			return nil, nil, false, false
		}
		from += at + len(delimiter)
		if after, isLast, found = afterDelimiter(body[from:]); found {
			return body[:from-len(delimiter)], after, isLast, true
		}
	}
}

func afterDelimiter(rest []byte) (after []byte, isLast, ok bool) {
	rest, isLast = bytes.CutPrefix(rest, []byte("--"))
	after, ok = bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte("\r\n"))
	return after, isLast, ok || isLast && len(bytes.TrimSpace(after[:min(len(after), 1)])) == 0
}

func parsedPart(content []byte) (part bodyPart, hasName bool) {
	head, data, hasBlankLine := bytes.Cut(content, []byte("\r\n\r\n"))
	if !hasBlankLine && !bytes.HasSuffix(head, []byte("\r\n")) || bytes.HasPrefix(content, []byte("\r\n")) {
		return part, false
	}
	part.Data = data[:len(data):len(data)]
	for _, line := range strings.Split(string(head), "\r\n") {
		switch name, text, _ := strings.Cut(line, ":"); strings.ToLower(name) {
		case "content-type":
			part.ContentType = trimHeaderSpace(text)
		case "content-disposition":
			part.name, hasName = headerParameter(text, "name")
			part.Filename, part.hasFilename = headerParameter(text, "filename")
		}
	}
	part.name = partNameUnescapes.Replace(part.name)
	part.Filename = partNameUnescapes.Replace(part.Filename[strings.LastIndexAny(part.Filename, `/\`)+1:])
	if part.Filename == "." || part.Filename == ".." {
		part.Filename = ""
	}
	return part, hasName
}
