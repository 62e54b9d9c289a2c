package scan

import (
	"strings"
	"unicode"
)

// Wildcard is the name of the group for every other crawler.
const Wildcard = "*"

// Names returns the names on a User-agent line with the given value. Either may
// be empty; firstWord is if it would be the same as name.
func (x *Syntax) Names(value string) (name, firstWord string) {
	if value == Wildcard || strings.HasPrefix(value, Wildcard) && x.FirstWord(value) == Wildcard {
		return Wildcard, ""
	}
	end := 0
	for end < len(value) && isTokenByte(value[end]) {
		end++
	}
	if x.TokenNames || end == len(value) {
		return value[:end], ""
	}
	if end = strings.IndexAny(value, "/(;,*"); end >= 0 {
		value = strings.TrimRightFunc(value[:end], x.isSpace)
	}
	if word := x.FirstWord(value); word != value {
		return value, word
	}
	return value, ""
}

// FirstWord returns s up to its first white space.
func (x *Syntax) FirstWord(s string) string {
	if end := strings.IndexFunc(s, x.isSpace); end >= 0 {
		return s[:end]
	}
	return s
}

// wordGap returns the place of the first space that may stand for a colon, or -1.
func (x *Syntax) wordGap(s string) int {
	if x.UnicodeSpace {
		return strings.IndexFunc(s, unicode.IsSpace)
	}
	return strings.IndexAny(s, " \t")
}

func (x *Syntax) isSpace(r rune) bool {
	return asciiSpace(r) || x.UnicodeSpace && unicode.IsSpace(r)
}

func asciiSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }

func isTokenByte(c byte) bool { return (c|0x20)-'a' < 26 || c == '-' || c == '_' }
