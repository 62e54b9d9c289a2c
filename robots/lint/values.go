package lint

import (
	"fmt"
	"html"
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/record"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/internal/weburl"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// readers says who reads the records that most crawlers don't.
var readers = map[scan.Kind]string{
	scan.CrawlDelay:  "Bing and some other crawlers honour Crawl-delay, but Google and Yandex don't; to slow those, answer 429 or 503",
	scan.RequestRate: "Seznam reads Request-rate, but Google and Bing don't; Crawl-delay has more readers",
	scan.Host:        "only Yandex read Host, and it no longer does; redirect to the main host instead",
	scan.CleanParam:  "only Yandex reads Clean-param; other search engines go by canonical links",
	scan.Noindex:     "Google stopped reading Noindex in 2019, and no large search engine does; use a noindex meta tag or X-Robots-Tag header",
	scan.VisitTime:   "no large search engine reads Visit-time; to turn crawlers away at busy hours, answer 429 or 503",
}

func (c *checker) checkValue(line scan.Line) {
	value := line.Value.In(c.text)
	if message := readers[line.Kind]; message != "" {
		c.report(line, line.Key.Start, UnsupportedDirective, Note, message)
	}

	valid, form := true, ""
	switch line.Kind {
	case scan.UserAgent:
		c.checkAgent(line, value)
	case scan.Allow, scan.Disallow:
		c.checkPattern(line, value)
	case scan.Sitemap:
		if site, _, _ := weburl.Split(value); site == "" {
			c.report(line, line.Value.Start, RelativeSitemap, Warning, "crawlers ignore a sitemap that isn't a full URL; write it as https://example.com/sitemap.xml")
		}
	case scan.CrawlDelay:
		_, valid = record.Delay(value)
		form = "a number of seconds, such as 10 or 0.5"
	case scan.RequestRate:
		_, _, valid = record.Rate(value)
		form = "requests/period, such as 1/5s or 30/1m"
	case scan.ContentSignal, scan.ContentUsage:
		_, _, valid = record.Signals(value)
		form = "an optional path and key=value pairs with commas between, such as search=yes, ai-train=no"
	default:
	}
	if !valid {
		c.report(line, line.Value.Start, InvalidValue, Warning, fmt.Sprintf("crawlers can't read %s as a %s; write %s", quote(value), line.Kind.Key(), form))
	}
}

func (c *checker) checkAgent(line scan.Line, value string) {
	name, _ := scan.Standard.Names(value)
	at, reads := line.Value.Start, "crawlers read only "+quote(name)
	switch {
	case name == "":
		c.report(line, at, EmptyUserAgent, Error, "this line names no crawler, so none follows it; write a name such as Googlebot, or * alone for all")
	case strings.Contains(value, "(") || ascii.HasPrefix(value, "Mozilla/") && strings.Contains(value, " "):
		d := c.report(line, at, AgentName, Warning, reads+" from a whole User-Agent header; write the crawler's name alone")
		if token := crawler.Token(value); token != "" && strings.Contains(value, token+"/") {
			d.mend(line.Value, token)
		}
	case isList(value):
		c.report(line, at, AgentName, Warning, "a User-agent line holds one name, and crawlers miss what follows the first; give each a line of its own")
	}
}

// isList tells "A, B", "Googlebot Bingbot" and "* Disallow: /" from a name with spaces.
func isList(value string) bool {
	if strings.ContainsAny(strings.TrimRight(html.UnescapeString(value), ",; "), ",;") {
		return true
	}
	for _, word := range strings.Fields(value)[1:] {
		key, _, hasColon := strings.Cut(word, ":")
		kind, _ := scan.Standard.KindOf(key)
		if _, known := crawler.Lookup(word); known || word == scan.Wildcard || hasColon && kind != scan.Unknown {
			return true
		}
	}
	return false
}

func (c *checker) checkPattern(line scan.Line, pattern string) {
	at := line.Value.Start
	if len(c.sections) == 0 || line.Number < c.sections[0].Agents[0].Line {
		c.report(line, line.Key.Start, RuleOutsideGroup, Error, `crawlers ignore a rule that has no User-agent line above it; add "User-agent: *" first, or move the rule`)
	}
	if dollar := strings.IndexByte(strings.TrimSuffix(pattern, "$"), '$'); dollar >= 0 {
		c.report(line, at+dollar, DollarNotAtEnd, Warning, "a $ marks the URL's end only as a rule's last character; here it matches only URLs that hold a $")
	}
	if pattern == "" || pattern[0] == '/' || pattern[0] == '*' {
		return
	}

	if ascii.HasPrefix(pattern, "http://") || ascii.HasPrefix(pattern, "https://") {
		site, _, _ := weburl.Split(pattern)
		d := c.report(line, at, FullURLInRule, Warning, "rules are compared with the path alone, so this one matches nothing; leave out the scheme and host")
		if site != "" && strings.HasPrefix(pattern[len(site):], "/") {
			d.suggest(scan.Span{Start: at, End: at + len(site)}, "")
		}
		return
	}
	prefix := "/"
	if pattern[0] == '.' && !strings.Contains(pattern, "/") || pattern[0] == '?' || pattern[0] == '&' {
		prefix = "/*" // an extension or a parameter
	}
	c.report(line, at, PathNotAbsolute, Warning, "every path starts with /, so this rule matches nothing; write "+quote(prefix+pattern)).
		suggest(scan.Span{Start: at, End: at}, prefix)
}
