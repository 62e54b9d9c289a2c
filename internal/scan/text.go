// Package scan turns the bytes of a robots.txt into lines with a key and a value.
// The parser, the linter and the audit all read through it, so they can't disagree.
package scan

import (
	"bytes"
	"io"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robotstxt/robotstxt/normalize"
)

// A Syntax is a table of the choices on which readers of robots.txt differ.
type Syntax struct {
	DecodeUTF16  bool
	PartialMark  bool // skip the first one or two bytes of a UTF-8 byte-order mark too
	UnicodeSpace bool
	Lenient      bool // take misspelt keys and missing colons
	KeyPrefix    bool // take any key that starts like a known one
	TokenNames   bool // a name is a run of letters, - and _
	MaxLine      int  // if not 0, a line ends at its first NUL or after this many bytes
}

// The syntax of each dialect. Google's parser reads a line into a C string of
// 16,664 bytes.
var (
	Standard = &Syntax{DecodeUTF16: true, UnicodeSpace: true, Lenient: true}
	Strict   = &Syntax{}
	Google   = &Syntax{PartialMark: true, Lenient: true, KeyPrefix: true, TokenNames: true, MaxLine: 16_663}
)

// UTF8Mark is the byte-order mark in UTF-8.
const UTF8Mark = "\uFEFF"

// IsUTF16 reports whether body starts with a UTF-16 byte-order mark.
func IsUTF16(body []byte) bool {
	return bytes.HasPrefix(body, []byte{0xFF, 0xFE}) || bytes.HasPrefix(body, []byte{0xFE, 0xFF})
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// ReadRaw reads r until it ends or holds more text than counts, and returns the
// bytes as they came.
func ReadRaw(r io.Reader) ([]byte, error) {
	var raw bytes.Buffer
	text := transform.NewReader(io.TeeReader(r, &raw), decoder())
	n, err := io.Copy(io.Discard, io.LimitReader(text, normalize.MaxBytes+1))
	if err == nil && n > normalize.MaxBytes {
		// Decoding can lengthen text, and a syntax that doesn't decode needs its fill too.
		_, err = raw.ReadFrom(io.LimitReader(r, int64(normalize.MaxBytes+1-raw.Len())))
	}
	return raw.Bytes(), err
}

// Decode returns all the text of body, in memory of its own.
func (x *Syntax) Decode(body []byte) []byte {
	if x.DecodeUTF16 {
		// The decoder fails on nothing: it replaces what is malformed.
		text, _, _ := transform.Bytes(decoder(), body)
		return text
	}
	return bytes.Clone(body[x.MarkLength(string(body[:min(len(body), len(UTF8Mark))])):])
}

// MarkLength returns how many bytes at the start of text are a UTF-8 byte-order mark.
func (x *Syntax) MarkLength(text string) int {
	for n := len(UTF8Mark); n > 0; n-- {
		if strings.HasPrefix(text, UTF8Mark[:n]) && (x.PartialMark || n == len(UTF8Mark)) {
			return n
		}
	}
	return 0
}

// Text returns the part of body's text that counts, and whether there was more.
func (x *Syntax) Text(body []byte) (text string, truncated bool) {
	enough := normalize.MaxBytes + 4
	if IsUTF16(body) {
		enough *= 2
	}
	kept, truncated := normalize.Truncate(x.Decode(body[:min(len(body), enough)]))
	// Decode's copy has no other owner, so a second one would only cost time.
	return unsafe.String(unsafe.SliceData(kept), len(kept)), truncated
}
