//go:build !bttrace

package main

import "log"

// watchLive stands in for the one in live.go.
func watchLive() {
	log.Fatal("-live needs tracing: go run -tags bttrace ./examples/sentry -live")
}
