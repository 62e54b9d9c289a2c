package lint_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/lint"
)

const all = "User-agent: *\n"

func check(t *testing.T, body string) []lint.Diagnostic {
	t.Helper()
	found, err := lint.Check([]byte(body))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func summary(found []lint.Diagnostic) string {
	var parts []string
	for _, d := range found {
		parts = append(parts, fmt.Sprintf("%d:%d %s %s", d.Line, d.Column, d.Severity, strings.TrimPrefix(string(d.Code), "ROBOTS_")))
	}
	return strings.Join(parts, ", ")
}

// Each code has files that raise it, and then near misses that must raise nothing.
func TestCodes(t *testing.T) {
	utf16 := string(corpus.UTF16(all+"Disallow: /a\n", binary.LittleEndian))
	padding := "#" + strings.Repeat("x", normalize.MaxBytes-len(all)-2-len("Disallow: /a")) + "\n"
	for _, c := range [][2]string{
		{all + "Disallow /a", "2:9 error MISSING_COLON"},
		{all + "Disallow：/a", "2:9 error MISSING_COLON"},
		{all + "Sitemap：https://example.com/s.xml", "2:8 error MISSING_COLON"},
		{all + "Disallow/a", "2:9 error MISSING_COLON"},
		{all + "User agent Example Bot", "2:11 error MISSING_COLON"},
		{all + "Disallow :/a", ""},
		{"Disallow: /a\n" + all, "1:1 error RULE_OUTSIDE_GROUP"},
		{"Sitemap: https://example.com/s.xml\n" + all, ""},
		{"User-agent:\nDisallow: /a", "1:12 error EMPTY_USER_AGENT"},
		{"User-agent: *bot*", "1:13 error EMPTY_USER_AGENT"},
		{"User-agent: 008", ""},
		{utf16, "1:1 error ENCODING"},
		{utf16[2:], "1:1 error ENCODING"},
		{all + "Disallow: /é\xe9", "2:13 error ENCODING"},
		{all + "Disallow: /a\x00b", "2:13 error ENCODING"},
		{all + "Disallow:\u00a0/a", "2:10 error ENCODING"},
		{all + "\u200bDisallow: /a", "2:1 error ENCODING"},
		{all + "# caf\xe9", "2:6 note ENCODING"},
		{all + "Disallow: /می\u200cخواهم\uFFFD # a\u00a0b\n\u00a0", ""},
		{"\uFEFF\n<!DOCTYPE html>\n<html>\n<p>Allow cookies</p>\nmargin: 0", "2:1 error HTML_BODY"},
		{"Not found\n<html><body>\nx", "2:1 error HTML_BODY"},
		{all + "Disallow: /a\n<html>\nx\ny: z", "3:1 error HTML_BODY"},
		{all + "# <html>\nDisallow: /<html>", ""},
		{all + "Disalow: /a", "2:1 warning UNKNOWN_DIRECTIVE"},
		{all + "DisallowAITraining: /", "2:1 warning UNKNOWN_DIRECTIVE"},
		{all + "Sitemap index: https://example.com/", "2:1 warning UNKNOWN_DIRECTIVE"},
		{all + "  just words", "2:3 warning UNKNOWN_DIRECTIVE"},
		{all + "DISALLOW: /a", ""},
		{all + "Sitemap: /s.xml", "2:10 warning RELATIVE_SITEMAP"},
		{all + "Sitemap: HTTP://example.com", ""},
		{all + "Disallow: admin", "2:11 warning PATH_NOT_ABSOLUTE"},
		{all + "Disallow: *.pdf\nDisallow:", ""},
		{all + "Disallow: https://example.com/a", "2:11 warning FULL_URL_IN_RULE"},
		{all + "Disallow: /go?to=https://example.com/a", ""},
		{all + "Disallow: /a$b", "2:13 warning DOLLAR_NOT_AT_END"},
		{all + "Disallow: /a$", ""},
		{all + "Disallow: /", "2:1 warning BLOCK_ALL"},
		{all + "Allow: /robots.txt$\nDisallow: *", "3:1 warning BLOCK_ALL"},
		{all + "Disallow: /\nAllow: /$\nUser-agent: A\nDisallow: /", ""},
		{"User-agent: A\nSitemap: https://example.com/\n\nUser-agent: B\nDisallow: /", "4:1 warning AGENTS_JOINED"},
		{"User-agent: A\n\n# B too\nUser-agent: B\nDisallow: /", ""},
		{"User-agent: A\nLicense: https://example.com/\nUser-agent: B\nDisallow:", ""},
		{"User-agent: A, B", "1:13 warning AGENT_NAME"},
		{"User-agent: Googlebot Bingbot", "1:13 warning AGENT_NAME"},
		{"User-agent: * Disallow: /", "1:13 warning AGENT_NAME"},
		{"User-agent: Mozilla/5.0 (compatible; A/1)", "1:13 warning AGENT_NAME"},
		{"User-agent: MJ12bot\nUser-agent: Screaming Frog SEO Spider\nUser-agent: Googlebot/2.1\nUser-agent: R&amp;D", ""},
		{all + "Crawl-delay: soon", "2:1 note UNSUPPORTED_DIRECTIVE, 2:14 warning INVALID_VALUE"},
		{all + "Request-rate: 10", "2:1 note UNSUPPORTED_DIRECTIVE, 2:15 warning INVALID_VALUE"},
		{all + "Content-Signal: search=yes ai-train=no", "2:17 warning INVALID_VALUE"},
		{all + "Content-Signal: search=yes, use=reference\nContent-Usage: /a/ train-ai=n\nLicense: https://example.com/", ""},
		{all + "Disallow: /a\nDisallow: /a", "3:1 note RULE_NEVER_DECIDES"},
		{all + "Disallow: /\n" + all + "Allow: /", "2:1 warning RULE_NEVER_DECIDES, 3:13 note GROUPS_MERGED"},
		{all + "Allow: /a.pdf$\nDisallow: /****.pdf", "2:1 warning RULE_NEVER_DECIDES"},
		{all + "Disallow: /a\nDisallow: /a/b\nAllow: /a$", ""},
		{"User-agent: A\nUser-agent: B\nDisallow: /a\nUser-agent: A\nAllow: /a", "4:13 note GROUPS_MERGED"},
		{all + padding + "Disallow: /ab\nAllow: /b", "3:1 warning TOO_LARGE"},
		{all + padding + "Disallow: /a\n", ""},
		{all + "Host: example.com\nNoindex: /a", "2:1 note UNSUPPORTED_DIRECTIVE, 3:1 note UNSUPPORTED_DIRECTIVE"},
		{"User-agent: A one\nUser-agent: a ONE\nAllow: /\nUser-agent: A two", ""},
		{"", "1:1 note NO_GROUPS"},
		{"\uFEFF" + all, "1:1 note BOM"},
	} {
		if got := summary(check(t, c[0])); got != c[1] {
			t.Errorf("%.70q: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestMessagesNameTheFacts(t *testing.T) {
	for body, want := range map[string]string{
		all + "Allow: /a\nDisallow: /a*": `line 3 ("Disallow: /a*")`,
		all + "Crawl-dealy: 1":           `did you mean "Crawl-delay"`,
		all + "DisallowAI: /":            "Google reads it as Disallow",
		all + "Disallow /a":              "Google and other lenient crawlers read",
		all + "Disallow /a:b":            "but Google and strict ones don't",
		all + "\x1b[2J: x":               `"%1B[2J"`,
		all + strings.Repeat("#", normalize.MaxBytes) + "\nAllow: /a\nAllow: /b": "lose 2 rules",
	} {
		if found := check(t, body); len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%.50q: got %v, want %q", body, found, want)
		}
	}
}

func TestInputTooLarge(t *testing.T) {
	check(t, strings.Repeat("#", lint.MaxBytes))
	_, _, err := lint.Fix(make([]byte, lint.MaxBytes+1))
	if refused, ok := errors.AsType[*lint.InputError](err); !ok || refused.Code != "INPUT_TOO_LARGE" {
		t.Errorf("got %v", err)
	}
}

// On small files, brute force knows exactly which rules can decide.
func TestNeverDecidesAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	paths := corpus.Strings("a/x", 6)
	for range 150 {
		body := all
		for range 5 {
			body += corpus.Pick(r, 1, 1, "Allow: ", "Disallow: ") + corpus.Pick(r, 1, 1, "/", "*") + corpus.Pick(r, 0, 3, "a", "/", "*") + corpus.Pick(r, 0, 1, "$") + "\n"
		}
		group, never := robots.Parse([]byte(body)).Group(""), []int{2, 3, 4, 5, 6}
		for _, path := range paths {
			d, _ := group.Decide("/" + path)
			never = slices.DeleteFunc(never, func(line int) bool { return line == d.Rule.Line })
		}
		reported := []int{}
		for _, d := range check(t, body) {
			if d.Code == lint.RuleNeverDecides {
				reported = append(reported, d.Line)
			}
		}
		if diff := cmp.Diff(never, reported); diff != "" {
			t.Fatalf("%s(-never decide +reported):\n%s", body, diff)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	r := rand.New(rand.NewPCG(6, 6))
	files := append(corpus.AwkwardFiles(normalize.MaxBytes),
		corpus.Awkward{Name: "small", Body: corpus.Generated(2, 1)[0].Body},
		corpus.Awkward{Name: "subsequences", Body: corpus.Rules(lint.MaxBytes, func(int) string { return "/" + corpus.Pick(r, 12, 16, "*a", "*b") })},
		corpus.Awkward{Name: "junk", Body: corpus.Fill(lint.MaxBytes, all, func(int) string { return "x" })},
		corpus.Awkward{Name: "misspelt", Body: corpus.Fill(lint.MaxBytes, all, func(int) string { return "Disalow /" })},
		corpus.Awkward{Name: "overlapping", Body: append(corpus.SharedRules(3000, 5000), corpus.SharedRules(3000, 5000)...)},
	)
	for _, shape := range corpus.Shapes {
		for _, size := range []int{50_000, 500_000, lint.MaxBytes} {
			files = append(files, corpus.Awkward{Name: fmt.Sprintf("%s/%dKB", shape.Name, size/1000), Body: corpus.Rules(size, shape.Pattern)})
		}
	}
	for _, file := range files {
		b.Run(file.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := lint.Check(file.Body); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
