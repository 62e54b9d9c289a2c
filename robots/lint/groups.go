package lint

import (
	"fmt"
	"slices"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/robots"
)

func (c *checker) checkGroups() {
	if len(c.sections) == 0 {
		c.report(c.line(1), 0, NoGroups, Note, `the file has no User-agent line, so every crawler may fetch everything; rules need a line such as "User-agent: *" above them`)
	}
	firstLine, lastSection := map[string]int{}, map[string]int{}
	for i, section := range c.sections {
		c.checkJoined(section)
		for _, agent := range section.Agents {
			if len(agent.Names) == 0 {
				continue
			}
			name := ascii.Lower(agent.Names[0])
			if firstLine[name] == 0 {
				firstLine[name] = agent.Line
			} else if lastSection[name] != i {
				line := c.line(agent.Line)
				c.report(line, line.Value.Start, GroupsMerged, Note, fmt.Sprintf(
					"%s already has a group at line %d; crawlers merge the two, but old parsers read only one: keep its rules together", quote(agent.Names[0]), firstLine[name]))
			}
			lastSection[name] = i
		}
	}
}

// checkJoined finds User-agent lines that look as if they start a group, and don't.
func (c *checker) checkJoined(section robots.Section) {
	if !slices.ContainsFunc(section.Rules, func(r robots.Rule) bool { return r.Pattern != "" }) {
		return // there is nothing to inherit
	}
	for i, agent := range section.Agents[1:] {
		earlier := section.Agents[i]
		between := c.firstRecord(earlier.Line, agent.Line)
		if between.Number == 0 || ascii.Equal(earlier.Value, agent.Value) {
			continue
		}
		line := c.line(agent.Line)
		ending := c.text[between.Whole.End : between.Whole.End+1]
		if c.text[between.Whole.End:between.Whole.End+2] == "\r\n" {
			ending = "\r\n"
		}
		c.report(line, line.Key.Start, AgentsJoined, Warning, fmt.Sprintf(
			`only Allow and Disallow end a group, so %s on line %d also gets the rules below; to part them, add "Disallow:" after that line`,
			quote(earlier.Value), earlier.Line)).suggest(scan.Span{Start: between.Whole.Start, End: between.Whole.Start}, "Disallow:"+ending)
	}
}

// firstRecord returns the first line with a key between two others, or the zero line.
func (c *checker) firstRecord(after, before int) scan.Line {
	for number := after + 1; number < before; number++ {
		if line := c.line(number); line.Kind >= scan.Unknown {
			return line
		}
	}
	return scan.Line{}
}
