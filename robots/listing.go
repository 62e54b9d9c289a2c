package robots

import (
	"slices"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
)

// A Section is a group as it is written: a run of User-agent lines and what
// follows them.
type Section struct {
	Agents []Agent `json:"agents"`
	Rules  []Rule  `json:"rules,omitempty"`
	// Records are its other lines, less those that belong to the whole file.
	Records []Record `json:"records,omitempty"`
}

// An Agent is a User-agent line.
type Agent struct {
	Line  int    `json:"line"`
	Value string `json:"value"`
	// Names are those that Value gives: "*", a name, a name and its first word, or none.
	Names []string `json:"names,omitempty"`
}

// A Record is a line that is neither a rule nor a User-agent line. It never moves
// a verdict.
type Record struct {
	Line int `json:"line"`
	// Kind is the key's right spelling in lower case, such as "sitemap" or
	// "crawl-delay", or "" if the key is unknown.
	Kind string `json:"kind,omitempty"`
	// Key and Value are spelt as in the file.
	Key   string `json:"key"`
	Value string `json:"value"`
}

// Sections returns the file's groups as they are written, in order and not merged.
func (f *File) Sections() []Section {
	var sections []Section
	for i := range int32(len(f.sections)) {
		s := Section{Rules: f.listRules(f.rulesOf(i))}
		for _, e := range f.recordsOf(i) {
			if e.kind == scan.UserAgent {
				whole, firstWord := f.profile().syntax.Names(f.value(e))
				names := slices.DeleteFunc([]string{whole, firstWord}, func(s string) bool { return s == "" })
				s.Agents = append(s.Agents, Agent{Line: int(e.line), Value: f.value(e), Names: names})
			} else if !e.kind.FileScope() {
				s.Records = append(s.Records, f.record(e))
			}
		}
		sections = append(sections, s)
	}
	return sections
}

// StrayRules returns the rules above the first User-agent line, which apply to no one.
func (f *File) StrayRules() []Rule { return f.listRules(f.strayRules()) }

// Records returns every record in the file, unknown ones too, in order.
func (f *File) Records() []Record {
	var records []Record
	for _, e := range f.records {
		if e.kind != scan.UserAgent {
			records = append(records, f.record(e))
		}
	}
	return records
}

// Sitemaps returns the values of the Sitemap lines in order, less repeats and
// empty ones. [File.Records] has their lines.
func (f *File) Sitemaps() []string {
	var sitemaps []string
	listed := map[string]bool{"": true}
	for _, e := range f.records {
		if e.kind != scan.Sitemap {
			continue
		}
		if url := f.value(e); !listed[url] {
			sitemaps, listed[url] = append(sitemaps, url), true
		}
	}
	return sitemaps
}

// Rules returns the group's rules in the order of the file, empty ones too.
func (g *Group) Rules() []Rule { return g.file.listRules(g.file.mergeRules(g.names, -1)) }

// Records returns the records that apply to the group, in order.
func (g *Group) Records() []Record {
	var records []Record
	for e := range g.entries {
		records = append(records, g.file.record(e))
	}
	return records
}

// entries yields the records in the group's scope.
func (g *Group) entries(yield func(entry) bool) {
	for n := range firstInSection(g.names) {
		for _, e := range g.file.recordsOf(n.section) {
			// A pace is meant for the crawlers named above it.
			forOthers := e.line < n.line && (e.kind == scan.CrawlDelay || e.kind == scan.RequestRate)
			if e.kind != scan.UserAgent && !e.kind.FileScope() && !forOthers && !yield(e) {
				return
			}
		}
	}
}

func (f *File) record(e entry) Record {
	key, value := f.split(e)
	return Record{Line: int(e.line), Kind: ascii.Lower(e.kind.Key()), Key: key, Value: value}
}

// listRules returns rules as they are written, each line once.
func (f *File) listRules(folded []match.Rule) []Rule {
	var listed map[int32]bool // only where one line can be two rules
	if f.profile().indexPage {
		listed = map[int32]bool{}
	}
	rules := slices.Grow([]Rule(nil), len(folded))
	for _, r := range folded {
		if !listed[r.ID] {
			rules = append(rules, Rule{})
			f.spell(&rules[len(rules)-1], r)
		}
		if listed != nil {
			listed[r.ID] = true
		}
	}
	return rules
}

// spell sets rule to folded, as its author wrote it. Returning a Rule instead would
// cost a decision two copies.
func (f *File) spell(rule *Rule, folded match.Rule) {
	rule.Line, rule.Allow, rule.Pattern, rule.Length = int(folded.ID), folded.Allow, folded.Pattern, len(folded.Pattern)
	if f.respelt == nil {
		return
	}
	if i, found := slices.BinarySearchFunc(f.respelt, folded.ID, func(s spelling, line int32) int { return int(s.line - line) }); found {
		rule.Pattern = f.respelt[i].pattern
	}
}
