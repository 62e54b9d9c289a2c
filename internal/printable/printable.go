// Package printable makes text from a file or URL safe to write out. What can't
// be written becomes percent-escapes, which mean the same in a rule or URL.
package printable

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// UTF8 escapes the bytes of s that aren't UTF-8, which JSON would lose.
func UTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return escape(s, func(rune) bool { return true })
}

// Text also escapes control and invisible characters, for a terminal.
func Text(s string) string {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return escape(s, unicode.IsPrint)
		}
	}
	return s
}

// Short is Text, cut to a length that suits a message.
func Short(s string) string {
	const most = 100
	if len(s) <= most {
		return Text(s)
	}
	end := most
	for end > most-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return Text(s[:end]) + "…"
}

func escape(s string, keep func(rune) bool) string {
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if invalid := r == utf8.RuneError && size == 1; !invalid && keep(r) {
			out.WriteString(s[:size])
		} else {
			for i := range size {
				fmt.Fprintf(&out, "%%%02X", s[i])
			}
		}
		s = s[size:]
	}
	return out.String()
}
