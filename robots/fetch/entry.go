package fetch

import (
	"net/http"
	"strings"
	"time"

	"github.com/robotstxt/robotstxt/robots"
)

// An entry is a Result, ready to decide with. It never changes once it is cached.
type entry struct {
	Result
	group    *robots.Group
	gap      time.Duration // between requests
	copy     *snapshot     // the answer in use, or nil
	failures int           // in a row
	refused  bool          // by the client's own transport
}

// serves reports whether e is fresh for a caller. A refusal of the client's own
// transport says nothing to one who brings another.
func (e *entry) serves(next http.RoundTripper) bool {
	return e != nil && time.Until(e.Expires) > 0 && (!e.refused || next == nil)
}

// size estimates, from above, the heap that e holds once its index is built.
func (e *entry) size() int {
	const (
		fixed   = 1536
		perByte = 3   // the body, its text, and rounding
		perLine = 128 // a rule with its share of the largest index, or a name
	)
	size := fixed + 3*len(e.URL)
	if e.Cause != nil {
		size += 2 * len(e.Cause.Error())
	}
	if s := e.copy; s != nil {
		lines := max(strings.Count(s.body, "\n"), strings.Count(s.body, "\r")) + 1
		size += len(s.FinalURL) + len(s.ETag) + len(s.LastModified) + perByte*len(s.body) + perLine*lines
		// A pattern that folding changes is kept twice, and may have tripled.
		for _, section := range e.File.Sections() {
			for _, r := range section.Rules {
				if r.Length != len(r.Pattern) {
					size += r.Length
				}
			}
		}
	}
	return size
}
