package scan

import (
	"strings"

	"github.com/robotstxt/robotstxt/internal/ascii"
)

// A Span is a range of bytes in the scanned text, counted from 0.
type Span struct{ Start, End int }

// In returns the span's part of text.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Leniency lists what had to be forgiven to read a line.
type Leniency uint8

// What a syntax may forgive.
const (
	Misspelt Leniency = 1 << iota
	NoColon
	WideSpace // white space outside ASCII was trimmed
)

// A Line is one line of the text.
type Line struct {
	Number   int  // from 1
	Whole    Span // less the line ending
	Content  Span // less the comment and the white space around it
	Key      Span
	Value    Span
	Kind     Kind
	Forgiven Leniency
}

// A Scanner yields the lines of a text, one for each call of Next.
type Scanner struct {
	Line
	syntax *Syntax
	text   string
	pos    int
	// Where each of these bytes next stands. Remembering it means that the text is
	// searched once for each, in long strides, however the lines end.
	lf, cr, hash int
}

// Scan returns a scanner that stands before the first line of text.
func (x *Syntax) Scan(text string) Scanner {
	return Scanner{syntax: x, text: text, lf: -1, cr: -1, hash: -1}
}

// First returns the first line of text.
func (x *Syntax) First(text string) Line {
	s := x.Scan(text)
	s.Next()
	return s.Line
}

// Next moves to the next line, and reports whether there is one.
func (s *Scanner) Next() bool {
	start := s.pos
	if start >= len(s.text) {
		return false
	}
	if s.lf < start {
		s.lf = s.seek('\n')
	}
	if s.cr < start {
		s.cr = s.seek('\r')
	}
	if s.hash < start {
		s.hash = s.seek('#')
	}
	end := min(s.lf, s.cr)
	s.pos = end + 1
	if s.lf == s.cr+1 {
		s.pos++
	}
	s.Number++
	s.Whole = Span{start, end}

	end = min(end, s.hash)
	if limit := s.syntax.MaxLine; limit != 0 {
		end = min(end, start+limit)
		if nul := strings.IndexByte(s.text[start:end], 0); nul >= 0 {
			end = start + nul
		}
	}
	s.Forgiven = 0
	s.Content = s.trim(start, end)
	s.split()
	return true
}

func (s *Scanner) seek(c byte) int {
	if i := strings.IndexByte(s.text[s.pos:], c); i >= 0 {
		return s.pos + i
	}
	return len(s.text)
}

// split finds the key and the value in the line's content.
func (s *Scanner) split() {
	start, end := s.Content.Start, s.Content.End
	content := s.text[start:end]
	s.Kind, s.Key, s.Value = Unreadable, Span{start, start}, Span{end, end}
	if content == "" {
		s.Kind = Blank
		return
	}
	colon := strings.IndexByte(content, ':')
	if colon > 0 {
		s.setRecord(s.trim(start, start+colon), s.trim(start+colon+1, end))
	}
	if s.Kind <= Unknown && s.syntax.Lenient && (colon < 0 || !s.syntax.KeyPrefix) {
		s.splitWords(content)
	}
}

// splitWords reads a line of two words, the first a key, as if it had its colon.
func (s *Scanner) splitWords(content string) {
	gap := s.syntax.wordGap(content)
	if gap < 0 {
		return
	}
	if kind, _ := s.syntax.KindOf(content[:gap]); kind == Unknown {
		return
	}
	key := Span{s.Content.Start, s.Content.Start + gap}
	value := s.trim(key.End, s.Content.End)
	if s.syntax.wordGap(value.In(s.text)) < 0 {
		s.Forgiven |= NoColon
		s.setRecord(key, value)
	}
}

func (s *Scanner) setRecord(key, value Span) {
	kind, misspelt := s.syntax.KindOf(key.In(s.text))
	s.Kind, s.Key, s.Value = kind, key, value
	if misspelt {
		s.Forgiven |= Misspelt
	}
}

func (s *Scanner) trim(start, end int) Span {
	if start < end && s.text[start] == ' ' { // as after most colons
		start++
	}
	if start < end && ascii.Visible(s.text[start]) && ascii.Visible(s.text[end-1]) {
		return Span{start, end}
	}
	return s.trimSpace(start, end)
}

func (s *Scanner) trimSpace(start, end int) Span {
	for start < end && asciiSpace(rune(s.text[start])) {
		start++
	}
	for start < end && asciiSpace(rune(s.text[end-1])) {
		end--
	}
	if start < end && s.text[start]|s.text[end-1] >= 0x80 {
		left := strings.TrimLeftFunc(s.text[start:end], s.syntax.isSpace)
		if trimmed := strings.TrimRightFunc(left, s.syntax.isSpace); len(trimmed) < end-start {
			s.Forgiven |= WideSpace
			start = end - len(left)
			end = start + len(trimmed)
		}
	}
	return Span{start, end}
}
