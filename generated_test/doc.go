// Package generated holds committed output of btgen, with its tests and
// benchmarks. The folder peers compares it with a behavior-tree library.
package generated

import "embed"

//go:generate go tool btgen gen -strict .

// Graphs holds the graphs that this package was generated from.
//
//go:embed *.bt
var Graphs embed.FS
