package main

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// printJSON writes value on a line. encoding/json leaves DEL, C1 controls and
// invisible characters raw, so they are escaped here.
func printJSON[T any](t *terminal, value T) {
	t.encoded.Reset()
	if err := t.encoder.Encode(value); err != nil {
		t.fail(err)
		return
	}
	t.print(replaceUnprintable(strings.TrimSuffix(t.encoded.String(), "\n"), func(char string) (escaped string) {
		for _, unit := range utf16.Encode([]rune(char)) {
			escaped += fmt.Sprintf(`\u%04x`, unit)
		}
		return escaped
	}), "\n")
}

// safe percent-escapes what a terminal would act on, or not show.
func safe(text string) string {
	return replaceUnprintable(text, func(char string) string {
		return strings.ReplaceAll(fmt.Sprintf("%%% X", char), " ", "%")
	})
}

func replaceUnprintable(text string, escape func(char string) string) string {
	var b strings.Builder
	copied := 0
	for i, r := range text {
		if ' ' <= r && r <= '~' {
			continue
		}
		if _, size := utf8.DecodeRuneInString(text[i:]); size == 1 || !unicode.IsPrint(r) {
			b.WriteString(text[copied:i])
			b.WriteString(escape(text[i : i+size]))
			copied = i + size
		}
	}
	if copied == 0 {
		return text
	}
	return b.String() + text[copied:]
}
