package normalize

import "strings"

// A folding says what becomes of each byte.
type folding struct {
	actions [256]action
	decode  bool // decode the escapes of unreserved characters
}

type action uint8

const (
	keep action = iota
	escape
	percent // may start an escape
)

const notAllowedRaw = " \"<>[\\]^`{|}\x7f"

var (
	targetFolding  = newFolding(notAllowedRaw+"*$", true)
	patternFolding = newFolding(notAllowedRaw+"$", true)
	googleFolding  = newFolding("", false)
)

func newFolding(escaped string, standard bool) *folding {
	f := &folding{decode: standard}
	for c := range f.actions {
		if c > 0x7F || standard && c < ' ' || strings.IndexByte(escaped, byte(c)) >= 0 {
			f.actions[c] = escape
		}
	}
	f.actions['%'] = percent
	return f
}

// plain reports whether s holds only bytes that stay as they are. Nearly all text
// does, so it looks at eight bytes between branches.
func (f *folding) plain(s string) bool {
	a := &f.actions
	var seen action
	if len(s) < 8 {
		for i := range len(s) {
			seen |= a[s[i]]
		}
		return seen == keep
	}
	last := s[len(s)-8:]
	for ; len(s) > 8; s = s[8:] {
		seen |= a[s[0]] | a[s[1]] | a[s[2]] | a[s[3]] | a[s[4]] | a[s[5]] | a[s[6]] | a[s[7]]
	}
	s = last
	return seen|a[s[0]]|a[s[1]]|a[s[2]]|a[s[3]]|a[s[4]]|a[s[5]]|a[s[6]]|a[s[7]] == keep
}

func (f *folding) fold(s string) string {
	if f.plain(s) {
		return s
	}
	const hex = "0123456789ABCDEF"
	var out strings.Builder
	copied := 0 // s[:copied] is in out, folded
	for i := 0; i < len(s); i++ {
		c, start := s[i], i
		switch f.actions[c] {
		case keep:
			continue
		case percent:
			if i+2 >= len(s) || unhex(s[i+1]) < 0 || unhex(s[i+2]) < 0 {
				continue
			}
			c = byte(unhex(s[i+1])<<4 | unhex(s[i+2]))
			i += 2
		}
		folded := []byte{'%', hex[c>>4], hex[c&15]}
		if f.decode && unreserved(c) {
			folded = append(folded[:0], c)
		}
		if string(folded) == s[start:i+1] {
			continue
		}
		if copied == 0 {
			out.Grow(len(s) + 16)
		}
		out.WriteString(s[copied:start])
		out.Write(folded)
		copied = i + 1
	}
	if copied == 0 {
		return s
	}
	out.WriteString(s[copied:])
	return out.String()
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

func unreserved(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '-' || c == '.' || c == '_' || c == '~'
}
