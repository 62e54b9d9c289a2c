package main

import (
	"strconv"
	"strings"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
	"github.com/robotstxt/robotstxt/robots/lint"
)

// printDetails serves --trace and --show-file. The URLs are known to be valid.
func (c *check) printDetails(groups []robots.Choice, rows []audit.Row, urls []string) {
	for r, row := range rows {
		for i, agent := range *c.agents {
			var lines []audit.Line
			if *c.showFile {
				lines, _ = audit.Lines(c.source.body, *c.options, agent, urls[r])
			}
			if c.started && *c.format == formatText {
				c.print("\n")
			}
			c.started = true

			switch {
			case *c.trace:
				trace, _ := c.source.file.Group(agent).Trace(urls[r])
				c.printTrace(trace, lines)
			case *c.format == formatJSON:
				result := newResult(groups[i], row.URL, row.Cells[i])
				result.Lines = lines
				printJSON(c.terminal, result)
			default:
				if len(groups) > 1 {
					c.print(safe(agent), ": ")
				}
				c.printLines(groups[i], []audit.Row{{URL: row.URL, Cells: row.Cells[i:]}})
				c.printFile(lines)
			}
		}
	}
}

func (c *check) printTrace(trace robots.Trace, lines []audit.Line) {
	switch {
	case *c.format == formatText:
		c.print(trace.String(), "\n")
		c.printFile(lines)
	case *c.showFile:
		printJSON(c.terminal, struct {
			Trace robots.Trace `json:"trace"`
			Lines []audit.Line `json:"lines"`
		}{trace, append([]audit.Line{}, lines...)})
	default:
		printJSON(c.terminal, trace)
	}
}

// roleStyles are ANSI styles. The role is also written out, so none is needed.
var roleStyles = map[audit.Role]string{
	audit.RoleDeciding: "1;7", audit.RoleMatched: "33", audit.RoleGroup: "36", audit.RoleOther: "2", audit.RoleIgnored: "2", audit.RolePastCut: "31",
}

func (c *check) printFile(lines []audit.Line) {
	width := len(strconv.Itoa(len(lines)))
	for _, line := range lines {
		role, text := string(line.Role), safe(strings.ReplaceAll(line.Text, "\t", " "))
		if trimmed := strings.TrimSpace(text); line.Role == audit.RoleIgnored && (trimmed == "" || trimmed[0] == '#') {
			role = ""
		}
		c.printf("  %*d  %s\n", width, line.Line, c.paint(roleStyles[line.Role], strings.TrimRight(pad(role, 8)+" | "+text, " ")))
	}
	if lines != nil && len(c.source.body) > lint.MaxBytes {
		c.say(c.source.name + ": only the first 2 MiB are shown")
	}
}
