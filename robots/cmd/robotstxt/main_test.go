package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/robotstxt/robotstxt/internal/corpus"
	"github.com/robotstxt/robotstxt/robots/audit"
	"github.com/robotstxt/robotstxt/robots/lint"
)

const all = "User-agent: *\n"

type outcome struct {
	stdout, stderr string
	exit           int
}

func invoke(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	exit := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), exit}
}

func (o outcome) want(t *testing.T, exit int, stdout, stderr string) {
	t.Helper()
	if o.exit != exit || !strings.Contains(o.stdout, stdout) || !strings.Contains(o.stderr, stderr) {
		t.Errorf("got %.600v; want exit %d, %q and %q", o, exit, stdout, stderr)
	}
}

func tempFile(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "robots.txt")
	if err := os.WriteFile(path, []byte(body), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNoControlCharacterComesOutRaw(t *testing.T) {
	const evil = "\x1b[2J\x7f\u009b\u202e\x07\xff"
	file := tempFile(t, "User-agent: a"+evil+"\n"+all+"Disallow: /*"+evil+"\nContent-Signal: k="+evil+"\nSitemap: "+evil+"\n"+evil+": x\nCrawl-delay: 1")
	for _, format := range []string{formatText, formatJSON, formatCSV} {
		for _, args := range [][]string{
			{"check", file, "-a", "a" + evil, "/" + evil, evil}, {"check", file, "-a", evil, "-a", "b", "--urls", "-"},
			{"check", file, "-a", "a" + evil, "-a", "b", "/" + evil, "--show-file"}, {"check", file, "-a", "a" + evil, "/" + evil, "--trace", "--show-file"},
			{"check", evil, "/"}, {"check", "--" + evil}, {"lint", file}, {"crawlers", file, "/" + evil}, {"diff", file, tempFile(t, ""), "--urls", "-"}, {evil},
		} {
			got := invoke("/"+evil+"\n"+evil, append(args, "--format", format)...)
			text := got.stdout + got.stderr
			if text == "" || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
				t.Errorf("%q as %s: %q", args, format, text)
			}
			for line := range strings.Lines(got.stdout) {
				if format == formatJSON && !json.Valid([]byte(line)) {
					t.Errorf("%q: not JSON: %s", args, line)
				}
			}
		}
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	const clean = "/café\n\nbad\n/b\n"
	file := tempFile(t, all+"Disallow: /café")
	want := invoke(clean, "check", file, "--urls", "-")
	want.want(t, exitTrouble, "/b  allowed", "<stdin>:3: invalid URL")
	for _, list := range []string{
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", " \t\n\u00a0"),
		"\uFEFF" + strings.TrimSpace(clean), string(corpus.UTF16(strings.ReplaceAll(clean, "\n", "\r\n"), binary.LittleEndian)),
	} {
		var stdout, stderr strings.Builder
		exit := run([]string{"check", file, "--urls", "-"}, iotest.OneByteReader(strings.NewReader(list)), &stdout, &stderr)
		if diff := cmp.Diff(want, outcome{stdout.String(), stderr.String(), exit}, cmp.AllowUnexported(want)); diff != "" {
			t.Errorf("%q: %s", list, diff)
		}
	}
	invoke("/caf\xe9", "check", file, "--urls", "-").want(t, exitOK, "/caf%E9", ":1: this line isn't UTF-8")
	invoke("/\x00a\x00", "check", file, "--urls", "-").want(t, exitTrouble, "", "save it as UTF-8")
	invoke("\n", "check", file, "--urls", "-").want(t, exitOK, "", "lists no URL")

	long := invoke("https://me:"+strings.Repeat("secret", 20_000)+"@example.com/\n/b", "check", file, "--urls", "-", "--format", "json")
	if long.want(t, exitTrouble, `"url":"/b"`, ":1: invalid URL"); strings.Contains(long.stdout+long.stderr, "secret") {
		t.Error("a password came out")
	}
}

func TestBadlySavedFilesNameTheCause(t *testing.T) {
	utf16 := string(corpus.UTF16(all+"Disallow: /é", binary.LittleEndian))
	if got := invoke(utf16, "check", "-", "-a", "A", "/é"); got.stderr != "" || !strings.Contains(got.stdout, blocked) {
		t.Errorf("UTF-16: %v", got)
	}
	invoke(utf16, "check", "-", "/é", "--dialect", "google").want(t, exitOK, allowed, "UTF-16")
	invoke(utf16[2:], "check", "-", "/é").want(t, exitTrouble, "", "save it as UTF-8")
	invoke(all+"Disallow: /\xe9", "check", "-", "/é").want(t, exitOK, allowed, ":2: the byte 0xE9 isn't UTF-8")
	invoke("<html></html>", "check", "-", "/").want(t, exitOK, allowed, "web page")
	invoke("", "check", "-", "/").want(t, exitOK, allowed, "no User-agent line in its 0 bytes")
	invoke(all+strings.Repeat("#", lint.MaxBytes), "check", "-", "/").want(t, exitOK, allowed, "512,000")
	invoke(all+strings.Repeat("#", lint.MaxBytes), "lint", "-", "--format", "json").want(t, exitTrouble, `"code":"INPUT_TOO_LARGE"`, "2 MiB")
}

func TestAnswersComeBeforeTheListEnds(t *testing.T) {
	stdin, feed := io.Pipe()
	answers, stdout := io.Pipe()
	args, exit := []string{"check", tempFile(t, all), "--urls", "-"}, make(chan int)
	go func() { exit <- run(args, stdin, stdout, io.Discard) }()
	_, _ = io.WriteString(feed, "/first\n")
	if line, err := bufio.NewReader(answers).ReadString('\n'); !strings.HasPrefix(line, "/first") {
		t.Errorf("got %q, %v", line, err)
	}
	answers.CloseWithError(errors.New("disk full"))
	_, _ = io.WriteString(feed, "/second\n")
	if code := <-exit; code != exitTrouble {
		t.Errorf("exit %d after a failed write", code)
	}
}

func TestFixWriteKeepsTheModeAndTheLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no such modes")
	}
	path, link := tempFile(t, "User-agent *\r\n# caf\xe9\r\nDisallow: a"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(path, 0o640), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	invoke("", "lint", link).want(t, exitFinding, "ROBOTS_MISSING_COLON", "")
	invoke("", "lint", "--fix", "--write", "no such file", link).want(t, exitTrouble, "ROBOTS_PATH_NOT_ABSOLUTE", "mended")
	body, _ := os.ReadFile(path)
	info, _ := os.Stat(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	if string(body) != "User-agent: *\r\n# caf\xe9\r\nDisallow: a" || info.Mode() != 0o640 || len(beside) != 1 {
		t.Errorf("got %q with mode %v, among %v", body, info.Mode(), beside)
	}
	if again := invoke("", "lint", "--fix", link); again.stdout != string(body) || again.exit != exitOK {
		t.Errorf("fixed again: %v", again)
	}
}

func TestFileMayBeAURL(t *testing.T) {
	serve := func(status int) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/robots.txt" {
				t.Errorf("%s was requested", r.URL)
			}
			w.WriteHeader(status)
			_, _ = io.WriteString(w, all+"Disallow /a")
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	up, missing, down := serve(200), serve(404), serve(503)
	invoke("", "check", up+"/a").want(t, exitOK, "blocked by line 2", "fetched "+up+"/robots.txt (status 200")
	invoke("", "check", up, missing+"/b").want(t, exitOK, allowed, "fetched")
	invoke("", "check", missing+"/a").want(t, exitOK, "has no robots.txt", "status 404")
	invoke("", "check", down, "/a", "--expect", "blocked").want(t, exitTrouble, "unreachable", "status 503")
	invoke("", "lint", up, missing).want(t, exitFinding, up+"/robots.txt:2:9: error", "unavailable")
	invoke("", "crawlers", up).want(t, exitOK, "partly blocked", "fetched")
	invoke("", "diff", up, missing).want(t, exitFinding, "now allowed: paths like /a", "")
	invoke("", "diff", up, down).want(t, exitTrouble, "", "unreachable")
}

func TestAnIncompleteDiffSaysSo(t *testing.T) {
	const before = all + "Disallow: /*?\n"
	invoke(before+"Disallow: /*/../", "diff", tempFile(t, before), "-").want(t, exitTrouble, "", "incomplete")
	invoke(before+"Disallow: /*/../\nDisallow: /a", "diff", tempFile(t, before), "-").want(t, exitFinding, "now blocked", "incomplete")
}

func TestOnATerminal(t *testing.T) {
	t.Setenv("TERM", "xterm")
	for noColor, coloured := range map[string]bool{"": true, "1": false} {
		t.Setenv("NO_COLOR", noColor)
		var screen strings.Builder
		c := check{terminal: newTerminal(nil, &screen, &screen)}
		c.isTTY = true
		c.printFile([]audit.Line{{Line: 1, Role: audit.RoleDeciding, Text: "Allow: /"}})
		c.printBody([]byte("# \x1b[2J\r"))
		_ = c.out.Flush()
		if got := screen.String(); strings.Contains(got, "\x1b[") != coloured || !strings.Contains(got, "deciding | Allow: /") || !strings.HasSuffix(got, "# %1B[2J\n") {
			t.Errorf("NO_COLOR=%s: %q", noColor, got)
		}
	}
}

func BenchmarkMillionURLs(b *testing.B) {
	site := corpus.Generated(2, 1)[0]
	file, list := filepath.Join(b.TempDir(), "robots.txt"), strings.Repeat(strings.Join(site.Links, "\n")+"\n", 1_000_000/len(site.Links))
	if err := os.WriteFile(file, site.Body, 0o600); err != nil {
		b.Fatal(err)
	}
	for _, flags := range []string{"--format=text", "--format=csv", "--format=json", "--trace", "-aGPTBot -aBingbot"} {
		b.Run(flags, func(b *testing.B) {
			for b.Loop() {
				if run(append([]string{"check", file, "-aExampleBot", "--urls", "-"}, strings.Fields(flags)...), strings.NewReader(list), io.Discard, os.Stderr) != exitOK {
					b.Fatal("it failed")
				}
			}
		})
	}
}
