package robots

import (
	"iter"
	"slices"
	"sync"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
)

// A ruleSet is a group's rules, compiled.
type ruleSet struct {
	*match.Set
	base *ruleSet // shared with other names, and included in Set
	own  []match.Rule

	lowerOnce sync.Once
	lower     *match.Set
}

// compile adds own to base, which may be nil.
func compile(base *ruleSet, own []match.Rule) *ruleSet {
	if base == nil {
		return &ruleSet{Set: match.Compile(own), own: own}
	}
	return &ruleSet{Set: base.With(own), base: base, own: own}
}

// lowered returns the same rules with their patterns in lower case.
func (s *ruleSet) lowered() *match.Set {
	if s == nil {
		return nil
	}
	s.lowerOnce.Do(func() {
		rules := slices.Clone(s.own)
		for i := range rules {
			rules[i].Pattern = ascii.Lower(rules[i].Pattern)
		}
		s.lower = s.base.lowered().With(rules)
	})
	return s.lower
}

// firstInSection yields the first of names in each section.
func firstInSection(names []name) iter.Seq[name] {
	return func(yield func(name) bool) {
		for i, n := range names {
			if (i == 0 || n.section != names[i-1].section) && !yield(n) {
				return
			}
		}
	}
}

// mergeRules returns the rules of the sections in which names stand, less one.
func (f *File) mergeRules(names []name, except int32) []match.Rule {
	var parts [][]match.Rule
	for n := range firstInSection(names) {
		if n.section != except {
			parts = append(parts, f.rulesOf(n.section))
		}
	}
	return slices.Concat(parts...)
}

// hasOtherNames reports whether a section has several User-agent lines.
func (f *File) hasOtherNames(section int32) bool {
	return slices.ContainsFunc(f.recordsOf(section)[1:], func(e entry) bool { return e.kind == scan.UserAgent })
}
