// Package formats reads users' files into the same requests that JSON gives, and writes answers as tables and text.
package formats

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gridwright/internal/limits"
	"gridwright/internal/wire"
)

const charsetAdvice = "save it as UTF-8, or name its encoding, such as ?charset=windows-1252 or ?charset=windows-1251"

// Text returns a body as UTF-8 without a byte order mark. A mark decides the encoding; then charset, if it is not empty.
func Text(body []byte, charset string) ([]byte, error) {
	if isWorkbook(body) {
		return nil, wire.RefuseAt(wire.Malformed, wire.OnLine(1), "this is a workbook or an archive, not text; save the sheet as CSV")
	}
	named := unicode.UTF8
	if charset != "" {
		var err error
		if named, err = htmlindex.Get(charset); err != nil {
			return nil, wire.RefuseAt(wire.Invalid, wire.InQuery("charset"),
				"%s is not a known encoding; use a name such as utf-8, utf-16le or windows-1251", wire.Quote(charset))
		}
	}
	text, markedUTF8 := bytes.CutPrefix(body, []byte("\uFEFF"))
	markedUTF16 := bytes.HasPrefix(body, []byte{0xFF, 0xFE}) || bytes.HasPrefix(body, []byte{0xFE, 0xFF})
	bad := -1
	if markedUTF16 || !markedUTF8 && named != unicode.UTF8 {
		var err error
		if text, err = transcode(body, unicode.BOMOverride(named.NewDecoder())); err != nil {
			return nil, err
		}
		bad = bytes.Index(text, []byte("\uFFFD")) // what a decoder leaves for bytes that it does not know
	} else if !utf8.Valid(text) {
		bad = bytes.IndexRune(text, utf8.RuneError)
	}
	if bad < 0 {
		bad = bytes.IndexByte(text, 0) // UTF-16 without a mark, or a binary file
	}
	if bad >= 0 {
		return nil, wire.RefuseAt(wire.Malformed, wire.OnLine(wire.LineAfter(text[:bad])),
			"the bytes after %s are not text in the expected encoding; %s", wire.Quote(lineStart(text[:bad])), charsetAdvice)
	}
	return text, nil
}

// transcode turns a body into UTF-8, which may not be larger than a body in UTF-8 could have been.
func transcode(body []byte, decoder transform.Transformer) ([]byte, error) {
	const mostBytesForOne = 3
	text := make([]byte, min(mostBytesForOne*len(body), max(len(body), limits.DefaultBody)))
	size, _, err := decoder.Transform(text, body, true)
	switch {
	case errors.Is(err, transform.ErrShortDst):
		return nil, wire.Refuse(wire.BodyTooLarge, "in UTF-8 the body is above the limit of %s", humanize.IBytes(uint64(len(text))))
	case err != nil:
		return nil, wire.RefuseAt(wire.Malformed, wire.OnLine(wire.LineAfter(text[:size])), "the text cannot be decoded; %s", charsetAdvice)
	}
	return text[:size], nil
}

// isWorkbook knows the first bytes of .xlsx and .ods, which are zip archives, and of .xls.
func isWorkbook(body []byte) bool {
	return bytes.HasPrefix(body, []byte("PK\x03\x04")) || bytes.HasPrefix(body, []byte("\xD0\xCF\x11\xE0"))
}

// lineStart returns the last, unfinished line of a text.
func lineStart(text []byte) []byte { return text[bytes.LastIndexAny(text, "\r\n")+1:] }
