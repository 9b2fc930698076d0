// Package generated holds committed output of btgen, with its tests and
// benchmarks. The folder peers compares it with a behavior-tree library.
package generated

import "embed"

//go:generate go tool btgen gen -strict .

// Graphs holds the graphs of the workloads.
//
//go:embed *.bt testdata/wide.bt
var Graphs embed.FS
