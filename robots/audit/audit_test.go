package audit_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
	"github.com/robotstxt/robotstxt/robots/crawler"
	"github.com/robotstxt/robotstxt/robots/lint"
)

func TestCompare(t *testing.T) {
	file := parse(all + "Disallow: /\nAllow: /a\nUser-agent: B")
	table := audit.Compare(file, []string{"A", "B"}, []string{"https://u:p@example.com/a", "u:p@nonsense"})
	want := []audit.Row{{URL: "https://example.com/a", Cells: []audit.Cell{
		{
			Decision: robots.Decision{Allowed: true, Reason: robots.ReasonRule, Rule: robots.Rule{Line: 3, Allow: true, Pattern: "/a", Length: 2}},
			Beat:     robots.Rule{Line: 2, Pattern: "/", Length: 1},
		},
		{Decision: robots.Decision{Allowed: true, Reason: robots.ReasonNoMatch}},
	}}, {URL: "u:xxxxx@nonsense", Err: normalize.ErrInvalidURL}}
	if diff := cmp.Diff(want, table.Rows, cmp.Comparer(func(a, b error) bool { return errors.Is(a, b) || errors.Is(b, a) })); diff != "" {
		t.Error(diff)
	}
	if got, _ := json.Marshal(table.Rows[1]); !strings.HasPrefix(string(got), `{"url":"u:xxxxx@nonsense","error":"invalid URL`) {
		t.Errorf("got %s", got)
	}
}

func standings(t *testing.T, file *robots.File, url string) map[string]audit.Standing {
	t.Helper()
	rows, err := audit.Crawlers(file, url)
	if err != nil {
		t.Fatal(err)
	}
	byToken := map[string]audit.Standing{}
	for _, row := range rows {
		byToken[row.Crawler.Token] = row
	}
	return byToken
}

func TestAccess(t *testing.T) {
	for rules, want := range map[string]audit.Access{
		"": audit.Open, "Disallow:": audit.Open, "Disallow: admin": audit.Open, "Disallow: /a\nAllow: /a*": audit.Open, "Disallow: /../": audit.Open,
		"Disallow: /*?": audit.Partial, "Disallow: /\nAllow: /$": audit.Partial, "Disallow: /$": audit.Partial,
		"Disallow: /": audit.Closed, "Disallow: *$": audit.Closed, "Allow: /a\nDisallow: /**": audit.Closed,
	} {
		if got := standings(t, parse(all+rules), "")["GPTBot"].Access; got != want {
			t.Errorf("%q: got %s, want %s", rules, got, want)
		}
	}
	if got := standings(t, robots.FromResponse(500, nil), "")["GPTBot"].Access; got != audit.Closed {
		t.Errorf("unreachable: got %s", got)
	}
}

func TestCrawlers(t *testing.T) {
	rows := standings(t, parse(all+"Disallow: /\nUser-agent: Googlebot\nCrawl-delay: 2\nContent-Signal: /a ai-train=no\nDisallow: /a"), "/a")
	apple := rows["Applebot"]
	if apple.Group.By != robots.ByFallback || apple.Decision.Rule.Line != 6 || *apple.CrawlDelay != 2 || !apple.Signals[0].Refused {
		t.Errorf("Applebot: %+v", apple)
	}
	for token, want := range map[string]audit.Access{"__usage_ai-training": audit.NoPreference, "AdsBot-Google": audit.Open, "Bingbot": audit.Closed} {
		if rows[token].Access != want {
			t.Errorf("%s: got %s, want %s", token, rows[token].Access, want)
		}
	}
	if _, err := audit.Crawlers(nil, "nonsense"); !errors.Is(err, normalize.ErrInvalidURL) {
		t.Errorf("got %v", err)
	}
}

func TestLines(t *testing.T) {
	want := []audit.Line{
		{Text: "Disallow: /a", Role: audit.RoleIgnored},
		{Text: "User-agent: B", Role: audit.RoleGroup},
		{Text: "Crawl-delay: 1", Role: audit.RoleOther},
		{Text: "User-agent: A", Role: audit.RoleGroup},
		{Text: "Crawl-delay: 2", Role: audit.RoleGroup},
		{Text: "", Role: audit.RoleIgnored},
		{Text: "Disallow: /", Role: audit.RoleMatched},
		{Text: "Allow: /a", Role: audit.RoleDeciding},
		{Text: "Allow: /b", Role: audit.RoleGroup},
		{Text: "Unknown: x", Role: audit.RoleIgnored},
		{Text: "User-agent: *", Role: audit.RoleOther},
		{Text: "Disallow: /a", Role: audit.RoleOther},
		{Text: strings.Repeat("#", normalize.MaxBytes), Role: audit.RolePastCut},
		{Text: "Disallow: /a", Role: audit.RolePastCut},
	}
	body := "\uFEFF"
	for i := range want {
		want[i].Line, body = i+1, body+want[i].Text+"\r\n"
	}
	for _, dialect := range []robots.Dialect{robots.Standard, robots.Strict, robots.Google} {
		got, err := audit.Lines([]byte(body), robots.Options{Dialect: dialect}, "A", "/a")
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%v: %.2000s %v", dialect, diff, err)
		}
	}
}

func TestStarterBlocksJustWhatWasAsked(t *testing.T) {
	policies := []audit.Policy{{}, {BlockAll: true}, {Block: crawler.Purposes(), Sitemaps: []string{"https://example.com/s.xml"}}}
	for _, purpose := range crawler.Purposes() {
		policies = append(policies, audit.Policy{Block: []crawler.Purpose{purpose, purpose}})
	}
	for _, policy := range policies {
		body, err := audit.Starter(policy)
		if err != nil {
			t.Fatal(err)
		}
		found, _ := lint.Check(body)
		if policy.BlockAll && len(found) == 1 && found[0].Code == lint.BlockAll {
			found = nil
		}
		file := robots.Parse(body)
		if found != nil || !slices.Equal(file.Sitemaps(), policy.Sitemaps) {
			t.Errorf("%+v: lint finds %v in\n%s", policy, found, body)
		}
		for _, c := range crawler.List() {
			if file.Group(c.Token).Allowed("/") == (policy.BlockAll || slices.Contains(policy.Block, c.Purpose)) {
				t.Errorf("%+v: wrong verdict for %s", policy, c.Token)
			}
		}
	}
}

func TestStarterRefusesBadPolicies(t *testing.T) {
	for _, policy := range []audit.Policy{
		{Block: []crawler.Purpose{"ai"}}, {Sitemaps: []string{"/s.xml"}}, {Sitemaps: []string{"https://example.com/\nDisallow:/"}},
	} {
		if body, err := audit.Starter(policy); err == nil {
			t.Errorf("%+v: got %s", policy, body)
		}
	}
}

func BenchmarkReports(b *testing.B) {
	site := corpus.Generated(2, 1)[0]
	for name, body := range map[string][]byte{"small": site.Body, "500KB": corpus.Rules(500_000, corpus.Shapes[2].Pattern)} {
		b.Run("Compare/"+name, func(b *testing.B) {
			for b.Loop() {
				audit.Compare(robots.Parse(body), []string{"Googlebot", "Bingbot", "GPTBot"}, site.Links)
			}
		})
		b.Run("Crawlers/"+name, func(b *testing.B) {
			for b.Loop() {
				_, _ = audit.Crawlers(robots.Parse(body), "")
			}
		})
		b.Run("Lines/"+name, func(b *testing.B) {
			for b.Loop() {
				_, _ = audit.Lines(body, robots.Options{}, "Googlebot", site.Links[0])
			}
		})
	}
}
