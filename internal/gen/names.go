package gen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/btgen/btgen/internal/diag"
	"github.com/btgen/btgen/internal/gosrc"
	"github.com/btgen/btgen/internal/load"
)

// outputName returns the name of a graph's Go file: NAME_bt.go, changed only
// where the go command would ignore or refuse that.
func outputName(graph string, test bool) string {
	suffix := "_bt.go"
	if test {
		suffix = "_bt_test.go"
	}
	stem := strings.TrimSuffix(filepath.Base(graph), filepath.Ext(graph))
	stem = strings.TrimLeftFunc(stem, func(r rune) bool { return r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	stem = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '_'
		}
		return r
	}, stem)
	if stem == "" {
		stem = "graph"
	}
	if gosrc.IsForOnePlatform(stem + suffix) {
		stem = strings.ReplaceAll(stem, ".", "_")
	}
	return stem + suffix
}

// checkOutputNames refuses two graphs with one output. Letter case does not
// tell files apart, for the go command or for many file systems.
func (p *Plan) checkOutputNames() {
	first := map[string]*Output{}
	for _, out := range p.Outputs {
		key := strings.ToLower(load.Abs(out.Path))
		if other := first[key]; other != nil {
			p.reportConflict(out, other.File.Path)
		} else {
			first[key] = out
		}
	}
}

func (p *Plan) reportConflict(out *Output, other string) {
	p.report(diag.Error, out.File.Path, codeOutputConflict, "rename one of the graphs",
		"%s and %s would both generate %s", other, out.File.Path, out.Path)
}

// ReportLeftBehind reports generated files that no graph generates any more. In
// a folder that was named as a whole they have the given severity; elsewhere
// they are warnings.
func (p *Plan) ReportLeftBehind(severity diag.Severity) {
	whole := map[*folder]bool{}
	for _, dir := range p.inputs.Dirs {
		whole[p.folder(dir)] = true
	}
	for _, f := range p.folders {
		level := diag.Warning
		if whole[f] {
			level = severity
		}
		for _, file := range f.Files {
			if file.Source == "" || f.replaces(file) {
				continue
			}
			i := slices.IndexFunc(f.outputs, func(out *Output) bool { return filepath.Base(out.File.Path) == file.Source })
			if i >= 0 {
				p.report(level, file.Path, codeLeftBehind, "delete one of them",
					"this file was generated from %s, which now generates %s", file.Source, filepath.Base(f.outputs[i].Path))
			} else if !p.hasSource(f, file) {
				p.report(level, file.Path, codeLeftBehind, "delete this file",
					"this file was generated from %s, which no longer exists here", file.Source)
			}
		}
	}
}

// hasSource reports whether a generated file's graph is beside it, or else may
// have been sent there with -o: it is in the module, and has no code beside it.
func (p *Plan) hasSource(f *folder, file *gosrc.File) bool {
	if exists(filepath.Join(f.Dir, file.Source)) {
		return true
	}
	for dir := range p.namedDirs {
		if p.opts.OutDir != "" && exists(filepath.Join(dir, file.Source)) {
			return true
		}
	}
	return slices.ContainsFunc(p.moduleFiles(gosrc.FindModule(load.Abs(f.Dir)))[file.Source], func(graph string) bool {
		return p.byPath[graph] == nil && !exists(filepath.Join(filepath.Dir(graph), outputName(graph, false)))
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
