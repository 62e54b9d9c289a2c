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
	m, rest := marks, url
	switch {
	case url[:len("https://")] == "https://":
		rest = url[len("https://"):]
	case url[:len("http://")] == "http://":
		rest = url[len("http://"):]
	case url[0] != '/':
		return ""
	}
	if len(rest) < len(url) && rest[0] == '/' {
		return ""
	}

	// The last step takes the URL's last eight bytes, which may overlap the one before.
	last, seen := url[len(url)-8:], uint32(0)
	for ; len(rest) > 8; rest = rest[8:] {
		if seen |= m.Of(rest); seen&stops != 0 {
			break
		}
	}
	if seen&stops == 0 {
		rest = last
		seen |= m.Of(last)
	}
	end := bits.TrailingZeros32(seen | 1<<8)
	if end == 8 || rest[end] != '/' {
		return ""
	}

	// These steps overlap by a byte, so that each "/." lies within one.
	target := rest[end:]
	for rest = target; len(rest) > 8; rest = rest[7:] {
		seen |= m.Of(rest)
	}
	if (seen|m.Of(last))&(dotAfterStop|unusual) != 0 {
		return ""
	}
	return target
}

// The fields of a sum of marks.
const (
	// A bit for each place that holds a stop: / : @ or ?.
	stops = 0xFF
	// Two bits for each place count a stop there, and a dot in the next. Both make 2.
	dotAfterStop = 0xAAAA << 8
	// A count of the bytes that may need folding, or that start a fragment.
	unusual = 0xF << 24
)

var marks = ascii.NewMarks(func(c byte, place int) uint32 {
	switch {
	case strings.IndexByte("/:@?", c) >= 0:
		return 1<<place | 1<<(8+2*place)
	case c == '.' && place > 0:
		return 1 << (8 + 2*(place-1))
	case !ascii.Plain(c):
		return 1 << 24
	}
	return 0
})
