package weburl

import (
	"math/bits"
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// PlainTarget is a short cut for the URLs, nearly all, that are valid and need no
// folding: it returns their path and query in one pass. For any other it returns "",
// which says nothing about them.
func PlainTarget(url string) string {
	if len(url) < len("https://")+8 || len(url) > MaxBytes {
		return ""
	}
	var seen uint32
	t, target := marks, url
	if url[0] != '/' {
		start := len("https://")
		if url[:len("https://")] != "https://" {
			if start = len("http://"); url[:len("http://")] != "http://" {
				return ""
			}
		}
		at := start
		for ; seen&stops == 0; at += 8 {
			if at > len(url)-8 {
				if at = len(url) - 8; t.Of(url[at:])&stops == 0 {
					return ""
				}
			}
			seen |= t.Of(url[at : at+8])
		}
		end := at - 8 + bits.TrailingZeros32(seen)
		if end == start || url[end] != '/' {
			return ""
		}
		target = url[end:]
	}

	// Steps overlap by a byte, so that each "/." lies within one. The last is the
	// URL's last eight bytes, however short the target is.
	m := t.Of(url[len(url)-8:])
	dotted := m & (m >> 9)
	seen |= m
	for rest := target; len(rest) > 8; rest = rest[7:] {
		m := t.Of(rest)
		seen, dotted = seen|m, dotted|m&(m>>9)
	}
	if seen&unusual|dotted&(stops>>1) != 0 {
		return ""
	}
	return target
}

// The marks of each class.
const (
	stops   = 0xFF     // / : @ ?
	unusual = 0xFF0000 // a byte that may need folding, or that starts a fragment
)

var marks = ascii.NewMarks(func(c byte) int {
	switch {
	case strings.IndexByte("/:@?", c) >= 0:
		return 0
	case c == '.':
		return 1
	case !ascii.Plain(c):
		return 2
	}
	return -1
})
