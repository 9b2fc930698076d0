package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/btgen/btgen/generated_test/internal/contest"
)

// The chart's measures, in pixels.
const (
	chartWidth = 760
	barsLeft   = 190
	decade     = 100 // the length of a factor of ten
	rowHeight  = 20
	groupGap   = 16
	chartTop   = 64
)

const chartStyle = `<style>
text { font: 13px system-ui, sans-serif; fill: #1f2328 }
.paper { fill: #fff } .grid { stroke: #d8dee4 } .other { fill: #9aa5b1 } .ours { fill: #0969da } .name { font-weight: 600 }
@media (prefers-color-scheme: dark) {
text { fill: #e6edf3 } .paper { fill: #0d1117 } .grid { stroke: #30363d } .other { fill: #6e7681 } .ours { fill: #4493f8 }
}
</style>
`

// chart returns the times at the headline size as an SVG bar chart.
func (r results) chart(workloads []contest.Workload) string {
	var bars strings.Builder
	y := chartTop
	for _, w := range workloads {
		fmt.Fprintf(&bars, `<text class="name" x="16" y="%d">%s</text>`+"\n", y+12, w)
		for _, c := range contestants() {
			ns := r.times[cell{w, headline, c.Name}]
			if ns == 0 {
				continue
			}
			class, length := "other", int(decade*math.Log10(max(ns, 1)))
			if c.Name == contest.Generated.Name || c.Name == contest.Interface.Name {
				class = "ours"
			}
			fmt.Fprintf(&bars, `<text x="%d" y="%d" text-anchor="end">%s</text>`, barsLeft-8, y+12, c.Name)
			fmt.Fprintf(&bars, `<rect class="%s" x="%d" y="%d" width="%d" height="15" rx="2"/>`, class, barsLeft, y, length)
			fmt.Fprintf(&bars, `<text x="%d" y="%d">%s</text>`+"\n", barsLeft+length+6, y+12, figure(ns))
			y += rowHeight
		}
		y += groupGap
	}

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", chartWidth, y)
	svg.WriteString(chartStyle + `<rect class="paper" width="100%" height="100%"/>` + "\n")
	svg.WriteString(`<text class="name" x="16" y="24">Nanoseconds for one tick, in a crowd of 10,000 (logarithmic; shorter is faster)</text>` + "\n")
	for x, ns := barsLeft, int64(1); x < chartWidth; x, ns = x+decade, ns*10 {
		fmt.Fprintf(&svg, `<line class="grid" x1="%d" x2="%[1]d" y1="%d" y2="%d"/>`, x, chartTop-8, y-groupGap)
		fmt.Fprintf(&svg, `<text x="%d" y="%d" text-anchor="middle">%s</text>`+"\n", x, chartTop-14, grouped(ns))
	}
	return svg.String() + bars.String() + "</svg>\n"
}
