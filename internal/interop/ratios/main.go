// Ratios runs this library beside temoto/robotstxt on the same files, and prints
// how they compare. It uses the real sites in $ROBOTSTXT_DATA, or generated ones.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/pprof"
	"text/tabwriter"

	"github.com/robotstxt/robotstxt/internal/corpus"
)

func main() {
	rounds := flag.Int("rounds", 15, "turns for each side; the median counts")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	flag.Parse()
	if err := run(*rounds, *profile); err != nil {
		log.Fatal(err)
	}
}

func run(rounds int, profile string) (err error) {
	source, sites := "generated", corpus.Generated(1, 600)
	if dir := os.Getenv(corpus.Env); dir != "" {
		source = "real"
		if sites, err = corpus.Load[corpus.Site](filepath.Join(dir, "sites.jsonl.gz")); err != nil {
			return err
		}
	}
	w := newWorkload(sites)
	fmt.Printf("%d %s sites (%d left out, which temoto refuses), %d links\n\n", len(w.sites), source, len(sites)-len(w.sites), w.links)

	if profile != "" {
		out, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(out); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	_, _ = fmt.Fprintln(table, "\tours\ttemoto\tratio")
	for _, r := range w.compare(rounds) {
		_, _ = fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%.1f\n", r.name, r.ours, r.theirs, r.theirs/r.ours)
	}
	return table.Flush()
}
