package gosrc

import (
	"go/token"
	"os"
	"path/filepath"
	"testing"
)

func TestConstraint(t *testing.T) {
	for _, test := range []struct{ name, source, want string }{
		{"robot.go", "package p", ""},
		{"linux.go", "package p", ""},
		{"robot.go", "package p\n//go:build late", ""},
		{"robot.go", "\ufeff//go:build a || b\r\n\r\npackage p", "a || b"},
		{"robot_linux.go", "package p", "linux"},
		{"robot_linux.go", "//go:build linux\n\npackage p", "linux"},
		{"big_robot_arm64_test.go", "package p", "arm64"},
		{"robot_linux_arm64.go", "// Notice.\n\n//go:build a || b\n\npackage p", "(a || b) && linux && arm64"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, test.name), []byte(test.source), 0o666); err != nil {
			t.Fatal(err)
		}
		reader := &Reader{Fset: token.NewFileSet(), Source: func([]byte) (string, bool) { return "", false }}
		if got := reader.Read(dir).Files[0].Constraint(); got != test.want {
			t.Errorf("%s holding %q: got %q, want %q", test.name, test.source, got, test.want)
		}
	}
}
