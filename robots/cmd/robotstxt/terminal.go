package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// A terminal is the command's three streams and its exit code.
type terminal struct {
	stdin  io.Reader     // nil once it is taken
	out    *bufio.Writer // remembers its first error, which run reports
	stderr io.Writer
	isTTY  bool
	exit   int

	encoded bytes.Buffer
	encoder *json.Encoder
}

func newTerminal(stdin io.Reader, stdout, stderr io.Writer) *terminal {
	t := &terminal{stdin: stdin, out: bufio.NewWriterSize(stdout, 64<<10), stderr: stderr}
	if file, ok := stdout.(*os.File); ok {
		info, err := file.Stat()
		t.isTTY = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	t.encoder = json.NewEncoder(&t.encoded)
	t.encoder.SetEscapeHTML(false)
	return t
}

func (t *terminal) print(parts ...string) {
	for _, part := range parts {
		_, _ = t.out.WriteString(part)
	}
}

func (t *terminal) printf(format string, args ...any) { _, _ = fmt.Fprintf(t.out, format, args...) }

// say writes a remark on standard error, in its place among the output.
func (t *terminal) say(remark string) {
	_ = t.out.Flush()
	_, _ = io.WriteString(t.stderr, "robotstxt: "+safe(remark)+"\n")
}

func (t *terminal) fail(err error) {
	t.say(err.Error())
	t.exitAtLeast(exitTrouble)
}

func (t *terminal) exitAtLeast(code int) { t.exit = max(t.exit, code) }

// paint colours text, if that is wanted. sgr is an ANSI style, or "" for none.
func (t *terminal) paint(sgr, text string) string {
	if sgr == "" || !t.isTTY || os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" {
		return text
	}
	return "\x1b[" + sgr + "m" + text + "\x1b[0m"
}

// A problem is an input that could not be used, as JSON.
type problem struct {
	Code  string `json:"code,omitempty"`
	Error string `json:"error"`
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitempty"`
	URL   string `json:"url,omitempty"`
}

const codeInvalidURL = "ROBOTS_TEST_URL_INVALID"

// refuse reports a problem on standard error, and also among JSON output.
func (t *terminal) refuse(format string, p problem) {
	where := ""
	if p.Line != 0 {
		where = fmt.Sprintf("%s:%d: ", p.File, p.Line)
	} else if p.File != "" {
		where = p.File + ": "
	}
	if format == formatJSON {
		printJSON(t, p)
	}
	t.say(where + p.Error)
	t.exitAtLeast(exitTrouble)
}
