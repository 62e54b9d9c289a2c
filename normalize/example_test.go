package normalize_test

import (
	"fmt"
	"strings"

	"github.com/robotstxt/robotstxt/normalize"
)

func ExampleTarget() {
	fmt.Println(normalize.Target("https://example.com/a/../%7ejoe/café?q=a%2fb#top"))
	_, err := normalize.Target("example.com/page")
	fmt.Println(err)
	// Output:
	// /~joe/caf%C3%A9?q=a%2Fb <nil>
	// invalid URL "example.com/page": it starts with none of http://, https:// and /; a valid one is https://example.com/page
}

func ExamplePattern() {
	fmt.Println(normalize.Pattern("/my files/$5/*.pdf$"))
	// Output: /my%20files/%245/*.pdf$
}

func ExampleTruncate() {
	body := "Disallow: /a\nDisallow: /" + strings.Repeat("b", normalize.MaxBytes)
	kept, truncated := normalize.Truncate([]byte(body))
	fmt.Printf("%q %v\n", kept, truncated)
	// Output: "Disallow: /a\n" true
}
