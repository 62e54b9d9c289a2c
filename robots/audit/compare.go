package audit

import (
	"cmp"
	"encoding/json"

	"github.com/robotstxt/robotstxt/internal/printable"
	"github.com/robotstxt/robotstxt/internal/weburl"
	"github.com/robotstxt/robotstxt/match"
	"github.com/robotstxt/robotstxt/robots"
)

// A Table has the verdicts of several crawlers on several URLs.
type Table struct {
	// Groups has the group that each crawler follows, in the order of the agents.
	Groups []robots.Choice `json:"groups"`
	Rows   []Row           `json:"rows"`
}

// A Row is one URL of a [Table].
type Row struct {
	// URL is as given, less any user name and password, and with bytes that aren't
	// UTF-8 as percent-escapes.
	URL string `json:"url"`
	// Cells has one for each agent, or none if the URL is invalid.
	Cells []Cell `json:"cells,omitempty"`
	// Err says why the URL is invalid, or is nil.
	Err error `json:"-"`
}

// MarshalJSON adds Err's message, if there is one, as "error".
func (r Row) MarshalJSON() ([]byte, error) {
	type plain Row
	row := struct {
		plain
		Error string `json:"error,omitempty"`
	}{plain: plain(r)}
	if r.Err != nil {
		row.Error = r.Err.Error()
	}
	return json.Marshal(row)
}

// A Cell is one crawler's decision on one URL.
type Cell struct {
	robots.Decision
	// Beat is the best of the other rules that match. Its Line is 0 if there is none.
	Beat robots.Rule `json:"beat,omitzero"`
}

// Compare decides every URL for every agent. An invalid URL spoils only its own row.
func Compare(file *robots.File, agents, urls []string) Table {
	table := Table{Groups: make([]robots.Choice, len(agents)), Rows: make([]Row, len(urls))}
	groups := make([]*robots.Group, len(agents))
	// Most crawlers follow the same rules as an earlier one, and can copy its cell.
	twin, first := make([]int, len(agents)), map[*match.Set]int{}
	for i, agent := range agents {
		groups[i] = orEmpty(file).Group(agent)
		if _, seen := first[groups[i].Set()]; !seen {
			first[groups[i].Set()] = i
		}
		table.Groups[i], twin[i] = groups[i].Choice(), first[groups[i].Set()]
	}

	cells := make([]Cell, len(urls)*len(agents))
	for r, url := range urls {
		row := &table.Rows[r]
		row.URL = printable.UTF8(weburl.WithoutUser(url))
		row.Cells, cells = cells[:len(agents):len(agents)], cells[len(agents):]
		for i, group := range groups {
			if twin[i] < i {
				row.Cells[i] = row.Cells[twin[i]]
			} else if row.Cells[i], row.Err = decide(group, url); row.Err != nil {
				row.Cells = nil
				break
			}
		}
	}
	return table
}

func decide(group *robots.Group, url string) (cell Cell, err error) {
	if cell.Decision, err = group.Decide(url); cell.Reason == robots.ReasonRule {
		if matches, _ := group.Matches(url); len(matches) > 1 {
			cell.Beat = matches[1]
		}
	}
	return cell, err
}

func orEmpty(file *robots.File) *robots.File { return cmp.Or(file, new(robots.File)) }
