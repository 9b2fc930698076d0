// Peers times generated code beside a hand-written machine, the interpreter and
// github.com/joeycumines/go-behaviortree, and prints the comparison as Markdown.
// It is a module of its own, so that users of btgen never download that library.
//
//	go generate ./generated_test/internal/boxed
//	go run -C generated_test/peers -tags boxed .
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/btgen/btgen/generated_test/internal/contest"
)

func main() {
	log.SetFlags(0)
	samples := flag.Int("samples", 31, "the samples of which each time is the median")
	quick := flag.Bool("quick", false, "leave out the crowds of a million agents")
	only := flag.String("workload", "", "run only this `workload`: Guard, Boss, Chain or Wide")
	chartFile := flag.String("chart", "", "also draw the times at 10,000 agents to this SVG `file`")
	flag.Parse()

	workloads, sizes := contest.Workloads, contest.Sizes
	if *quick {
		sizes = sizes[:len(sizes)-1]
	}
	if *only != "" {
		workloads = []contest.Workload{contest.Workload(*only)}
	}
	if flag.NArg() > 0 || *samples < 1 || !slices.Contains(contest.Workloads, workloads[0]) {
		flag.Usage()
		os.Exit(2)
	}

	if contest.Interface.Entries == nil {
		log.Print("the interface host and the generated Wide are left out: run go generate ./generated_test/internal/boxed, and add -tags boxed")
	}
	r := measure(workloads, sizes, *samples)
	fmt.Print(r.report(workloads, sizes))
	if *chartFile != "" {
		if err := os.WriteFile(*chartFile, []byte(r.chart(workloads)), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}
