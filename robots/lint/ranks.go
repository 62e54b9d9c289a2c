package lint

import (
	"fmt"

	"github.com/robotstxt/robotstxt/internal/reach"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/match"
	"github.com/robotstxt/robotstxt/normalize"
	"github.com/robotstxt/robotstxt/robots"
)

// proofBudget is about a third of a second, several times what the largest real
// files need. When it is spent, the remaining rules go unreported.
const proofBudget = 300_000_000

// checkRanks proves what the rules do together.
func (c *checker) checkRanks() {
	budget := reach.Budget(proofBudget)
	wildcard := c.file.Group("").Set()
	if reach.Always(wildcard, false, true, &budget) {
		best, _ := wildcard.Best("/" + reach.Gap)
		line := c.line(int(best.ID))
		c.report(line, line.Key.Start, BlockAll, Warning,
			`this blocks the whole site for every crawler that has no group of its own, search engines too; to allow everything, write "Disallow:" with no path`)
	}
	for _, section := range c.sections {
		for _, lost := range c.losers(section, &budget) {
			c.reportLoser(lost)
		}
	}
}

// A loser is a rule with one that outranks it.
type loser struct{ rule, winner match.Rule }

// losers returns the rules of a section that are outranked for every name in it.
func (c *checker) losers(section robots.Section, budget *reach.Budget) []loser {
	var suspects []loser
	for _, r := range section.Rules {
		suspects = append(suspects, loser{rule: match.Rule{Pattern: normalize.Pattern(r.Pattern), ID: int32(r.Line), Allow: r.Allow}})
	}
	tried := map[*match.Set]bool{}
	for _, agent := range section.Agents {
		for _, name := range agent.Names {
			if len(suspects) == 0 || budget.Spent() {
				return nil
			}
			// As a fallback, the name is taken just as it is.
			set := c.file.Group("", name).Set()
			if !tried[set] {
				suspects, tried[set] = outranked(suspects, set, budget), true
			}
		}
	}
	if len(tried) == 0 {
		return nil
	}
	return suspects
}

func outranked(suspects []loser, set *match.Set, budget *reach.Budget) []loser {
	kept := suspects[:0]
	for _, s := range suspects {
		if winner, proven := reach.Outranked(set, s.rule, budget); proven {
			if s.winner.ID == 0 || winner.Allow != s.rule.Allow {
				s.winner = winner
			}
			kept = append(kept, s)
		}
	}
	return kept
}

func (c *checker) reportLoser(lost loser) {
	line, winner := c.line(int(lost.rule.ID)), c.line(int(lost.winner.ID))
	severity, advice := Note, "to the same effect; you can delete it"
	if lost.winner.Allow != lost.rule.Allow {
		severity, advice = Warning, "so crawlers do the opposite; delete one of the two, or make this one longer"
	}
	c.report(line, line.Key.Start, RuleNeverDecides, severity, fmt.Sprintf("this rule never decides: line %d (%s) outranks it wherever it matches, %s",
		winner.Number, quote(scan.RuleKind(lost.winner.Allow).Key()+": "+winner.Value.In(c.text)), advice))
}
