package robotstxt_test

import (
	"fmt"
	"log"

	"github.com/robotstxt/robotstxt/robots"
)

func Example() {
	file := robots.Parse([]byte("User-agent: *\nDisallow: /shop/\nAllow: /shop/sale/\n"))
	group := file.Group("ExampleBot")
	fmt.Println(group.Allowed("https://example.com/shop/cart"))

	trace, err := group.Trace("https://example.com/shop/sale/hats")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trace)
	// Output:
	// false
	// allowed by line 3: Allow: /shop/sale/
	//   url      https://example.com/shop/sale/hats
	//   target   /shop/sale/hats
	//   crawler  ExampleBot
	//   group    * (line 1)
	//   match    line 3: Allow: /shop/sale/ (length 11)
	//   match    line 2: Disallow: /shop/ (length 6)
}
