package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
)

var diffCommand = command{
	name: "diff", arguments: "OLD NEW",
	summary: "Prove which URLs an edit blocks or opens, and for whom",
	details: `
It needs no URLs: it reasons about the rules, and prints an example of each change.
Exits 0 for no change, 1 for changes, 2 for trouble or for an incomplete answer
with no change found.

Examples:
  robotstxt diff https://example.com robots.txt
  git show HEAD:robots.txt | robotstxt diff - robots.txt --agent Googlebot
  robotstxt diff old.txt new.txt --urls top-pages.txt
`,
	declare: func(flags *pflag.FlagSet) func(*terminal, []string) error {
		d := &differ{
			agents:  flags.StringArrayP("agent", "a", nil, "compare for this `NAME` only; repeat it for several"),
			list:    flags.String("urls", "", "also say which of the URLs in `FILE` flip"),
			format:  formatFlag(flags),
			options: optionFlags(flags),
		}
		return d.run
	},
}

type differ struct {
	agents       *[]string
	list, format *string
	options      *robots.Options

	*terminal
	before, after *robots.File
}

func (d *differ) run(t *terminal, args []string) error {
	if len(args) != 2 {
		return usageError("diff needs OLD and NEW")
	}
	before, err := t.load(args[0], *d.options)
	if err != nil {
		return err
	}
	after, err := t.load(args[1], *d.options)
	if err != nil {
		return err
	}
	d.terminal, d.before, d.after = t, before.file, after.file
	if len(*d.agents) == 0 {
		*d.agents = audit.Agents(d.before, d.after)
	}

	delta := audit.Diff(d.before, d.after, *d.agents...)
	if len(delta.Changes)+len(delta.SitemapsAdded)+len(delta.SitemapsRemoved)+len(delta.Delays) > 0 {
		t.exitAtLeast(exitFinding)
	}
	if *d.format == formatJSON {
		printJSON(t, delta)
	} else {
		d.printDelta(delta)
	}
	if *d.list != "" {
		*d.agents = affected(delta, *d.agents)
		err = t.readURLs(*d.list, d.printFlips)
	}
	if !delta.Complete {
		t.say("the answer is incomplete: more URLs may change than are listed")
		if t.exit == exitOK {
			t.exitAtLeast(exitTrouble)
		}
	}
	return err
}

// affected leaves out the agents for whom no URL can flip. One stays in any case,
// so that invalid URLs are still reported.
func affected(delta audit.Delta, agents []string) []string {
	switch {
	case !delta.Complete:
		return agents
	case len(delta.Changes) == 0:
		return agents[:1]
	}
	agents = nil
	for _, c := range delta.Changes {
		agents = append(agents, c.Agent)
	}
	return slices.Compact(agents)
}

func (d *differ) printDelta(delta audit.Delta) {
	d.printChanges("paths like ", delta.Changes)
	for _, sitemap := range delta.SitemapsAdded {
		d.print("sitemap added: ", safe(sitemap), "\n")
	}
	for _, sitemap := range delta.SitemapsRemoved {
		d.print("sitemap removed: ", safe(sitemap), "\n")
	}
	for _, c := range delta.Delays {
		d.print("crawl delay for ", safe(c.Agent), ": ", seconds(c.Before), " -> ", seconds(c.After), "\n")
	}
	if delta.Complete && len(delta.Changes) == 0 {
		d.print("no URL changes its verdict\n")
	}
}

// printChanges prints each change once, with all the crawlers that share it.
func (d *differ) printChanges(label string, changes []audit.Change) {
	var order []audit.Change
	agents := map[audit.Change][]string{}
	for _, c := range changes {
		agent := c.Agent
		if c.Agent = ""; agents[c] == nil {
			order = append(order, c)
		}
		agents[c] = append(agents[c], safe(agent))
	}
	for _, c := range order {
		d.printf("now %s: %s%s\n  for     %s\n  before  %v\n  after   %v\n", verdict(c.After), label, safe(c.Path), strings.Join(agents[c], ", "), c.Before, c.After)
	}
}

// A flip is a listed URL whose verdict changes, as JSON.
type flip struct {
	URL    string          `json:"url"`
	Line   int             `json:"line"`
	Agent  string          `json:"agent"`
	Before robots.Decision `json:"before"`
	After  robots.Decision `json:"after"`
}

func (d *differ) printFlips(b batch) {
	before, after := audit.Compare(d.before, *d.agents, b.urls), audit.Compare(d.after, *d.agents, b.urls)
	for i, row := range before.Rows {
		if row.Err != nil {
			d.refuse(*d.format, b.problem(i, row.URL, row.Err))
		}
		var changes []audit.Change
		for column, old := range row.Cells {
			next, agent := after.Rows[i].Cells[column], (*d.agents)[column]
			if old.Allowed == next.Allowed {
				continue
			}
			d.exitAtLeast(exitFinding)
			if *d.format == formatJSON {
				printJSON(d.terminal, flip{row.URL, b.lines[i], safe(agent), old.Decision, next.Decision})
			} else {
				changes = append(changes, audit.Change{Agent: agent, Path: row.URL, Before: old.Decision, After: next.Decision})
			}
		}
		if changes != nil {
			d.printChanges(safe(b.list)+":"+strconv.Itoa(b.lines[i])+": ", changes)
		}
	}
}
