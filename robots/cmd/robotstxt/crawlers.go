package main

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/audit"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

var crawlersCommand = command{
	name: "crawlers", arguments: "[FILE [URL]]",
	summary: "Say which known crawlers may crawl a site or a URL",
	details: `
Without FILE it lists the known crawlers. The purposes are:
  ` + purposeNames() + `

Examples:
  robotstxt crawlers robots.txt
  robotstxt crawlers robots.txt /blog/ --purpose ai-training,ai-search
`,
	declare: func(flags *pflag.FlagSet) func(*terminal, []string) error {
		names := flags.StringSlice("purpose", nil, "list only the crawlers with this `PURPOSE`; repeat it, or use commas")
		format, options := formatFlag(flags), optionFlags(flags)
		return func(t *terminal, args []string) error {
			purposes, err := toPurposes(*names)
			switch {
			case err != nil:
				return err
			case len(args) > 2:
				return usageError("crawlers takes a FILE and one URL at most")
			case len(args) == 0:
				printRows(t, *format, crawler.List(purposes...), []string{"PURPOSE", "CRAWLER", "OPERATOR", "FALLS BACK TO", "HONOURS DELAY", "NOTES"}, crawlerRow)
				return nil
			}
			s, err := t.load(args[0], *options)
			if err != nil {
				return err
			}
			url, heading := "", "SITE"
			if len(args) == 2 {
				url, heading = cmp.Or(args[1], " "), "VERDICT" // an empty URL is invalid, not absent
			}
			standings, err := audit.Crawlers(s.file, url, purposes...)
			if err != nil {
				t.refuse(*format, problem{Code: codeInvalidURL, Error: err.Error()})
				return nil
			}
			printRows(t, *format, standings, []string{"PURPOSE", "CRAWLER", heading, "GROUP", "DELAY", "NOTES"}, standingRow)
			return nil
		}
	},
}

func printRows[T crawler.Crawler | audit.Standing](t *terminal, format string, rows []T, heading []string, cells func(T) []string) {
	if format == formatJSON {
		for _, row := range rows {
			printJSON(t, row)
		}
		return
	}
	text := [][]string{heading}
	for _, row := range rows {
		text = append(text, cells(row))
	}
	new(table).print(t, text)
}

func crawlerRow(c crawler.Crawler) []string {
	return []string{string(c.Purpose), c.Token, c.Operator, strings.Join(c.Fallbacks, ", "), string(c.HonoursCrawlDelay), strings.Join(traits(c), "; ")}
}

var (
	accessWords = map[audit.Access]string{audit.Open: "open", audit.Partial: "partly blocked", audit.Closed: "closed", audit.NoPreference: "no preference"}
	honourWords = map[crawler.Answer]string{crawler.Yes: " (honoured)", crawler.No: " (ignored)", crawler.Unknown: " (may be ignored)"}
)

func standingRow(s audit.Standing) []string {
	access, delay := accessWords[s.Access], ""
	if s.Decision != (robots.Decision{}) && s.Access != audit.NoPreference {
		access = s.Decision.String()
	}
	if s.CrawlDelay != nil {
		delay = seconds(s.CrawlDelay) + honourWords[s.Crawler.HonoursCrawlDelay]
	}
	notes := traits(s.Crawler)
	for _, signal := range s.Signals {
		notes = append(notes, safe(signal.Key+"="+signal.Value))
	}
	return []string{string(s.Crawler.Purpose), s.Crawler.Token, access, s.Group.String(), delay, strings.Join(notes, "; ")}
}

func traits(c crawler.Crawler) (traits []string) {
	if c.ControlToken {
		traits = append(traits, "control token")
	}
	if c.IgnoresWildcard {
		traits = append(traits, "ignores *")
	}
	if c.MayIgnoreRobots == crawler.Yes {
		traits = append(traits, "may ignore the file")
	}
	return traits
}

func seconds(delay *float64) string {
	if delay == nil {
		return "unset"
	}
	return strconv.FormatFloat(*delay, 'f', -1, 64) + "s"
}
