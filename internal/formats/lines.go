package formats

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"gridwright/internal/wire"
)

// Lines gives the line of a file behind a pointer into the request that was read from it, or 0 if there is none.
type Lines func(pointer string) int

// origins holds, for the pointer of an array, the line of each item, and for that of any other field its one line.
type origins map[string][]int32

func (o origins) add(pointer string, line int) { o[pointer] = append(o[pointer], int32(line)) }

// line implements [Lines]. A fault in a whole array lies on the line of its first item.
func (o origins) line(pointer string) int {
	item := 0
	for pointer != "" {
		if lines := o[pointer]; item < len(lines) {
			return int(lines[item])
		}
		slash := max(strings.LastIndexByte(pointer, '/'), 0)
		item, _ = strconv.Atoi(pointer[slash+1:]) // a field's name leaves 0
		pointer = pointer[:slash]
	}
	return 0
}

// strippedAdvice is for a body without line breaks, which is what `curl -d @file` makes of a file.
const strippedAdvice = "the body has no line breaks; curl -d strips them, so send the file with --data-binary @file"

func hasLineBreak(text []byte) bool { return bytes.ContainsAny(text, "\r\n") }

// needLines refuses a body that cannot be a whole file of lines.
func needLines(text []byte) error {
	switch {
	case len(bytes.TrimFunc(text, isPadding)) == 0:
		return wire.RefuseAt(wire.Malformed, wire.OnLine(1), "the file is empty; send it with --data-binary @file")
	case !hasLineBreak(text):
		return wire.RefuseAt(wire.Malformed, wire.OnLine(1), "%s, or end a file of one line with a line break", strippedAdvice)
	}
	return nil
}

// isPadding counts in the byte order mark that joining two files leaves, and the Ctrl-Z that ends one saved under DOS.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1a' }

func trim(text string) string { return strings.TrimFunc(text, isPadding) }

// cutLine splits a text at its first LF, CRLF or CR.
func cutLine(text string) (line, rest string) {
	for i := range len(text) {
		switch text[i] {
		case '\n':
			return text[:i], text[i+1:]
		case '\r':
			return text[:i], strings.TrimPrefix(text[i+1:], "\n")
		}
	}
	return text, ""
}

// filledLines yields the number and the text, without padding, of each line that has any.
func filledLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := 1, text; rest != ""; number++ {
			var line string
			line, rest = cutLine(rest)
			if line = trim(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}
