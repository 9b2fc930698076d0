// Package difftest holds generated code against the interpreter.
//
// Its test generates Go for every case in testdata/cases and for 200 random
// graphs, builds it into one program, and has package trial try each tree. These
// environment variables change the run:
//
//	BTGEN_DIFF_SEED    the seed of the first random graph; the default is 0
//	BTGEN_DIFF_GRAPHS  how many random graphs there are
//	BTGEN_DIFF_DIR     an empty folder to build in, which is kept for debugging
//
// If a seed is given, the cases are left out. So a failure on the graph with the
// seed 17 is tried again, alone, by
//
//	BTGEN_DIFF_SEED=17 BTGEN_DIFF_GRAPHS=1 go test ./internal/difftest
package difftest
