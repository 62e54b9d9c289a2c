package normalize

import (
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// A folding says what becomes of each byte.
type folding struct {
	changes  [256]bool // the byte is escaped, or starts an escape
	standard bool      // decode the escapes of unreserved characters, and resolve dot segments
}

const notAllowedRaw = " \"<>[\\]^`{|}\x7f"

var (
	targetFolding  = newFolding(notAllowedRaw+"*$", true)
	patternFolding = newFolding(notAllowedRaw+"$", true)
	googleFolding  = newFolding("", false)
)

func newFolding(escaped string, standard bool) *folding {
	f := &folding{standard: standard}
	for c := range f.changes {
		f.changes[c] = c == '%' || c > 0x7F || standard && c < ' ' || strings.IndexByte(escaped, byte(c)) >= 0
	}
	return f
}

// fold returns s itself if nothing in it changes.
func (f *folding) fold(s string) string {
	const hex = "0123456789ABCDEF"
	var buffer [128]byte
	out, copied := buffer[:0], 0 // s[:copied] is in out, folded
	for i := f.nextChange(s, 0); i < len(s); i = f.nextChange(s, i+1) {
		c, start := s[i], i
		decode := false
		if c == '%' {
			if i+2 >= len(s) || unhex(s[i+1])|unhex(s[i+2]) < 0 {
				continue
			}
			c, i = byte(unhex(s[i+1])<<4|unhex(s[i+2])), i+2
			if decode = f.standard && ascii.Unreserved(c); !decode && s[i-1] < 'a' && s[i] < 'a' {
				continue
			}
		}
		if copied < start {
			out = append(out, s[copied:start]...)
		}
		if copied = i + 1; decode {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	if copied == 0 {
		return s
	}
	return string(append(out, s[copied:]...))
}

func (f *folding) nextChange(s string, i int) int {
	for uint(i) < uint(len(s)) && !f.changes[s[i]] {
		i++
	}
	return i
}

func unhex(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case (c|0x20)-'a' < 6:
		return int((c|0x20)-'a') + 10
	}
	return -1
}
