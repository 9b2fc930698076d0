// Package check turns a syntax tree into IR, and finds what is wrong with it.
//
// A file goes through these stages, each once:
//
//  1. The files that it uses are loaded, up to a limit on all their text, and
//     their names join its scope.
//  2. Its declarations are entered into that scope.
//  3. The body of each tree and subtree is resolved and typed. The outcome is
//     a template, in which a subtree's parameters are still unknown.
//  4. The templates are measured, so that a graph that would grow too large is
//     refused before it grows.
//  5. The templates are expanded into trees. Arguments take the place of
//     parameters, and constants are folded and checked again.
//  6. The trees are searched for what deserves a warning.
//
// On request, what it learns on the way is kept in an [Info].
package check

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// Checker checks files, and remembers them, so that a file that many others
// use is checked once. It is for one goroutine at a time.
type Checker struct {
	// DefaultHost, if set, names the host of a file that File is asked for and
	// that declares none, given its first tree. It may return no name.
	DefaultHost func(tree string) (importPath, name string)

	// ImportPath, if set, returns that of an absolute folder, or "".
	ImportPath func(dir string) string

	open    func(path string) (*parse.File, diag.List)
	units   map[string]*unit       // by absolute path
	files   map[string]*parse.File // by the name that their places have
	info    *Info                  // nil unless it is asked for
	ignores ignores
	chain   []link     // the use declarations that are being followed
	total   *totalSize // of the file that File was last asked for

	fieldCounts map[*ir.Struct]int // see countFields
}

// unit is one file and what is known about it.
type unit struct {
	reporter
	checker *Checker
	file    *ir.File
	dir     string    // absolute, since it stands for the Go package
	opened  diag.List // what reading and parsing reported
	closure []*unit   // the files that it uses, directly or not, and then itself

	textSize  textSize
	countedIn *totalSize // the latest that includes it
	seenBy    *unit      // the latest file that was found to have it in its closure

	scope  table
	own    []*symbol
	merged int // how many names it took from used files

	templates []*template
	records   []*symbol
	opaque    map[key]*ir.GoType // where it first names each Go type whose fields it does not know
	settling  []step             // the consts that are being computed
	waiting   []func()           // see whenDeclared
	queueVars int                // how many values its queues hold

	loading    bool
	declared   bool // all its names are in scope
	incomplete bool // some declarations could not be read, so an unknown name may be no mistake
	expanded   bool
}

// New returns a Checker that reads files with open. If open returns an error
// without a line, such as for a missing file, it is reported at the use
// declaration that named the file.
func New(open func(path string) (*parse.File, diag.List)) *Checker {
	return &Checker{open: open, units: map[string]*unit{}, files: map[string]*parse.File{}, ignores: ignores{}, fieldCounts: map[*ir.Struct]int{}}
}

// File returns the checked form of the file at path, or nil if it or a file
// that it uses has an error. The diagnostics are sorted, and include hints and
// those of the used files.
//
// A file gets no warning about unused declarations once c has seen another file
// use it, since such files may need them.
func (c *Checker) File(path string) (*ir.File, diag.List) {
	c.total = new(totalSize)
	u := c.load(path)
	if u.checkOpaque(); !u.broken() && u.fits() {
		for _, used := range u.closure {
			if !used.expanded && !used.broken() {
				used.expand()
			}
		}
	}
	var list diag.List
	for _, used := range u.closure {
		list = append(list, used.opened...)
		list = append(list, used.diagnostics()...)
	}
	if list.HasErrors() {
		return nil, c.Silence(list).Sorted()
	}
	if c.DefaultHost != nil && u.file.Host == nil && len(u.file.Trees) > 0 {
		u.takeDefaultHost()
	}
	return u.file, c.Silence(append(list, u.unused()...)).Sorted()
}

func (u *unit) takeDefaultHost() {
	tree := u.file.Trees[0]
	host := &ir.GoType{Pos: tree.Pos}
	if host.Path, host.Name = u.checker.DefaultHost(tree.Name); host.Name == "" {
		return
	}
	if host.Path == "" {
		host.File = u.file
	}
	u.file.Host = &ir.Host{Pos: tree.Pos, Type: host}
}

// Source checks a graph that is held in memory as UTF-8 and uses no other file.
func Source(name string, src []byte) (*ir.File, diag.List) {
	return New(func(path string) (*parse.File, diag.List) {
		if path != name {
			return nil, diag.List{{Code: codeBadUse, Message: "a graph in memory cannot use " + path}}
		}
		return parse.Parse(name, string(src), nil)
	}).File(name)
}

// load takes a file as far as its measured templates.
func (c *Checker) load(path string) *unit {
	abs := absolute(path)
	if u := c.units[abs]; u != nil {
		return u
	}
	u := &unit{
		reporter: reporter{files: c.files},
		checker:  c,
		file:     &ir.File{Path: path, Renames: map[string]string{}},
		opaque:   map[key]*ir.GoType{},
		dir:      filepath.Dir(abs),
	}
	if c.units[abs] = u; c.ImportPath != nil {
		u.file.Package = c.ImportPath(u.dir)
	}
	var syntax *parse.File
	syntax, u.opened = c.open(path)
	// What is left after a syntax error is checked only for the sake of the Info.
	if u.muted = u.opened.HasErrors(); syntax == nil || u.muted && c.info == nil {
		u.incomplete, u.closure = true, []*unit{u}
		return u
	}
	if c.files[syntax.Name] = syntax; c.info != nil {
		c.info.Files[abs] = syntax
		c.info.unfinished++
	}
	excess := u.measureText(syntax)
	if c.total.count(u); !c.total.tooLarge() {
		excess = u.loadUses(syntax)
	}
	if c.total.tooLarge() {
		u.incomplete, u.closure = true, []*unit{u}
		if len(c.chain) == 0 {
			u.tooMuchText(excess)
		} else {
			delete(c.units, abs) // On its own, it may be small enough.
		}
		return u
	}
	if len(syntax.Decls) == 0 {
		u.incomplete = true
		u.errorf(ir.Pos{Filename: path, Line: 1, Column: 1}, codeEmptyFile, "the file declares nothing").
			fix("add a tree, as in tree Guard { success }, or delete the file")
	}
	u.file.Digest = sync.OnceValue(func() uint64 { return parse.Digest(syntax) })
	u.file.Text = sync.OnceValue(func() string { return parse.Compact(syntax) })
	u.readIgnores(syntax)
	u.declare(syntax)
	for _, t := range u.templates {
		u.checkBody(t)
	}
	u.checkProperties(syntax)
	u.measure()
	if u.incomplete = u.incomplete || u.muted; c.info != nil && !u.muted && !u.full() {
		c.info.unfinished--
	}
	return u
}

// broken reports whether u or a file that it uses has an error.
func (u *unit) broken() bool {
	return slices.ContainsFunc(u.closure, func(used *unit) bool { return used.errors > 0 || used.opened.HasErrors() })
}

// unreadable reports whether the file failed as a whole, with no line to blame.
func (u *unit) unreadable() bool {
	return len(u.opened) == 1 && u.opened.HasErrors() && !u.opened[0].Pos.IsValid()
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return filepath.Clean(path)
}
