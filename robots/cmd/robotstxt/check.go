package main

import (
	"slices"

	"github.com/spf13/pflag"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
)

var checkCommand = command{
	name: "check", arguments: "FILE [--agent NAME]... URL...",
	summary: "Say whether crawlers may fetch URLs, and why",
	details: `
A URL is absolute or a path. If FILE is a URL and no other is given, it is tested.
Exits 0 when it answered, 1 when --expect isn't met, 2 for bad usage or input.

Examples:
  robotstxt check robots.txt --agent Googlebot https://example.com/shop/cart
  robotstxt check robots.txt --agent Googlebot --agent GPTBot --urls urls.txt
  robotstxt check robots.txt --trace --show-file /shop/cart
  robotstxt check https://example.com/shop/ --agent Bingbot --expect allowed
`,
	declare: func(flags *pflag.FlagSet) func(*terminal, []string) error {
		c := &check{
			agents:   flags.StringArrayP("agent", "a", nil, "a crawler's `NAME` or whole User-Agent header; repeat it to compare"),
			list:     flags.String("urls", "", "also test the URLs in `FILE`, one a line; - is standard input"),
			expect:   choiceFlag(flags, "expect", "", "exit 1 if any verdict is the other one", allowed, blocked),
			trace:    flags.Bool("trace", false, "explain each verdict in full"),
			showFile: flags.Bool("show-file", false, "print the file, with each line's role in the verdict"),
			format:   formatFlag(flags, formatCSV),
			options:  optionFlags(flags),
		}
		return c.run
	},
}

type check struct {
	agents               *[]string
	list, expect, format *string
	trace, showFile      *bool
	options              *robots.Options

	*terminal
	source  source
	started bool // the heading is out
	table   table
}

// anyCrawler is the agent that has no group of its own.
const anyCrawler = "*"

func (c *check) run(t *terminal, args []string) error {
	c.terminal = t
	if len(args) == 1 && *c.list == "" && isURL(args[0]) {
		args = []string{args[0], args[0]}
	}
	switch {
	case len(args) == 0 || len(args) == 1 && *c.list == "":
		return usageError("check needs a FILE, and a URL or --urls")
	case *c.format == formatCSV && (*c.trace || *c.showFile):
		return usageError("--trace and --show-file need --format text or json")
	}

	var err error
	if c.source, err = t.load(args[0], *c.options); err != nil {
		if c.source.outcome == "" {
			return err
		}
		t.fail(err) // an outage has verdicts too, but they mustn't pass for the site's
	}
	if len(*c.agents) == 0 {
		*c.agents = []string{anyCrawler}
		t.say("no --agent given: answering for a crawler that has no group of its own")
	}

	c.answer(batch{urls: args[1:]})
	if *c.list == "" {
		return nil
	}
	return t.readURLs(*c.list, c.answer)
}

func (c *check) answer(b batch) {
	if len(b.urls) == 0 {
		return
	}
	verdicts := audit.Compare(c.source.file, *c.agents, b.urls)
	first := 0 // of the valid rows that are yet to be printed
	for i, row := range verdicts.Rows {
		if row.Err != nil {
			c.printRows(verdicts.Groups, verdicts.Rows[first:i], b.urls[first:i])
			c.refuse(*c.format, b.problem(i, row.URL, row.Err))
			first = i + 1
		}
		if *c.expect != "" && slices.ContainsFunc(row.Cells, func(cell audit.Cell) bool { return verdict(cell.Decision) != *c.expect }) {
			c.exitAtLeast(exitFinding)
		}
	}
	c.printRows(verdicts.Groups, verdicts.Rows[first:], b.urls[first:])
}

// printRows prints valid rows in the form asked for.
func (c *check) printRows(groups []robots.Choice, rows []audit.Row, urls []string) {
	switch {
	case len(rows) == 0:
		return
	case *c.trace || *c.showFile:
		c.printDetails(groups, rows, urls)
	case *c.format == formatJSON:
		c.printJSON(groups, rows)
	case *c.format == formatCSV:
		c.printCSV(groups, rows)
	case len(groups) > 1:
		c.printTable(groups, rows)
	default:
		c.printLines(groups[0], rows)
	}
	c.started = true
}
