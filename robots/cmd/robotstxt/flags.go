package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/crawler"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if c.value = strings.ToLower(value); !slices.Contains(c.allowed, c.value) {
		return errors.New("use one of " + strings.Join(c.allowed, ", "))
	}
	return nil
}

func choiceFlag(flags *pflag.FlagSet, name, value, usage string, allowed ...string) *string {
	c := &choice{value, allowed}
	flags.Var(c, name, usage)
	return &c.value
}

const formatText, formatJSON, formatCSV = "text", "json", "csv"

func formatFlag(flags *pflag.FlagSet, more ...string) *string {
	return choiceFlag(flags, "format", formatText, "json is one object a line", append([]string{formatText, formatJSON}, more...)...)
}

func optionFlags(flags *pflag.FlagSet) *robots.Options {
	o := new(robots.Options)
	flags.TextVar(&o.Dialect, "dialect", robots.Standard, "the `DIALECT` to read the file in: standard, strict or google")
	flags.BoolVar(&o.AgentPrefix, "agent-prefix", false, "let a crawler follow a group whose name starts its own")
	flags.BoolVar(&o.LiteralRobotsTxt, "literal-robots-txt", false, "let rules block /robots.txt")
	return o
}

func purposeNames() string {
	var names []string
	for _, purpose := range crawler.Purposes() {
		names = append(names, string(purpose))
	}
	return strings.Join(names, ", ")
}

func toPurposes(names []string) ([]crawler.Purpose, error) {
	var purposes []crawler.Purpose
	for _, name := range names {
		purpose := crawler.Purpose(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(crawler.Purposes(), purpose) {
			return nil, usageError(`unknown purpose "` + name + `": use one of ` + purposeNames())
		}
		purposes = append(purposes, purpose)
	}
	return purposes, nil
}
