package main

import (
	"strings"
	"unicode/utf8"
)

// maxColumn keeps one long cell from pushing every other row's columns off the screen.
const maxColumn = 60

// A table aligns rows that come in batches. Unlike a tabwriter's, its columns keep
// their widths from one batch to the next.
type table struct {
	widths []int
}

func (tb *table) print(t *terminal, rows [][]string) {
	for _, row := range rows {
		for i, cell := range row {
			if i == len(tb.widths) {
				tb.widths = append(tb.widths, 0)
			}
			tb.widths[i] = max(tb.widths[i], min(utf8.RuneCountInString(cell), maxColumn))
		}
	}
	for _, row := range rows {
		for len(row) > 1 && row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		for i, cell := range row[:len(row)-1] {
			t.print(pad(cell, tb.widths[i]), "  ")
		}
		t.print(row[len(row)-1], "\n")
	}
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-utf8.RuneCountInString(text), 0))
}
