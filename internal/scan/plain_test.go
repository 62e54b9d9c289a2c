package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/match"
	"github.com/robotstxt/robotstxt/normalize"
)

func TestTheShortCutReadsWhatNextReads(t *testing.T) {
	r, taken := rand.New(rand.NewPCG(9, 9)), 0
	for range 20_000 {
		text := corpus.Pick(r, 1, 12, "Disallow: ", "\nDisallow: ", "/path/", "*", "\n", "\r\n", string(rune(r.IntN(128))), "\xa0", "########")
		for _, syntax := range []*Syntax{Standard, Strict, Google} {
			fast, slow := syntax.Scan(text), syntax.Scan(text)
			for more := true; more; {
				for _, rule := range fast.AppendPlainRules(nil) {
					slow.Next()
					value := slow.Value.In(text)
					want := match.Rule{Pattern: normalize.Pattern(value), ID: int32(slow.Number)}
					if taken++; rule != want || rule.Pattern != normalize.GooglePattern(value) || slow.Kind != Disallow || slow.Forgiven != 0 {
						t.Fatalf("%q: got %+v for %+v", text, rule, slow.Line)
					}
				}
				if more = fast.Next(); more != slow.Next() || more && fast.Line != slow.Line {
					t.Fatalf("%q: went on with %+v, not %+v", text, fast.Line, slow.Line)
				}
			}
		}
	}
	if taken < 1000 {
		t.Errorf("the short cut was taken only %d times", taken)
	}
}
