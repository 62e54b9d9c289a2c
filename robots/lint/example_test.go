package lint_test

import (
	"fmt"
	"log"

	"github.com/robotstxt/robotstxt/robots/lint"
)

func ExampleCheck() {
	found, err := lint.Check([]byte("User-agent: *\nDisallow: admin/\n"))
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range found {
		fmt.Println(d)
	}
	// Output: 2:11: warning: every path starts with /, so this rule matches nothing; write "/admin/" (ROBOTS_PATH_NOT_ABSOLUTE)
}

func ExampleFix() {
	body := []byte("User-agent *\nDisalow: /cart\nDisallow: admin/\n")
	fixed, remaining, err := lint.Fix(body)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", fixed)

	// The last edit would block more, so Fix left it to us.
	fixed, err = lint.Apply(fixed, []lint.Edit{*remaining[0].Edit})
	fmt.Printf("%q %v\n", fixed, err)
	// Output:
	// User-agent: *
	// Disallow: /cart
	// Disallow: admin/
	// "User-agent: *\nDisallow: /cart\nDisallow: /admin/\n" <nil>
}
