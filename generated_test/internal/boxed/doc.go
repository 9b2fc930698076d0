// Package boxed holds the workloads generated for a host that is an interface,
// so that no leaf can be inlined. Nobody reads that code, nor the 200 like branches
// in package wide. So neither is committed, and only a build with the tag boxed has them:
//
//	go generate ./generated_test/internal/boxed
//	go test -tags boxed -bench . ./generated_test
package boxed

//go:generate go tool btgen gen -strict -tags boxed -o . ../../guard.bt ../../boss.bt ../../chain.bt ../../testdata/wide.bt
//go:generate go tool btgen gen -strict -tags boxed -o wide ../../testdata/wide.bt
