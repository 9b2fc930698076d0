// Package difftest holds generated code against the interpreter.
//
// Its test generates Go for every case in testdata/cases and for 200 random
// graphs, builds it into one program, and has package trial try each tree. It
// does so again with the build tag bttrace, for the cases and the first few dozen
// graphs. These environment variables change the run:
//
//	BTGEN_FULL         1 to trace and vet all the graphs, and to build for other systems
//	BTGEN_DIFF_SEED    the seed of the first random graph; the default is 0
//	BTGEN_DIFF_GRAPHS  how many random graphs there are
//	BTGEN_DIFF_CASES   an absolute pattern of archives, to try in place of all the others
//	BTGEN_DIFF_EFFORT  how many times the usual number of worlds each tree is played in
//	BTGEN_DIFF_SHRINK  1 to cut a failing graph down before showing it, which takes minutes
//	BTGEN_DIFF_DIR     an empty folder to build in, which is kept for debugging
//
// An archive is in the format of docs/scenarios.md. The test declares the Go types
// that its graph names, so those must be plain names, from no other package.
//
// If a seed is given, the cases are left out. So a failure on the graph with the
// seed 17 is tried again, alone, by
//
//	BTGEN_DIFF_SEED=17 BTGEN_DIFF_GRAPHS=1 go test ./internal/testing/difftest
//
// and a longer hunt is
//
//	BTGEN_DIFF_SEED=1000 BTGEN_DIFF_GRAPHS=1000 BTGEN_DIFF_EFFORT=4 go test -timeout 1h ./internal/testing/difftest
package difftest
