// Package weburl takes URLs apart without changing their spelling, which
// net/url does not promise, and without allocating.
package weburl

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/printable"
)

// MaxBytes is the longest input that Split takes.
const MaxBytes = 32 << 10

// ErrInvalid is what every error of this package wraps.
var ErrInvalid = errors.New("invalid URL")

// Split cuts an absolute http or https URL into its scheme and authority, and
// the rest. A path has an empty site. White space around the input is dropped.
func Split(input string) (site, rest string, err error) {
	site, rest, _, err = Survey(input)
	return site, rest, err
}

// Survey is Split that also reports whether the URL is plain: it has no fragment, and
// no byte that any folding changes. Nearly all are, and need no other pass.
func Survey(input string) (site, rest string, plain bool, err error) {
	if len(input) > MaxBytes {
		return "", "", false, Invalid(input, "it is longer than 32 KiB")
	}
	s := input
	if s != "" && (!ascii.Visible(s[0]) || !ascii.Visible(s[len(s)-1])) {
		s = strings.TrimSpace(s)
	}
	var start int
	switch {
	case strings.HasPrefix(s, "https://"):
		start = len("https://")
	case strings.HasPrefix(s, "/"):
		return "", s, classes.Union(s)&unusual == 0, nil
	case strings.HasPrefix(s, "http://") || ascii.HasPrefix(s, "http://"):
		start = len("http://")
	case ascii.HasPrefix(s, "https://"):
		start = len("https://")
	default:
		return "", "", false, Invalid(input, "it starts with none of http://, https:// and /")
	}

	authority := s[start:]
	seen := classes.Union(authority)
	if slash := strings.IndexByte(authority, '/'); slash >= 0 {
		authority = authority[:slash]
	}
	if authority == "" || seen != 0 && classes.Union(authority) != 0 {
		if end := strings.IndexAny(authority, "?#"); end >= 0 {
			authority = authority[:end]
		}
		if fault := authorityFault(authority); fault != "" {
			return "", "", false, Invalid(input, fault)
		}
	}
	return s[:start+len(authority)], s[start+len(authority):], seen&unusual == 0, nil
}

const (
	unusual   = 1 << iota
	delimiter // plain in a path, but not in an authority
)

var classes = ascii.NewClasses(unusual, map[string]uint32{ascii.PlainInURL: 0, ":@?": delimiter})

func authorityFault(authority string) string {
	host := authority[strings.LastIndexByte(authority, '@')+1:]
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	switch {
	case host == "" || host[0] == ':':
		return "it has no host"
	// Browsers end the host at a backslash, even one before an @.
	case strings.Contains(authority, `\`) || strings.ContainsFunc(host, blank):
		return "its host holds a space, control character or backslash"
	}
	return ""
}

// Invalid returns the error for an input that is refused because of fault.
func Invalid(input, fault string) error {
	return fmt.Errorf(`%w "%s": %s; a valid one is https://example.com/page`,
		ErrInvalid, printable.Short(Redact(input)), fault)
}
