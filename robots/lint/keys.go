package lint

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/internal/weburl"
)

func (c *checker) checkKey(line scan.Line) {
	content, key := line.Content.In(c.text), line.Key.In(c.text)
	if line.Forgiven&scan.Misspelt != 0 {
		right := line.Kind.Key()
		c.report(line, line.Key.Start, UnknownDirective, Warning, fmt.Sprintf(
			"%s is misspelt: Google reads it anyway, but strict crawlers skip the line; write %q", quote(key), right)).mend(line.Key, right)
	}
	if line.Forgiven&scan.NoColon != 0 {
		readers := "Google and other lenient crawlers read the line anyway, but strict ones skip it"
		if reading(scan.Google, content) != reading(scan.Standard, content) {
			readers = "lenient crawlers read the line anyway, but Google and strict ones don't"
		}
		c.report(line, line.Key.End, MissingColon, Error, fmt.Sprintf("no colon after %s: %s; write \"%s:\"", quote(key), readers, line.Kind.Key())).
			mend(scan.Span{Start: line.Key.End, End: line.Key.End}, ":")
	}
	if line.Kind > scan.Unknown || c.checkUnreadKey(line) {
		return
	}

	if site, _, _ := weburl.Split(content); site != "" {
		c.report(line, line.Content.Start, UnknownDirective, Warning, `crawlers skip a URL that stands alone; if it is a sitemap, write "Sitemap: " before it`).
			suggest(scan.Span{Start: line.Content.Start, End: line.Content.Start}, "Sitemap: ")
		return
	}
	if line.Kind == scan.Unreadable {
		c.report(line, line.Content.Start, UnknownDirective, Warning, `crawlers skip this line, which isn't "key: value"; if it is a comment, start it with #`)
		return
	}
	outcome := "crawlers skip the line"
	if byGoogle := scan.Google.First(content).Kind; byGoogle > scan.Unknown {
		outcome = "Google reads it as " + byGoogle.Key() + ", and other crawlers skip the line"
	}
	likely := likelyKey(key)
	if likely == "" {
		c.report(line, line.Key.Start, UnknownDirective, Warning, fmt.Sprintf("unknown key %s: %s; delete it, unless some crawler documents it", quote(key), outcome))
		return
	}
	d := c.report(line, line.Key.Start, UnknownDirective, Warning, fmt.Sprintf("unknown key %s: %s; did you mean %q?", quote(key), outcome, likely))
	if len(likely) > len("Allow") {
		d.mend(line.Key, likely)
	} else {
		d.suggest(line.Key, likely) // a short key is near too many words
	}
}

// checkUnreadKey reports a line that starts with a known key, but that the lack of
// a colon keeps even lenient crawlers from reading.
func (c *checker) checkUnreadKey(line scan.Line) bool {
	content := line.Content.In(c.text)
	rest := strings.TrimLeftFunc(content, func(r rune) bool { return r == '-' || r < unicode.MaxASCII && unicode.IsLetter(r) })
	if ascii.HasPrefix(content, "user agent") {
		rest = content[len("user agent"):]
	}
	key := content[:len(content)-len(rest)]
	kind, _ := scan.Standard.KindOf(key)
	value := strings.TrimSpace(rest)
	// In "Sitemap index: ..." the colon is there, and the key is unknown.
	longerKey := line.Kind == scan.Unknown && value != "" && unicode.IsLetter(rune(value[0])) && value[0] < unicode.MaxASCII && !ascii.HasPrefix(value, "http")
	if kind == scan.Unknown || longerKey {
		return false
	}

	fault := "no colon after " + quote(key)
	if strings.HasPrefix(value, "：") {
		fault = "a full-width colon (：) after " + quote(key)
	}
	value = strings.TrimLeft(value, "：；;= \t")
	gap := scan.Span{Start: line.Content.Start + len(key), End: line.Content.End - len(value)}
	d := c.report(line, gap.Start, MissingColon, Error, fmt.Sprintf("%s: no crawler reads the line as meant; write \"%s:\"", fault, kind.Key()))
	if kind != scan.UserAgent && strings.Contains(value, " ") {
		d.suggest(gap, ": ") // it may be prose
	} else {
		d.mend(gap, ": ")
	}
	return true
}

// likelyKey returns the known key that is a slip or two from key, or "".
func likelyKey(key string) (likely string) {
	fewest := 3
	for kind := scan.UserAgent; kind < scan.End; kind++ {
		known := kind.Key()
		if most := min(len(known)/4, fewest-1); len(key) >= len(known)-most && len(key) <= len(known)+most {
			if n := slips(ascii.Lower(key), ascii.Lower(known), most); n <= most {
				likely, fewest = known, n
			}
		}
	}
	return likely
}

// slips counts the letters added, dropped, changed or swapped between a and b, or
// returns more than most.
func slips(a, b string, most int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || most == 0 {
		return max(len(a), len(b))
	}
	n := min(slips(a[1:], b, most-1), slips(a, b[1:], most-1), slips(a[1:], b[1:], most-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		n = min(n, slips(a[2:], b[2:], most-1))
	}
	return n + 1
}
