package lint_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/lint"
)

// standardReading is all that Standard verdicts depend on.
func standardReading(body []byte) string {
	var b strings.Builder
	for _, section := range robots.Parse(body).Sections() {
		for _, agent := range section.Agents {
			fmt.Fprintf(&b, "agent %q\n", ascii.Lower(strings.Join(agent.Names, "\n")))
		}
		for _, rule := range section.Rules {
			fmt.Fprintln(&b, rule.Allow, normalize.Pattern(rule.Pattern))
		}
	}
	return b.String()
}

// fix fails unless Fix keeps its promises.
func fix(t *testing.T, body []byte) []byte {
	t.Helper()
	fixed, remaining, err := lint.Fix(body)
	if err != nil {
		t.Fatal(err)
	}
	if again, _, _ := lint.Fix(fixed); !bytes.Equal(again, fixed) {
		t.Fatalf("%.200q is fixed again, to %.200q", fixed, again)
	}
	if standardReading(body) != standardReading(fixed) {
		t.Fatalf("%.200q means something else than %.200q", fixed, body)
	}
	if !slices.IsSortedFunc(remaining, func(a, b lint.Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }) {
		t.Fatalf("out of order: %s", summary(remaining))
	}
	return fixed
}

func TestFix(t *testing.T) {
	for body, want := range map[string]string{
		"\uFEFFuseragent *\r\n\tDisalow  /a # caf\xe9\rallow:/b":               "User-agent: *\r\n\tDisallow:  /a # caf\xe9\rallow:/b",
		all + "Disallow:\u00a0/a\u00a0\n":                                      all + "Disallow: /a\n",
		all + "Crawl delay: 1\nSitemap：https://example.com/":                   all + "Crawl-delay: 1\nSitemap: https://example.com/",
		"User-agent: A/1.0 (+https://example.com)":                             "User-agent: A",
		string(corpus.UTF16("User-agent *\r\nDisallow: /é", binary.BigEndian)): "User-agent: *\r\nDisallow: /é",
	} {
		if got := string(fix(t, []byte(body))); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestEditsThatChangeAVerdictAreOnlySuggested(t *testing.T) {
	for line, want := range map[string]string{
		"Disallow：/a":                                 "Disallow: /a",
		"Disallow: admin":                             "Disallow: /admin",
		"Disallow: .pdf$":                             "Disallow: /*.pdf$",
		"Disallow: https://example.com/a":             "Disallow: /a",
		"Dsiallow: /a":                                "Disallow: /a",
		"Disallow: /a\u200b":                          "Disallow: /a",
		"User-agent: Mozilla/5.0 (compatible; A/1)":   "User-agent: A",
		"License: x\r\nUser-agent: A\r\nDisallow: /a": "Disallow:\r\nLicense: x\r\nUser-agent: A\r\nDisallow: /a",
	} {
		body := []byte(all + line)
		found := check(t, string(body))
		if !bytes.Equal(fix(t, body), body) || len(found) != 1 || found[0].Edit == nil {
			t.Fatalf("%q: fixed, or found %v", line, found)
		}
		if got, err := lint.Apply(body, []lint.Edit{*found[0].Edit}); string(got) != all+want {
			t.Errorf("%q: got %q, %v", line, got, err)
		}
	}
}

func TestFixMovesNoLineAcrossTheCut(t *testing.T) {
	const last = "\nDisallow: /last"
	for _, c := range []struct {
		first string
		size  int
	}{{"Disalow /a", normalize.MaxBytes}, {"Disalow /a", normalize.MaxBytes - 1}, {"Disallowed: /a", normalize.MaxBytes + 1}} {
		head := all + c.first + "\n"
		body := []byte(head + strings.Repeat("#", c.size-len(head)-len(last)) + last)
		if fixed := fix(t, body); len(fixed) != max(c.size, normalize.MaxBytes) {
			t.Errorf("%d bytes became %d", c.size, len(fixed))
		}
	}
}

func TestApplyRefusesBadEdits(t *testing.T) {
	for _, edits := range [][]lint.Edit{{{Start: -1}}, {{End: 4}}, {{Start: 2, End: 1}}, {{Start: 1, End: 3}, {End: 2}}} {
		if got, err := lint.Apply([]byte("abc"), edits); err == nil {
			t.Errorf("%v: got %q", edits, got)
		}
	}
}

func TestFixKeepsTheVerdictsOfRealFiles(t *testing.T) {
	for _, site := range corpus.Sites(t, "files.jsonl.gz") {
		file := robots.Parse(fix(t, site.Body))
		for agent, verdicts := range site.Standard {
			for i, url := range site.URLs() {
				if file.Group(agent).Allowed(url) != (verdicts[i] == '1') {
					t.Errorf("%s, %s: %s changed", site.Name, agent, url)
				}
			}
		}
	}
}

func FuzzFix(f *testing.F) {
	f.Add([]byte("\uFEFFuseragent\u00a0A/1 (x)\nCrawl delay: 1\nUser-agent: *\n\u200bDisalow：/a$b\nAllow /*a\nAllow: http://h/\n<p>"))
	f.Add(corpus.UTF16("\uFEFFUser-agent: *\nDisallow: /", binary.LittleEndian))
	f.Fuzz(func(t *testing.T, body []byte) {
		fix(t, body)
		for _, d := range check(t, string(body)) {
			if d.Line < 1 || d.Column < 1 || strings.ContainsAny(d.Message+d.Source, "\x1b\r\n\x00") {
				t.Fatalf("got %+v", d)
			}
			if d.Edit != nil {
				if _, err := lint.Apply(body, []lint.Edit{*d.Edit}); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}
