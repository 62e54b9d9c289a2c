module github.com/robotstxt/robotstxt/internal/interop

go 1.26.0

require (
	github.com/robotstxt/robotstxt v0.0.0
	github.com/temoto/robotstxt v1.1.2
)

require golang.org/x/text v0.45.0 // indirect

replace github.com/robotstxt/robotstxt => ../..
