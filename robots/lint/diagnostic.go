// Package lint tells the author of a robots.txt what is wrong with it, where, and
// how to mend it. It reads lines as package robots does in the Standard dialect.
//
// [Check] lists the findings, [Fix] applies the edits that change no verdict, and
// [Apply] applies any that the caller picks. All are safe for concurrent use.
package lint

import "fmt"

// A Diagnostic is one finding.
type Diagnostic struct {
	Code     Code     `json:"code"`
	Severity Severity `json:"severity"`
	// Line and Column count from 1. Column is in characters of the decoded text,
	// where a byte that isn't UTF-8 is one.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Message says what crawlers will do, and what to write instead. Its wording may
	// change. It and Source are safe to print: control characters are percent-escaped.
	Message string `json:"message"`
	// Source is the line, shortened if it is long.
	Source string `json:"source"`
	// Edit mends the fault. It is nil unless the intent is plain.
	Edit *Edit `json:"edit,omitempty"`
}

// String returns "line:column: severity: message (CODE)".
func (d Diagnostic) String() string {
	return fmt.Sprintf("%d:%d: %s: %s (%s)", d.Line, d.Column, d.Severity, d.Message, d.Code)
}

// An Edit replaces body[Start:End] with Text.
type Edit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
	// Safe says that no verdict in the Standard dialect changes, whichever other
	// safe edits are applied with it. An edit that isn't safe is a suggestion.
	Safe bool `json:"safe"`
}

// A Severity says how much a finding matters. The values are stable.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // some crawlers can't read what was meant
	Warning Severity = "warning" // it probably doesn't do what was meant
	Note    Severity = "note"    // worth knowing
)

// AtLeast reports whether s is as severe as bar, or more.
func (s Severity) AtLeast(bar Severity) bool {
	return s == bar || s == Error || s == Warning && bar == Note
}

// A Code names a kind of finding. The values are stable.
type Code string

// The codes.
const (
	MissingColon         Code = "ROBOTS_MISSING_COLON"         // no colon after the key
	RuleOutsideGroup     Code = "ROBOTS_RULE_OUTSIDE_GROUP"    // a rule above every User-agent line
	EmptyUserAgent       Code = "ROBOTS_EMPTY_USER_AGENT"      // no name
	Encoding             Code = "ROBOTS_ENCODING"              // UTF-16, invalid UTF-8, NUL or an invisible character
	HTMLBody             Code = "ROBOTS_HTML_BODY"             // a web page
	UnknownDirective     Code = "ROBOTS_UNKNOWN_DIRECTIVE"     // an unknown or misspelt key
	RelativeSitemap      Code = "ROBOTS_RELATIVE_SITEMAP"      // not a full URL
	PathNotAbsolute      Code = "ROBOTS_PATH_NOT_ABSOLUTE"     // starts with neither / nor *
	FullURLInRule        Code = "ROBOTS_FULL_URL_IN_RULE"      // scheme and host where a path belongs
	DollarNotAtEnd       Code = "ROBOTS_DOLLAR_NOT_AT_END"     // it is literal there
	BlockAll             Code = "ROBOTS_BLOCK_ALL"             // the * group blocks the whole site
	AgentsJoined         Code = "ROBOTS_AGENTS_JOINED"         // two groups that are one
	AgentName            Code = "ROBOTS_AGENT_NAME"            // a list of names or a whole header
	InvalidValue         Code = "ROBOTS_INVALID_VALUE"         // a bad delay, rate or signal
	RuleNeverDecides     Code = "ROBOTS_RULE_NEVER_DECIDES"    // another rule always outranks it
	TooLarge             Code = "ROBOTS_TOO_LARGE"             // past 512,000 bytes
	UnsupportedDirective Code = "ROBOTS_UNSUPPORTED_DIRECTIVE" // a record that few crawlers read
	GroupsMerged         Code = "ROBOTS_GROUPS_MERGED"         // a name's second group
	NoGroups             Code = "ROBOTS_NO_GROUPS"             // no User-agent line
	BOM                  Code = "ROBOTS_BOM"                   // a UTF-8 byte-order mark

	// InputTooLarge is the code of an [InputError], and of no diagnostic.
	InputTooLarge Code = "INPUT_TOO_LARGE"
)

// MaxBytes is the largest input: four times what crawlers read, so that an author
// can still learn what a large file loses.
const MaxBytes = 2 << 20

// An InputError says that a body was refused.
type InputError struct {
	Code Code
}

// Error returns the message with the code.
func (e *InputError) Error() string {
	return "the file is larger than 2 MiB, and crawlers read only its first 512,000 bytes (" + string(e.Code) + ")"
}
