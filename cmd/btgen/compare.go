package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

var compareCommand = command{
	name:    "compare",
	args:    "[flags] OLD NEW",
	summary: "Say what saves would lose between two versions of a graph",
	details: "Each version is a FILE, a DIR or DIR/... It fails if a save could lose anything.\nThe lines that it names are those of the old version.",
	example: "btgen compare old/guard.bt guard.bt\nbtgen compare ../release/... ./...",
	setup: func(flags *flag.FlagSet) action {
		var models []string
		modelsFlag(flags, &models)
		return func(_ context.Context, con console, args []string) error {
			if len(args) != 2 {
				return usagef("want the old version and the new one, got %d arguments", len(args))
			}
			var versions [2]map[string]*ir.Tree
			for i, pattern := range args {
				var err error
				if versions[i], err = treesIn(con, pattern, models); err != nil {
					return err
				}
			}
			var failure error
			for _, name := range slices.Sorted(maps.Keys(versions[0])) {
				losses := []string{"the tree is gone"}
				if now := successor(name, versions[1]); now != nil {
					var err error
					if losses, err = interp.Foresee(versions[0][name], now); err != nil {
						return err
					}
				}
				for _, line := range losses {
					fmt.Fprintf(con.stdout, "%s: %s\n", name, line)
					failure = errReported
				}
			}
			return failure
		}
	},
}

// treesIn returns the trees of the graphs that a pattern names. Each name starts
// with the tree's folder below the pattern's.
func treesIn(con console, pattern string, models []string) (map[string]*ir.Tree, error) {
	files, err := loadGraphs(con, reporter{}, []string{pattern}, models)
	if err != nil {
		return nil, err
	}
	trees := map[string]*ir.Tree{}
	for _, file := range files {
		dir := ""
		if root, ok := strings.CutSuffix(pattern, "..."); ok {
			dir, _ = filepath.Rel(load.Abs(root), filepath.Dir(load.Abs(file.Path)))
		}
		for _, tree := range file.Trees {
			name := filepath.ToSlash(filepath.Join(dir, tree.Name))
			if other := trees[name]; other != nil {
				return nil, fmt.Errorf("%s and %s both have a tree %s; name one of them", other.File.Path, file.Path, tree.Name)
			}
			trees[name] = tree
		}
	}
	if len(trees) == 0 {
		return nil, fmt.Errorf("%s has no tree; name the graphs that use a shared file", pattern)
	}
	return trees, nil
}

// successor returns the tree that has a name, or has been renamed from it.
func successor(name string, trees map[string]*ir.Tree) *ir.Tree {
	if tree := trees[name]; tree != nil {
		return tree
	}
	dir, old := filepath.Split(name)
	for _, now := range slices.Sorted(maps.Keys(trees)) {
		if tree := trees[now]; now == dir+tree.Name && impl.Rename(tree.Renames(), old) == tree.Name {
			return tree
		}
	}
	return nil
}
