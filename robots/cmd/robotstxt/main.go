// Robotstxt checks, lints, compares and writes robots.txt files.
//
// Run "robotstxt --help" for the commands, and see docs/command.md.
package main

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// The exit codes are stable.
const (
	exitOK      = 0
	exitFinding = 1 // an unmet --expect, a lint finding, a change
	exitTrouble = 2
)

// A command declares its flags, and returns what runs once they are parsed.
type command struct {
	name, arguments, summary, details string
	declare                           func(*pflag.FlagSet) func(t *terminal, args []string) error
}

var commands = []command{checkCommand, lintCommand, crawlersCommand, diffCommand, newCommand}

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	t := newTerminal(stdin, stdout, stderr)
	err := dispatch(t, args)
	if flushErr := t.out.Flush(); err == nil {
		err = flushErr
	}
	if err != nil {
		t.fail(err)
	}
	return t.exit
}

func dispatch(t *terminal, args []string) error {
	if len(args) == 0 {
		_, _ = io.WriteString(t.stderr, overview())
		return errors.New("no command given")
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		if len(args) == 1 {
			t.print(overview())
			return nil
		}
		args = []string{args[1], "--help"}
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		return errors.New(`unknown command "` + args[0] + `"; see robotstxt --help`)
	}

	c, flags := commands[i], pflag.NewFlagSet(args[0], pflag.ContinueOnError)
	flags.SortFlags, flags.Usage = false, func() {}
	flags.SetOutput(io.Discard)
	act := c.declare(flags)
	switch err := flags.Parse(args[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		const noise = "[=true|false]"
		usages := strings.ReplaceAll(flags.FlagUsages(), noise, pad("", len(noise)))
		t.printf("Usage: robotstxt %s %s\n\n%s.\n\nFlags:\n%s%s", c.name, c.arguments, c.summary, usages, c.details)
		return nil
	case err != nil:
		return c.misuse(err.Error())
	}
	err := act(t, flags.Args())
	if problem, ok := errors.AsType[usageError](err); ok {
		return c.misuse(string(problem))
	}
	return err
}

// A usageError is a mistake on the command line.
type usageError string

func (e usageError) Error() string { return string(e) }

func (c command) misuse(problem string) error {
	return errors.New(problem + "; see robotstxt " + c.name + " --help")
}

func overview() string {
	var b strings.Builder
	b.WriteString("Usage: robotstxt COMMAND [ARGUMENTS] [FLAGS]\n\nCommands:\n")
	for _, c := range commands {
		b.WriteString("  " + pad(c.name, 10) + c.summary + "\n")
	}
	return b.String() + `
A FILE is a path, - for standard input, or an http(s) URL, whose site's robots.txt
is fetched. Run "robotstxt COMMAND --help" for more.

Examples:
  robotstxt check robots.txt --agent Googlebot /shop/cart
  robotstxt lint robots.txt
  robotstxt diff https://example.com robots.txt
`
}
