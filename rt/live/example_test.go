package live_test

import (
	"context"
	"log"
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/live"
	"github.com/btgen/btgen/rt/live/internal/watched"
)

func ExampleViewer() {
	host, tree := new(watched.Host), watched.NewGuardTree(1)

	var viewer live.Viewer
	viewer.Add("north gate", &tree)
	url, err := viewer.Start(context.Background(), ":7070")
	if err != nil {
		log.Fatal(err)
	}
	log.Println("the trees are at", url)

	for range time.Tick(time.Second / 60) {
		tree.Tick(host, rt.Step(60))
	}
}
