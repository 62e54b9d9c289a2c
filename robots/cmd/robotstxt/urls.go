package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/robotstxt/robotstxt/normalize"
)

// A batch is some URLs to test, and where they come from.
type batch struct {
	urls  []string
	list  string // its name, or "" for arguments
	lines []int
}

func (b batch) problem(i int, url string, err error) problem {
	p := problem{Code: codeInvalidURL, Error: err.Error(), File: b.list}
	if len(url) <= normalize.MaxURLBytes { // the error quotes enough of a longer one
		p.URL = url
	}
	if b.lines != nil {
		p.Line = b.lines[i]
	}
	return p
}

// readURLs passes on the lines of a list as they arrive, in constant memory. Blank
// lines and those that start with # are skipped. Unlike a bufio.Scanner, it goes on
// after a line that is too long, and takes a lone CR as a line's end.
func (t *terminal) readURLs(path string, each func(batch)) (err error) {
	name, file, err := t.open(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	list := urlList{batch: batch{list: name}, warn: t.say}
	r, chunk := transform.NewReader(file, unicode.BOMOverride(transform.Nop)), make([]byte, 4096)
	for first := true; ; first = false {
		n, err := r.Read(chunk)
		if first && 4*bytes.Count(chunk[:n], []byte{0}) > n {
			return fmt.Errorf("%s is full of NUL bytes, as UTF-32 or UTF-16 without a byte-order mark is; save it as UTF-8", name)
		}
		list.add(chunk[:n])
		if errors.Is(err, io.EOF) {
			list.endLine()
		}
		if len(list.urls) > 0 {
			each(list.batch)
			list.urls, list.lines = list.urls[:0], list.lines[:0]
		}
		if errors.Is(err, io.EOF) {
			if cap(list.urls) == 0 {
				t.say(name + " lists no URL")
			}
			return nil
		}
		// The next read may block, so the answers so far go out first.
		if err = errors.Join(err, t.out.Flush()); err != nil {
			return err
		}
	}
}

// A urlList cuts chunks of text into a batch.
type urlList struct {
	batch
	line    []byte // so far, and no longer than it takes to be invalid
	number  int
	afterCR bool
	warn    func(string) // nil once it has been used
}

func (l *urlList) add(chunk []byte) {
	for len(chunk) > 0 {
		end := bytes.IndexByte(chunk, '\n')
		if end < 0 {
			end = len(chunk)
		}
		if cr := bytes.IndexByte(chunk[:end], '\r'); cr >= 0 {
			end = cr
		}
		l.line = append(l.line, chunk[:min(end, normalize.MaxURLBytes+1-len(l.line))]...)
		if end == len(chunk) {
			l.afterCR = false
			return
		}
		if endOfCRLF := l.afterCR && end == 0 && chunk[0] == '\n'; !endOfCRLF {
			l.endLine()
		}
		l.afterCR, chunk = chunk[end] == '\r', chunk[end+1:]
	}
}

func (l *urlList) endLine() {
	url := string(l.line)
	l.number, l.line = l.number+1, l.line[:0]
	if len(url) <= normalize.MaxURLBytes {
		// Lists that were joined have a byte-order mark in the middle.
		url = strings.TrimSpace(strings.TrimPrefix(url, "\uFEFF"))
	} else if scheme, rest, _ := strings.Cut(url, "://"); rest != "" && !strings.Contains(rest, "/") {
		url = scheme + "://" + strings.Repeat("x", len(url)) // it may be a password, whose @ is gone
	}
	if url == "" || url[0] == '#' {
		return
	}
	if l.warn != nil && !utf8.ValidString(url) {
		l.warn(fmt.Sprintf("%s:%d: this line isn't UTF-8, so its letters are tested as raw bytes; save the list as UTF-8", l.list, l.number))
		l.warn = nil
	}
	l.urls, l.lines = append(l.urls, url), append(l.lines, l.number)
}
