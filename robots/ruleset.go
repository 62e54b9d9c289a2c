package robots

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
)

// A ruleSet is a group's rules, folded and compiled.
type ruleSet struct {
	*match.Set
	base    *ruleSet // shared with other names, and included in Set
	own     []match.Rule
	respelt bool // some pattern differs from its author's spelling

	lowerOnce sync.Once
	lower     *match.Set
}

// compile adds written to base, which may be nil. It copies written only if
// folding changes it.
func (p *profile) compile(base *ruleSet, written []match.Rule) *ruleSet {
	set := &ruleSet{base: base, own: written}
	respell := func() {
		if !set.respelt {
			set.own, set.respelt = slices.Clone(written), true
		}
	}
	for i := range written {
		r := &written[i]
		folded := p.foldPattern(r.Pattern)
		if folded != r.Pattern {
			respell()
			set.own[i].Pattern = folded
		}
		if !p.indexPage || !r.Allow {
			continue
		}
		if slash := strings.LastIndexByte(folded, '/'); slash >= 0 && strings.HasPrefix(folded[slash:], "/index.htm") {
			respell()
			set.own = append(set.own, match.Rule{Pattern: folded[:slash+1] + "$", ID: r.ID, Allow: true})
		}
	}
	if base == nil {
		set.Set = match.Compile(set.own)
	} else {
		set.Set, set.respelt = base.With(set.own), set.respelt || base.respelt
	}
	return set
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
