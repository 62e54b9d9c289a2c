// Package ascii classifies bytes, and compares text without regard to ASCII letter
// case. The strings package folds Unicode too, which would let the Kelvin sign
// stand for a K.
package ascii

import "strings"

func lower(c byte) byte {
	if c-'A' < 26 {
		return c + 'a' - 'A'
	}
	return c
}

// Lower returns s with A to Z in lower case and every other byte unchanged.
func Lower(s string) string {
	for i := range len(s) {
		if lower(s[i]) != s[i] {
			b := []byte(s)
			for ; i < len(b); i++ {
				b[i] = lower(b[i])
			}
			return string(b)
		}
	}
	return s
}

// Compare orders strings by length and then by content, ignoring case.
func Compare(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	for i := range len(a) {
		if a[i] != b[i] && lower(a[i]) != lower(b[i]) {
			return int(lower(a[i])) - int(lower(b[i]))
		}
	}
	return 0
}

// Equal reports whether a and b differ in case alone.
func Equal(a, b string) bool { return len(a) == len(b) && (a == b || Compare(a, b) == 0) }

// HasPrefix reports whether s starts with prefix, ignoring case.
func HasPrefix(s, prefix string) bool {
	return len(s) >= len(prefix) && Compare(s[:len(prefix)], prefix) == 0
}

// Visible reports whether c is ASCII, and neither a control nor a space.
func Visible(c byte) bool { return c-'!' <= '~'-'!' }

// Unreserved reports whether c means the same in a URL raw and escaped.
func Unreserved(c byte) bool {
	return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '-' || c == '.' || c == '_' || c == '~'
}

// Plain reports whether c is a byte that no folding changes and that ends no part
// of a URL.
func Plain(c byte) bool { return Unreserved(c) || strings.IndexByte("!&'()+,;=", c) >= 0 }
