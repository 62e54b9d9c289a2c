package robots

import (
	"fmt"

	"github.com/robotstxt/robotstxt/internal/ascii"
	"github.com/robotstxt/robotstxt/internal/scan"
	"github.com/robotstxt/robotstxt/normalize"
)

// Options say how a file is read. The zero value suits a crawler.
type Options struct {
	Dialect Dialect `json:"dialect"`
	// AgentPrefix gives a crawler without a group of its own the longest group name
	// that its name starts with, before any fallback.
	AgentPrefix bool `json:"agent_prefix"`
	// LiteralRobotsTxt lets the rules block /robots.txt, which is otherwise always allowed.
	LiteralRobotsTxt bool `json:"literal_robots_txt"`
}

// A Dialect is a way to read robots.txt. As text it is "standard", "strict" or
// "google". A value that is none of these reads files as Standard does.
type Dialect uint8

const (
	// Standard is RFC 9309, and reads common slips as they were meant: misspelt
	// keys, missing colons, UTF-16, no-break spaces.
	Standard Dialect = iota
	// Strict is RFC 9309 for a crawler that forgives nothing.
	Strict
	// Google answers as Google's open-source parser does.
	Google
)

// A profile holds all that differs between dialects.
type profile struct {
	name            string
	syntax          *scan.Syntax
	foldPattern     func(string) string
	foldTarget      func(string) (string, error)
	exemptRobotsTxt bool
	firstWord       bool // a token with spaces is also tried by its first word
	indexPage       bool // to allow /dir/index.html is to allow /dir/
}

var profiles = [...]profile{
	Standard: {
		name: "standard", syntax: scan.Standard, foldPattern: normalize.Pattern, foldTarget: normalize.Target,
		exemptRobotsTxt: true, firstWord: true,
	},
	Strict: {
		name: "strict", syntax: scan.Strict, foldPattern: normalize.Pattern, foldTarget: normalize.Target,
		exemptRobotsTxt: true, firstWord: true,
	},
	Google: {
		name: "google", syntax: scan.Google, foldPattern: normalize.GooglePattern, foldTarget: normalize.GoogleTarget,
		indexPage: true,
	},
}

func (d Dialect) profile() *profile {
	if int(d) >= len(profiles) {
		d = Standard
	}
	return &profiles[d]
}

// String returns the dialect's name.
func (d Dialect) String() string { return d.profile().name }

// MarshalText returns the dialect's name.
func (d Dialect) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText sets d from a dialect's name, in any letter case.
func (d *Dialect) UnmarshalText(text []byte) error {
	for i := range profiles {
		if ascii.Equal(profiles[i].name, string(text)) {
			*d = Dialect(i)
			return nil
		}
	}
	return fmt.Errorf("unknown dialect %q: use standard, strict or google", text)
}
