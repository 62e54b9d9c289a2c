package audit

import (
	"slices"

	"github.com/robotstxt/robotstxt/internal/printable"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
)

// A Line is a line of the file, with its part in one decision.
type Line struct {
	// Line counts from 1.
	Line int  `json:"line"`
	Role Role `json:"role"`
	// Text has bytes that aren't UTF-8 as percent-escapes, and control characters raw.
	Text string `json:"text"`
}

// A Role is a line's part in a decision. The values are stable.
type Role string

// The roles.
const (
	RoleDeciding Role = "deciding"
	RoleMatched  Role = "matched"  // a rule that matches, but didn't decide
	RoleGroup    Role = "group"    // any other line of the chosen group
	RoleOther    Role = "other"    // another crawler's
	RoleIgnored  Role = "ignored"  // in no group, unknown, unreadable, blank or a comment
	RolePastCut  Role = "past_cut" // beyond the 512,000 bytes that count
)

// Lines gives each line of body its role in the decision on url for agent. It takes
// the body and not a File, which has dropped the lines past the cut. It fails if
// url is invalid.
func Lines(body []byte, options robots.Options, agent, url string) ([]Line, error) {
	file := options.Parse(body)
	group := file.Group(agent)
	decision, err := group.Decide(url)
	if err != nil {
		return nil, err
	}

	syntax := scan.Standard
	if options.Dialect == robots.Strict || options.Dialect == robots.Google {
		syntax = scan.Strict // both decode nothing, and end lines alike
	}
	text := string(syntax.Decode(body))
	var lines []Line
	for s := syntax.Scan(text); s.Next(); {
		line := Line{Line: s.Number, Role: RoleIgnored, Text: printable.UTF8(s.Whole.In(text))}
		if s.Whole.End > normalize.MaxBytes {
			line.Role = RolePastCut
		}
		lines = append(lines, line)
	}

	chosen := group.Choice().Lines
	for _, section := range file.Sections() {
		role := RoleOther
		for _, a := range section.Agents {
			if _, found := slices.BinarySearch(chosen, a.Line); found {
				role = RoleGroup
			}
		}
		for _, a := range section.Agents {
			lines[a.Line-1].Role = role
		}
		markRules(lines, section.Rules, role)
		markRecords(lines, section.Records, RoleOther)
	}
	markRecords(lines, group.Records(), RoleGroup)
	matches, _ := group.Matches(url)
	markRules(lines, matches, RoleMatched)
	if decision.Rule.Line != 0 {
		lines[decision.Rule.Line-1].Role = RoleDeciding
	}
	return lines, nil
}

func markRules(lines []Line, rules []robots.Rule, role Role) {
	for _, r := range rules {
		lines[r.Line-1].Role = role
	}
}

func markRecords(lines []Line, records []robots.Record, role Role) {
	for _, r := range records {
		if r.Kind != "" {
			lines[r.Line-1].Role = role
		}
	}
}
