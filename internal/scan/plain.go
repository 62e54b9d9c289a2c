package scan

import (
	"math/bits"
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/match"
)

// longestPlain is well below any syntax's limit on a line.
const longestPlain = 1024

var notPlain = ascii.NewMarks(func(c byte, place int) uint32 {
	if ascii.Plain(c) || strings.IndexByte("/:@?*", c) >= 0 {
		return 0
	}
	return 1 << place
})

// AppendPlainRules is a short cut for Next. It moves past the lines ahead that are
// written as four in five are: "Disallow: " and a pattern that no syntax reads
// otherwise and no folding changes. It appends them with their lines as IDs.
func (s *Scanner) AppendPlainRules(rules []match.Rule) []match.Rule {
	const key = "Disallow: "
	text, marks := s.text, notPlain
	for start := s.pos + len(key); start < len(text) && text[start-len(key):start] == key; start = s.pos + len(key) {
		rest, found := text[start:], uint32(0)
		for ; len(rest) > 8; rest = rest[8:] {
			if found = marks.Of(rest); found != 0 {
				break
			}
		}
		end := len(text) - len(rest) + bits.TrailingZeros32(found)
		switch {
		case found == 0 || end-start > longestPlain:
			return rules
		case text[end] == '\n':
			s.pos = end + 1
		case text[end] == '\r' && text[end+1] == '\n':
			s.pos = end + 2
		default:
			return rules
		}
		s.Number++
		rules = append(rules, match.Rule{Pattern: text[start:end], ID: int32(s.Number)})
	}
	return rules
}
