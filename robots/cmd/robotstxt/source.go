package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/robotstxt/robotstxt/robots"
	"github.com/robotstxt/robotstxt/robots/fetch"
	"github.com/robotstxt/robotstxt/robots/lint"
)

const userAgent = "robotstxt/1 (+https://github.com/robotstxt/robotstxt)"

// A source is a FILE argument, read.
type source struct {
	name    string        // for messages
	body    []byte        // at most one byte more than lint takes
	file    *robots.File  // nil until load, unless it was fetched
	outcome fetch.Outcome // "" unless it was fetched
}

func isURL(arg string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(strings.TrimSpace(arg)), "://")
	return found && (scheme == "http" || scheme == "https")
}

// open opens a path, or standard input for "-".
func (t *terminal) open(path string) (name string, r io.ReadCloser, err error) {
	if path != "-" {
		r, err = os.Open(path)
		return path, r, err
	}
	if t.stdin == nil {
		return "", nil, usageError("only one argument can be -, since standard input is read once")
	}
	r, t.stdin = io.NopCloser(t.stdin), nil
	return "<stdin>", r, nil
}

// read returns an error in an outage, and with it a source that blocks everything.
func (t *terminal) read(arg string, options robots.Options) (source, error) {
	if isURL(arg) {
		return t.fetch(arg, options)
	}
	name, r, err := t.open(arg)
	if err != nil {
		return source{}, err
	}
	body, err := io.ReadAll(io.LimitReader(r, lint.MaxBytes+1))
	return source{name: name, body: body}, errors.Join(err, r.Close())
}

func (t *terminal) fetch(arg string, options robots.Options) (source, error) {
	address, err := fetch.RobotsURL(arg)
	if err != nil {
		return source{}, err
	}
	u, err := url.Parse(address)
	if err != nil {
		return source{}, err
	}
	client, err := fetch.NewClient(fetch.Config{UserAgent: userAgent, Options: options, AllowPrivate: fetch.IsPrivateHost(u.Hostname())})
	if err != nil {
		return source{}, err
	}
	result, err := client.Robots(context.Background(), address)
	switch {
	case errors.Is(err, fetch.ErrPrivateAddress):
		err = fmt.Errorf("%s leads to a private address, which is fetched only when typed as one; pipe the file in instead (%w)", address, result.Cause)
	case err != nil:
		err = fmt.Errorf("%s is unreachable (%w); crawlers stay away until it is back", address, result.Cause)
	case result.Outcome == fetch.Unavailable:
		t.say(fmt.Sprintf("%s is unavailable (%v); crawlers may fetch everything", address, result.Cause))
	default:
		t.say(fmt.Sprintf("fetched %s (status %d, %d bytes)", address, result.Status, len(result.Body)))
	}
	return source{name: address, body: []byte(result.Body), file: result.File, outcome: result.Outcome}, err
}

// load is read for the commands that give verdicts. It says so when the way that a
// file was saved is behind them.
func (t *terminal) load(arg string, options robots.Options) (source, error) {
	s, err := t.read(arg, options)
	if err != nil {
		return s, err
	}
	if s.file == nil {
		s.file = options.Parse(s.body)
	}
	if s.file.Truncated() {
		t.say(s.name + ": only the first 512,000 bytes count")
	}
	empty := len(s.file.Sections()) == 0
	if !empty && utf8.Valid(s.body) || s.outcome == fetch.Unavailable {
		return s, nil
	}
	found, _ := lint.Check(s.body[:min(len(s.body), lint.MaxBytes)])
	for _, d := range found {
		readable := d.Edit != nil && d.Edit.Safe
		if d.Severity != lint.Error || d.Code != lint.Encoding && d.Code != lint.HTMLBody || readable && !empty {
			continue
		}
		message := fmt.Sprintf("%s:%d: %s", s.name, d.Line, d.Message)
		// No crawler could read it either, but what its author meant is unknown.
		if empty && !readable && s.outcome == "" && bytes.IndexByte(s.body, 0) >= 0 {
			return source{}, errors.New(message)
		}
		t.say(message)
		return s, nil
	}
	if empty {
		t.say(fmt.Sprintf("%s has no User-agent line in its %d bytes, so it restricts no crawler", s.name, len(s.body)))
	}
	return s, nil
}
