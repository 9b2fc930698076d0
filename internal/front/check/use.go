package check

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// link is a use declaration that is being followed.
type link struct {
	from *unit
	decl *parse.Decl
}

// loadUses loads the files that u uses, and brings their names into its scope.
// It stops at a use that takes the total past a limit, and returns its place.
func (u *unit) loadUses(syntax *parse.File) (excess ir.Pos) {
	u.loading = true
	for _, d := range syntax.Decls {
		if d.Keyword != "use" || u.full() {
			continue
		}
		used := u.follow(d)
		if u.checker.total.tooLarge() {
			excess = d.Path.Pos
			break
		}
		if used == nil {
			u.incomplete = true
			continue
		}
		if !slices.Contains(u.file.Uses, used.file) {
			u.file.Uses = append(u.file.Uses, used.file)
		}
		if !slices.Contains(u.closure, used) && !u.merge(used, d) {
			u.incomplete = true
			break
		}
	}
	u.closure = append(u.closure, u)
	u.loading = false
	return excess
}

// follow returns the file that d names, or nil after reporting why it cannot.
func (u *unit) follow(d *parse.Decl) *unit {
	c, name := u.checker, d.Path.Text
	if name == "" || filepath.IsAbs(name) || name[0] == '/' || name[0] == '\\' {
		u.errorf(d.Path.Pos, codeBadUse, "use needs a relative path, not %q", name).
			fix(`write the path from this file's folder, as in use "common.bt"`)
		return nil
	}
	if len(c.chain) >= maxUsedFiles {
		u.tooManyFiles(d)
		return nil
	}
	c.chain = append(c.chain, link{u, d})
	defer func() { c.chain = c.chain[:len(c.chain)-1] }()
	used := c.load(UsedPath(u.file.Path, d))
	switch {
	case used.loading:
		u.useCycle(c.chain[slices.IndexFunc(c.chain, func(l link) bool { return l.from == used }):])
		return nil
	case used.unreadable():
		cause := used.opened[0]
		u.errorf(d.Path.Pos, cause.Code, "cannot use %q: %s", name, cause.Message).
			fix("%s", cmp.Or(cause.Fix, "write the path from this file's folder"))
		return nil
	}
	c.total.count(used.closure...)
	used.file.Shared = true
	return used
}

// UsedPath returns the file that a use declaration of a graph names. A path that
// was written on Windows means the same everywhere.
func UsedPath(graph string, use *parse.Decl) string {
	return filepath.Join(filepath.Dir(graph), strings.ReplaceAll(use.Path.Text, `\`, "/"))
}

func (u *unit) useCycle(cycle []link) {
	steps := make([]step, len(cycle))
	for i, l := range cycle {
		steps[i] = step{filepath.Base(l.from.file.Path), l.decl.Path.Pos}
	}
	u.cycle(codeUseCycle, "files use each other in a cycle", "uses", steps).
		fix("move what they share into a file of its own")
}

func (u *unit) tooManyFiles(d *parse.Decl) {
	u.errorf(d.Path.Pos, codeTooLarge, "too many used files: the limit is %d", maxUsedFiles).
		fix("join small files, or use only those that this graph needs")
}

// merge adds the names of used, and of the files behind it, to u's scope. It
// reports whether they fit within the limits.
func (u *unit) merge(used *unit, d *parse.Decl) bool {
	u.incomplete = u.incomplete || used.incomplete
	first := len(u.closure)
	for _, f := range u.closure {
		f.seenBy = u
	}
	for _, f := range used.closure {
		if f.seenBy != u {
			u.closure = append(u.closure, f)
		}
	}
	names := 0
	for _, f := range u.closure {
		names += f.merged + len(f.own)
	}
	switch {
	case len(u.closure) <= maxUsedFiles && names <= maxUsedNames:
	case used.broken():
		return false // The refusal further down is message enough.
	case names > maxUsedNames:
		u.errorf(d.Path.Pos, codeTooLarge, "the used files pass on too many declarations").fix("use only the files that this graph needs")
		return false
	default:
		u.tooManyFiles(d)
		return false
	}
	added := u.closure[first:]
	for _, f := range added {
		u.merged += len(f.own)
	}
	if slices.Equal(u.closure, used.closure) && !used.broken() {
		u.scope, added = used.scope, added[len(added)-1:] // It sees all that u has seen so far.
	} else {
		u.enterAll(added, d)
	}
	for _, f := range added {
		u.claimEmbedded(f, d, used)
	}
	if used.file.Host != nil {
		u.setHost(used.file.Host, d.Path.Pos)
	}
	return true
}

// enterAll enters the names of the files that d brings in.
func (u *unit) enterAll(files []*unit, d *parse.Decl) {
	for _, f := range files {
		for _, s := range f.own {
			// A clash between two files behind one use was reported where they met.
			if old := u.enter(s); old != nil && old.unit.seenBy == u {
				u.clash(d.Path.Pos, s, old)
			}
		}
	}
}

// setHost gives the file its host. At is the declaration that brings it.
func (u *unit) setHost(host *ir.Host, at ir.Pos) {
	switch old := u.file.Host; {
	case old == nil:
		u.file.Host = host
	case !sameGoType(old.Type, host.Type):
		u.errorf(at, codeHostConflict, "two hosts: %s and %s", old.Type, host.Type).
			fix("a file and those that it uses share one host; declare it once").
			note(old.Pos, "%s is declared here", old.Type)
	}
}
