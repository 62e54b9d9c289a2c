// Package audit answers the questions of someone about to deploy a robots.txt:
// what each crawler gets ([Compare], [Crawlers]), which lines matter ([Lines]), and
// what an edit changes ([Diff]). [Starter] writes a file to begin with.
//
// Results are plain values that marshal to JSON. All functions are safe for
// concurrent use, and take a nil *robots.File as an empty one.
package audit
