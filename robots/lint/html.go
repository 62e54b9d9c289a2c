package lint

import (
	"slices"
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
)

var pageTags = []string{"<!doctype", "<html", "<head", "<body", "<script", "<meta", "<title", "<h1", "<div", "<pre", "<p>"}

// checkHTML reports a web page once, and returns whether there is anything else to
// check. A page can also follow a real file, or wrap one.
func (c *checker) checkHTML() bool {
	first := true
	for _, line := range c.lines {
		if line.Kind == scan.Blank {
			continue
		}
		if line.Kind > scan.Unknown {
			first = false
			continue
		}
		content := ascii.Lower(line.Content.In(c.text))
		tagged := slices.ContainsFunc(pageTags, func(tag string) bool { return strings.Contains(content, tag) })
		markup := first && len(c.sections) == 0 && strings.HasPrefix(content, "<") && strings.Contains(content, ">")
		if !tagged && !markup {
			first = false
			continue
		}
		if first || len(c.sections) == 0 {
			c.report(line, line.Content.Start, HTMLBody, Error,
				"this is a web page, and crawlers obey only those of its lines that happen to be records; serve plain text at /robots.txt, or a 404")
			return false
		}
		c.pageStart = line.Number
		c.report(line, line.Content.Start, HTMLBody, Error, "HTML starts here, which crawlers skip; serve plain text alone")
		break
	}
	return true
}
