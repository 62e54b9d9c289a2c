package audit

import (
	"iter"
	"slices"
	"strings"

	"github.com/robotstxt/robotstxt/internal/reach"
	"github.com/robotstxt/robotstxt/match"
)

// A contender is a general path of a rule that may decide.
type contender struct {
	path, head string
	length     int // as ranked; 0 for "no rule"
	allow      bool
	edited     bool // the other file may lack the rule
}

// contenders returns those of both sides, or nothing if the sides have the same rules.
func contenders(before, after side, budget *reach.Budget) (old, next []contender) {
	a, b := before.rules(), after.rules()
	budget.Spend(8 * (len(a) + len(b)))

	// An edit leaves most rules in place, and only the rest need a map.
	same := func(x, y match.Rule) bool { return x.Allow == y.Allow && x.Pattern == y.Pattern }
	start, end := 0, 0
	for start < min(len(a), len(b)) && same(a[start], b[start]) {
		start++
	}
	for start+end < min(len(a), len(b)) && same(a[len(a)-1-end], b[len(b)-1-end]) {
		end++
	}
	const inBefore, inAfter = 1, 2
	moved := map[match.Rule]uint8{}
	for _, r := range a[start : len(a)-end] {
		moved[unnumbered(r)] |= inBefore
	}
	for _, r := range b[start : len(b)-end] {
		moved[unnumbered(r)] |= inAfter
	}
	if len(moved) == 0 || !budget.Spend(500*(len(a)+len(b))) {
		return nil, nil
	}

	list := func(rules []match.Rule) (list []contender) {
		listed := make(map[match.Rule]bool, len(rules))
		for _, r := range rules {
			if r = unnumbered(r); listed[r] {
				continue
			}
			listed[r] = true
			pattern, length := r.Pattern, len(r.Pattern)
			if pattern == noRule {
				pattern, length = reach.Anything, 0
			}
			edited := moved[r] == inBefore || moved[r] == inAfter
			for _, path := range reach.General(pattern) {
				list = append(list, contender{path, reach.Head(path), length, r.Allow, edited})
			}
		}
		slices.SortStableFunc(list, func(x, y contender) int { return strings.Compare(x.head, y.head) })
		return list
	}
	return list(a), list(b)
}

func unnumbered(r match.Rule) match.Rule { return match.Rule{Pattern: r.Pattern, Allow: r.Allow} }

// pairs yields the contenders that could decide one URL differently.
//
// Their verdicts differ, and one head starts with the other. And one of them is
// edited: were both in both files, the same one would win in both.
func pairs(old, next []contender) iter.Seq2[contender, contender] {
	return func(yield func(contender, contender) bool) {
		only := func(list []contender, allow, edited bool) []contender {
			return slices.DeleteFunc(slices.Clone(list), func(c contender) bool { return c.allow != allow || c.edited != edited })
		}
		for _, allow := range []bool{false, true} {
			for _, edited := range [][2]bool{{true, true}, {true, false}, {false, true}} {
				a, b := only(old, allow, edited[0]), only(next, !allow, edited[1])
				if !extending(a, b, true, yield) || !extending(b, a, false, yield) {
					return
				}
			}
		}
	}
}

// extending yields each of shorter with those of longer whose heads start with its own.
func extending(shorter, longer []contender, orEqual bool, yield func(contender, contender) bool) bool {
	for _, s := range shorter {
		first, _ := slices.BinarySearchFunc(longer, s.head, func(c contender, head string) int {
			if !orEqual && c.head == head {
				return -1
			}
			return strings.Compare(c.head, head)
		})
		for _, l := range longer[first:] {
			if !strings.HasPrefix(l.head, s.head) {
				break
			}
			if !yield(s, l) {
				return false
			}
		}
	}
	return true
}
