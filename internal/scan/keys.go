package scan

import "github.com/robotstxt/robotstxt/internal/ascii"

// A Kind says what a line is.
type Kind uint8

// The kinds of line. Those from Unknown on have a key and a value.
const (
	Blank      Kind = iota // or only a comment
	Unreadable             // text without a key
	Unknown
	UserAgent
	Allow
	Disallow
	Sitemap
	CrawlDelay
	RequestRate
	ContentSignal
	ContentUsage
	Host
	CleanParam
	License
	Noindex
	VisitTime
)

// keys has a row for each known key. The lists of misspellings are closed: a
// guess could turn a record that was invented later into a rule.
var keys = [...]struct {
	key       string
	misspelt  []string
	fileScope bool
}{
	UserAgent:     {key: "User-agent", misspelt: []string{"useragent", "user agent", "user-agents"}},
	Allow:         {key: "Allow", misspelt: []string{"allowed"}},
	Disallow:      {key: "Disallow", misspelt: []string{"disallowed", "dissallow", "dissalow", "disalow", "diasllow", "disallaw"}},
	Sitemap:       {key: "Sitemap", misspelt: []string{"sitemaps", "site-map"}, fileScope: true},
	CrawlDelay:    {key: "Crawl-delay"},
	RequestRate:   {key: "Request-rate"},
	ContentSignal: {key: "Content-Signal"},
	ContentUsage:  {key: "Content-Usage"},
	Host:          {key: "Host", fileScope: true},
	CleanParam:    {key: "Clean-param", fileScope: true},
	License:       {key: "License", fileScope: true},
	Noindex:       {key: "Noindex"},
	VisitTime:     {key: "Visit-time"},
}

// End is one past the last kind. The known keys run from UserAgent up to it.
const End = Kind(len(keys))

// Key returns the usual spelling of k's key, or "" if it has none.
func (k Kind) Key() string { return keys[k].key }

// IsRule reports whether k is Allow or Disallow.
func (k Kind) IsRule() bool { return k == Allow || k == Disallow }

// FileScope reports whether records of kind k belong to no group.
func (k Kind) FileScope() bool { return keys[k].fileScope }

// RuleKind returns Allow or Disallow.
func RuleKind(allow bool) Kind {
	if allow {
		return Allow
	}
	return Disallow
}

// KindOf returns the kind of line that has the given key.
func (x *Syntax) KindOf(key string) (kind Kind, misspelt bool) {
	for kind := UserAgent; kind < End; kind++ {
		if ascii.Equal(key, keys[kind].key) {
			return kind, false
		}
	}
	if !x.Lenient {
		return Unknown, false
	}
	same := ascii.Equal
	if x.KeyPrefix {
		same = ascii.HasPrefix
	}
	for kind := UserAgent; kind <= Sitemap; kind++ {
		if same(key, keys[kind].key) {
			return kind, true
		}
		for _, spelling := range keys[kind].misspelt {
			if same(key, spelling) {
				return kind, true
			}
		}
	}
	return Unknown, false
}
