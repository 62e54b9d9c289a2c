package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/robotstxt/robotstxt/robots/fetch"
)

func exampleSite() *httptest.Server {
	return httptest.NewServer(reply(http.StatusOK, "User-agent: *\nDisallow: /private\nCrawl-delay: 0.01\n"))
}

// A polite crawler.
func ExampleClient_Transport() {
	site := exampleSite()
	defer site.Close()

	// AllowPrivate is here only because the example's site is on this machine.
	client, err := fetch.NewClient(fetch.Config{UserAgent: "ExampleBot/1.0", AllowPrivate: true})
	if err != nil {
		log.Print(err)
		return
	}
	crawler := &http.Client{Transport: client.Transport(nil)}

	for _, path := range []string{"/", "/private"} {
		resp, err := crawler.Get(site.URL + path)
		if at, later := fetch.RetryAt(err); later {
			fmt.Println(path, "again at", at)
		} else if errors.Is(err, fetch.ErrDisallowed) {
			fmt.Println(path, "dropped")
		} else if err == nil {
			fmt.Println(path, resp.Status)
			_ = resp.Body.Close()
		}
	}
	// Output:
	// / 200 OK
	// /private dropped
}

func ExampleClient_Decide() {
	site := exampleSite()
	defer site.Close()

	client, err := fetch.NewClient(fetch.Config{UserAgent: "ExampleBot/1.0", AllowPrivate: true})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(client.Decide(context.Background(), site.URL+"/private/page"))
	result, _ := client.Robots(context.Background(), site.URL)
	fmt.Println(result.Outcome, result.Status, result.Expires.Sub(result.FetchedAt))
	// Output:
	// blocked by line 2: Disallow: /private <nil>
	// fetched 200 24h0m0s
}

func ExampleRobotsURL() {
	fmt.Println(fetch.RobotsURL("HTTPS://me:secret@Bücher.example:443/page?q=1"))
	// Output: https://xn--bcher-kva.example/robots.txt <nil>
}
