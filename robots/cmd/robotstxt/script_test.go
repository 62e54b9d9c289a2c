package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite testdata/script.golden")

// TestScript runs each "$ " line of the golden file, which also holds its output.
func TestScript(t *testing.T) {
	t.Chdir("testdata")
	want, err := os.ReadFile("script.golden")
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for line := range strings.Lines(string(want)) {
		if args, ok := strings.CutPrefix(line, "$ "); ok {
			got.WriteString(line)
			fmt.Fprintf(&got, "[exit %d]\n\n", run(strings.Fields(args), strings.NewReader(""), &got, &got))
		}
	}
	if *update {
		if err := os.WriteFile("script.golden", []byte(got.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("(-want +got), see -update:\n%s", diff)
	}
}
