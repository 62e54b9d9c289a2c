package robots

import (
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
)

// A File is a parsed robots.txt. It is safe for concurrent use. The zero File is
// an empty one, and allows everything.
//
// A file keeps the groups that it has compiled, up to a small multiple of its own
// size, however many crawlers it is asked about.
type File struct {
	text     string       // most strings below are parts of it
	rules    []match.Rule // folded, with the line as ID
	respelt  []spelling   // the rules that are written otherwise, by line
	records  []entry      // all other lines with a key, User-agent lines too
	sections []section
	names    []name  // sorted by compareNames
	lenient  []int32 // the lines that Strict would read otherwise

	options   Options
	origin    origin
	truncated bool
	utf16     bool
	marked    bool // a byte-order mark stood before text

	cache cache
}

// An origin says whether there was a body to parse.
type origin uint8

const (
	parsed origin = iota
	unavailable
	unreachable
)

// An entry is where a record stands in the text.
type entry struct {
	line       int32
	start, end int32
	kind       scan.Kind
}

// split reads a record's line again, which is cheaper than keeping its parts.
func (f *File) split(e entry) (key, value string) {
	text := f.text[e.start:e.end]
	line := f.profile().syntax.First(text)
	return line.Key.In(text), line.Value.In(text)
}

func (f *File) value(e entry) string {
	_, value := f.split(e)
	return value
}

// A spelling is a pattern as its author wrote it.
type spelling struct {
	pattern string
	line    int32
}

// A section is a group as written. It ends where the next one starts.
type section struct {
	firstRule, firstRecord int32
}

// A name is one that a User-agent line gives.
type name struct {
	start, length int32 // in the text
	line          int32
	section       int32
}

func (f *File) nameText(n name) string { return f.text[n.start : n.start+n.length] }

// endOf returns where section i ends. Section -1 is all above the first group.
func (f *File) endOf(i int32) section {
	if int(i)+1 < len(f.sections) {
		return f.sections[i+1]
	}
	return section{int32(len(f.rules)), int32(len(f.records))}
}

func (f *File) rulesOf(i int32) []match.Rule {
	return f.rules[f.sections[i].firstRule:f.endOf(i).firstRule]
}

func (f *File) recordsOf(i int32) []entry {
	return f.records[f.sections[i].firstRecord:f.endOf(i).firstRecord]
}

// strayRules returns the rules above the first group.
func (f *File) strayRules() []match.Rule { return f.rules[:f.endOf(-1).firstRule] }

func (f *File) profile() *profile { return f.options.Dialect.profile() }

// Options returns the options that f was parsed with.
func (f *File) Options() Options { return f.options }

// Truncated reports whether the file ran past 512,000 bytes, and was cut there.
func (f *File) Truncated() bool { return f.truncated }
