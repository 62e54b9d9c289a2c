package main

import (
	"bytes"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/fetch"
	"github.com/robotstxt/robotstxt/robots/lint"
)

var lintCommand = command{
	name: "lint", arguments: "FILE...",
	summary: "Say what is wrong with files, and mend what is safe to",
	details: `
--fix makes only the edits that change no verdict, and reports what remains.
Exits 1 for a finding at or above --fail-on, 2 for bad usage or input.

Examples:
  robotstxt lint robots.txt
  robotstxt lint --fail-on warning --format json sites/*/robots.txt
  robotstxt lint --fix --write robots.txt
`,
	declare: func(flags *pflag.FlagSet) func(*terminal, []string) error {
		l := linter{
			failOn: choiceFlag(flags, "fail-on", string(lint.Error), "the least severity that exits 1", string(lint.Error), string(lint.Warning), string(lint.Note), never),
			fix:    flags.Bool("fix", false, "print the mended file"),
			write:  flags.Bool("write", false, "with --fix, replace the file instead"),
			format: formatFlag(flags),
		}
		return l.run
	},
}

const never = "never"

type linter struct {
	failOn, format *string
	fix, write     *bool
}

func (l linter) run(t *terminal, args []string) error {
	switch {
	case len(args) == 0:
		return usageError("lint needs a FILE")
	case *l.write && !*l.fix:
		return usageError("--write needs --fix")
	case *l.fix && !*l.write && len(args) > 1:
		return usageError("--fix prints one file; add --write to mend several")
	}
	for _, arg := range args {
		if *l.write && (arg == "-" || isURL(arg)) {
			return usageError("--write needs files on disk")
		}
	}
	for _, arg := range args {
		s, err := t.read(arg, robots.Options{})
		if err == nil && s.outcome != fetch.Unavailable {
			err = l.lint(t, s)
		}
		if refused, ok := errors.AsType[*lint.InputError](err); ok {
			t.refuse(*l.format, problem{Code: string(refused.Code), Error: err.Error(), File: s.name})
		} else if err != nil {
			t.fail(err)
		}
	}
	return nil
}

func (l linter) lint(t *terminal, s source) error {
	if s.outcome != "" && s.file.Truncated() {
		if *l.fix {
			return errors.New(s.name + " is fetched only as far as crawlers read, so the mended file would lack its end; download it first")
		}
		t.say(s.name + " is fetched only as far as crawlers read, so it may lose more rules than are counted")
	}
	if !*l.fix {
		found, err := lint.Check(s.body)
		l.report(t, s.name, found)
		return err
	}

	fixed, remaining, err := lint.Fix(s.body)
	switch {
	case err != nil:
		return err
	case !*l.write:
		t.printBody(fixed)
		// Standard output is taken by the file.
		aside := newTerminal(nil, t.stderr, t.stderr)
		l.report(aside, s.name, remaining)
		t.exitAtLeast(aside.exit)
		return errors.Join(t.out.Flush(), aside.out.Flush())
	case !bytes.Equal(fixed, s.body):
		if err := replaceFile(s.name, fixed); err != nil {
			return err
		}
		t.say("mended " + s.name)
	}
	l.report(t, s.name, remaining)
	return nil
}

// printBody prints a file byte for byte, except on a terminal.
func (t *terminal) printBody(body []byte) {
	if !t.isTTY {
		t.print(string(body))
		return
	}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ").Replace(string(body))) {
		t.print(safe(strings.TrimSuffix(line, "\n")), "\n")
	}
}

func (l linter) report(t *terminal, name string, found []lint.Diagnostic) {
	name = safe(name)
	for _, d := range found {
		if *l.failOn != never && d.Severity.AtLeast(lint.Severity(*l.failOn)) {
			t.exitAtLeast(exitFinding)
		}
		if *l.format == formatJSON {
			printJSON(t, struct {
				File string `json:"file"`
				lint.Diagnostic
			}{name, d})
			continue
		}
		t.print(name, ":", d.String(), "\n")
		if d.Source != "" {
			t.print("    ", d.Source, "\n")
		}
	}
}
