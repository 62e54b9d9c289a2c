// Package robotstxt is the overview of a library that parses robots.txt by RFC 9309,
// decides URLs and explains its verdicts. It holds no code. Import these:
//
//   - [github.com/robotstxt/robotstxt/robots] parses a file, selects a crawler's
//     group, and decides and traces URLs. Most programs need nothing else.
//   - [github.com/robotstxt/robotstxt/robots/fetch] fetches and caches files, and
//     guards an http.Client.
//   - [github.com/robotstxt/robotstxt/robots/lint] finds and mends faults in a file.
//   - [github.com/robotstxt/robotstxt/robots/audit] compares crawlers, and proves
//     what an edit changes.
//   - [github.com/robotstxt/robotstxt/robots/crawler] is the table of known crawlers.
//   - [github.com/robotstxt/robotstxt/normalize] and
//     [github.com/robotstxt/robotstxt/match] are the folding and the matcher, for
//     programs with rules from elsewhere.
//
// The command is in robots/cmd/robotstxt.
package robotstxt
