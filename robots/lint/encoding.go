package lint

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/robotstxt/robotstxt/internal/scan"
)

// checkText reports whether the file is text at all. If not, one finding says so.
func (c *checker) checkText() bool {
	if start := c.text[:min(len(c.text), 1024)]; 4*strings.Count(start, "\x00") <= len(start) {
		return true
	}
	first := c.line(1)
	c.report(first, 0, Encoding, Error, "the file is full of NUL bytes, as UTF-32 or UTF-16 without a byte-order mark is, and no crawler can read it; save it as UTF-8")
	return false
}

// checkMark comes last, since its edits refer to the body and it stands first.
func (c *checker) checkMark() {
	// Were the text to start with a second mark, that one would take over.
	safe := !strings.HasPrefix(c.text, scan.UTF8Mark) && !scan.IsUTF16([]byte(c.text[:min(len(c.text), 2)]))
	switch {
	case scan.IsUTF16(c.body):
		d := c.report(c.line(1), 0, Encoding, Error, "the file is UTF-16, in which Google and most other crawlers find no rules; save it as UTF-8")
		d.Edit = &Edit{End: len(c.body), Text: c.text, Safe: safe && len(c.text) <= MaxBytes}
	case bytes.HasPrefix(c.body, []byte(scan.UTF8Mark)):
		d := c.report(c.line(1), 0, BOM, Note, "the file starts with a byte-order mark, which Google skips but some parsers take as part of the first key; save it without one")
		d.Edit = &Edit{End: len(scan.UTF8Mark), Safe: safe}
	default:
		return
	}
	last := len(c.found) - 1
	c.found = slices.Insert(c.found[:last], 0, c.found[last])
}

// checkCharacters reports the first bad character of a line, and returns whether
// the line is still worth reading.
func (c *checker) checkCharacters(line scan.Line) bool {
	whole := line.Whole.In(c.text)
	content, _, _ := strings.Cut(whole, "#")
	at, fault := badByte(whole)
	switch {
	case at < 0:
	case at < len(content):
		c.report(line, line.Whole.Start+at, Encoding, Error, fault)
		return line.Kind > scan.Unknown
	default:
		c.report(line, line.Whole.Start+at, Encoding, Note, fmt.Sprintf(
			"this comment holds the byte 0x%02X, which isn't UTF-8 text; crawlers skip it, but some parsers fail on it: save the file as UTF-8", whole[at]))
	}

	span, plain := withoutInvisibles(content)
	if span.End == 0 || reading(scan.Google, content) == reading(scan.Google, content[:span.Start]+plain+content[span.End:]) {
		return true
	}
	r, _ := utf8.DecodeRuneInString(content[span.Start:])
	kind, remedy := "an invisible character", "delete it"
	if unicode.IsSpace(r) {
		kind, remedy = "a no-break or wide space", "write a plain space or none"
	}
	span = scan.Span{Start: line.Whole.Start + span.Start, End: line.Whole.Start + span.End}
	c.report(line, span.Start, Encoding, Error, fmt.Sprintf("%U, %s, makes Google misread this line; %s", r, kind, remedy)).mend(span, plain)
	return false
}

// badByte finds the first NUL or byte that isn't UTF-8.
func badByte(text string) (at int, fault string) {
	for i, r := range text {
		if r == 0 {
			return i, "Google stops reading a line at a NUL byte, and other crawlers may not; delete it"
		}
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i, fmt.Sprintf("the byte 0x%02X isn't UTF-8, so crawlers read it as %%%02X and not as a letter; save the file as UTF-8", text[i], text[i])
		}
	}
	return -1, ""
}

// withoutInvisibles returns the span from the first invisible character to the last,
// and its text with plain spaces for wide ones and the others dropped. Between two
// letters of another script they belong to the word, as in Persian or Japanese.
func withoutInvisibles(text string) (span scan.Span, plain string) {
	invisible := func(r rune) bool { return r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)) }
	script := func(r rune, size int) bool { return size > 1 && !invisible(r) }
	var out []byte
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		if !invisible(r) || script(utf8.DecodeLastRuneInString(text[:i])) && script(utf8.DecodeRuneInString(text[end:])) {
			continue
		}
		if span.End == 0 {
			span = scan.Span{Start: i, End: i}
		}
		out, span.End = append(out, text[span.End:i]...), end
		if unicode.IsSpace(r) && strings.TrimLeftFunc(text[end:min(end+64, len(text))], unicode.IsSpace) != "" {
			out = append(out, ' ')
		}
	}
	return span, string(out)
}
