module github.com/robotstxt/robotstxt

go 1.26.0

require (
	github.com/google/go-cmp v0.7.0
	golang.org/x/text v0.45.0
)
