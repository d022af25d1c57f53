package formats

import (
	"bytes"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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
	case !bytes.ContainsFunc(text, func(r rune) bool { return !isBlank(r) }):
		return wire.RefuseAt(wire.Malformed, wire.OnLine(1), "the file is empty; send it with --data-binary @file")
	case !hasLineBreak(text):
		return wire.RefuseAt(wire.Malformed, wire.OnLine(1), "%s, or end a file of one line with a line break", strippedAdvice)
	}
	return nil
}

// isPadding counts in the byte order mark that joining two files leaves, and the Ctrl-Z that ends one saved under DOS.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1a' }

// isBlank knows what an empty row is made of.
func isBlank(r rune) bool { return r == ',' || r == ';' || isPadding(r) }

func trim(text string) string {
	isInk := func(c byte) bool { return ' ' < c && c < utf8.RuneSelf }
	if text == "" || isInk(text[0]) && isInk(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, isPadding)
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// cutLine splits a text before its first line end.
func cutLine(text string) (line, rest string) {
	i := 0
	for i < len(text) && !isLineEnd(text[i]) {
		i++
	}
	return text[:i], text[i:]
}

// skipLineEnds consumes each LF, CRLF and CR at the start of a text, and counts them into the line's number.
func skipLineEnds(text string, line int) (string, int) {
	i := 0
	for ; i < len(text) && isLineEnd(text[i]); i++ {
		if text[i] == '\r' || i == 0 || text[i-1] != '\r' {
			line++
		}
	}
	return text[i:], line
}

// filledLines yields the number and the text, without padding, of each line that has any.
func filledLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for rest, number := text, 1; rest != ""; rest, number = skipLineEnds(rest, number) {
			for rest != "" && rest[0] == ' ' {
				rest = rest[1:]
			}
			var line string
			line, rest = cutLine(rest)
			if line = trim(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}
