package main

import (
	"cmp"
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
)

const allowed, blocked = "allowed", "blocked"

func verdict(d robots.Decision) string {
	if d.Allowed {
		return allowed
	}
	return blocked
}

func describe(cell audit.Cell) string {
	if cell.Beat.Line == 0 {
		return cell.String()
	}
	return cell.String() + " (beats line " + strconv.Itoa(cell.Beat.Line) + ")"
}

func (c *check) printLines(group robots.Choice, rows []audit.Row) {
	suffix := "  [group " + group.String() + "]\n"
	for _, row := range rows {
		c.print(safe(row.URL), "  ", describe(row.Cells[0]), suffix)
	}
}

func (c *check) printTable(groups []robots.Choice, rows []audit.Row) {
	var cells [][]string
	if !c.started {
		cells = [][]string{{"URL"}, {""}}
		for _, group := range groups {
			cells[0], cells[1] = append(cells[0], safe(cmp.Or(group.Token, anyCrawler))), append(cells[1], "group "+group.String())
		}
	}
	for _, row := range rows {
		line := append(make([]string, 0, 1+len(groups)), safe(row.URL))
		for _, cell := range row.Cells {
			line = append(line, describe(cell))
		}
		cells = append(cells, line)
	}
	c.table.print(c.terminal, cells)
}

// A result is one crawler's verdict on one URL, as JSON.
type result struct {
	Agent string `json:"agent"`
	URL   string `json:"url"`
	audit.Cell
	Group plainChoice  `json:"group"`
	Lines []audit.Line `json:"lines,omitempty"`
}

// A plainChoice has no MarshalJSON, which would double the time of a long list.
// Its text is made safe once instead.
type plainChoice robots.Choice

func newResult(group robots.Choice, url string, cell audit.Cell) result {
	group.Token, group.Name = safe(group.Token), safe(group.Name)
	return result{Agent: cmp.Or(group.Token, anyCrawler), URL: url, Cell: cell, Group: plainChoice(group)}
}

func (c *check) printJSON(groups []robots.Choice, rows []audit.Row) {
	for _, row := range rows {
		for i, cell := range row.Cells {
			printJSON(c.terminal, newResult(groups[i], row.URL, cell))
		}
	}
}

func (c *check) printCSV(groups []robots.Choice, rows []audit.Row) {
	w := csv.NewWriter(c.out) // a failure stays in c.out
	if !c.started {
		_ = w.Write([]string{"url", "agent", "verdict", "reason", "group", "line", "rule", "pattern", "beat_line", "beat_rule", "beat_pattern"})
	}
	var record []string
	for _, row := range rows {
		for i, cell := range row.Cells {
			record = append(record[:0], row.URL, cmp.Or(groups[i].Token, anyCrawler), verdict(cell.Decision), string(cell.Reason), groups[i].Name)
			record = appendRule(appendRule(record, cell.Rule), cell.Beat)
			for i, field := range record {
				record[i] = asText(safe(field))
			}
			_ = w.Write(record)
		}
	}
	w.Flush()
}

func appendRule(record []string, r robots.Rule) []string {
	switch {
	case r.Line == 0:
		return append(record, "", "", "")
	case r.Allow:
		return append(record, strconv.Itoa(r.Line), "allow", r.Pattern)
	}
	return append(record, strconv.Itoa(r.Line), "disallow", r.Pattern)
}

// asText keeps a spreadsheet from running a field as a formula.
func asText(field string) string {
	if start := strings.TrimLeft(field, " "); start != "" && strings.IndexByte("=+-@", start[0]) >= 0 {
		return "'" + field
	}
	return field
}
