package gen

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/btgen/btgen/internal/load"
)

// pollEvery is how often Watch looks at the files. Polling needs nothing from
// the system, and also works on the shared folders that send no events.
const pollEvery = 150 * time.Millisecond

// Watch calls run at once, and again whenever a file that bears on its result
// changes, until ctx ends or run returns an error. Run returns no plan if it
// did not get as far as the graphs.
func Watch(ctx context.Context, patterns []string, run func() (*Plan, error)) error {
	w := &watcher{patterns: patterns}
	for {
		before := w.look()
		plan, err := run()
		if err != nil || ctx.Err() != nil {
			return err
		}
		w.fresh = map[string]bool{}
		if plan != nil {
			w.learn(plan)
		}
		// A change made during the run still counts, so the earlier look prevails
		// for all but what the run itself wrote or brought up.
		seen := w.look()
		maps.DeleteFunc(seen, func(path string, _ stamp) bool { return !w.fresh[path] && !w.fresh[filepath.Dir(path)] })
		for path, stamp := range before {
			if !w.outputs[path] {
				seen[path] = stamp
			}
		}
		if !w.await(ctx, seen) {
			return nil
		}
	}
}

type stamp struct{ size, modified int64 }

// A watcher knows which files bear on a run. All its paths are absolute.
type watcher struct {
	patterns []string
	files    map[string]bool // read by the loader, or asked for in vain
	dirs     map[string]bool // their Go files and graphs count
	outputs  map[string]bool
	fresh    map[string]bool // the outputs, and the files and dirs that only the latest run brought up
}

func (w *watcher) learn(plan *Plan) {
	files, dirs := map[string]bool{}, map[string]bool{}
	w.outputs = map[string]bool{}
	for _, path := range slices.Concat(plan.loader.Paths(), plan.opts.Load.Models) {
		files[load.Abs(path)] = true
		w.fresh[load.Abs(path)] = !w.files[load.Abs(path)]
	}
	for _, out := range plan.Outputs {
		w.outputs[load.Abs(out.Path)], w.fresh[load.Abs(out.Path)] = true, true
	}
	for _, pkg := range plan.packages {
		for _, dir := range append([]string{pkg.Dir}, pkg.Imported...) {
			dirs[dir], w.fresh[dir] = true, !w.dirs[dir]
		}
	}
	w.files, w.dirs = files, dirs
}

func (w *watcher) look() map[string]stamp {
	inputs, _ := load.Find(w.patterns) // The run reports a folder that has gone.
	paths := slices.AppendSeq(inputs.Graphs, maps.Keys(w.files))
	for dir := range w.dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if name := entry.Name(); name[0] != '.' && (filepath.Ext(name) == ".go" || load.IsGraph(name)) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	stamps := map[string]stamp{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamps[load.Abs(path)] = stamp{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}

// await waits until the files differ from seen and have come to rest, since an
// editor saves in several steps. It returns false if ctx ends first.
func (w *watcher) await(ctx context.Context, seen map[string]stamp) bool {
	last, pause := seen, pollEvery
	for {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		start := time.Now()
		now := w.look()
		if !maps.Equal(now, seen) && maps.Equal(now, last) {
			return true
		}
		last, pause = now, max(pollEvery, 10*time.Since(start)) // A huge tree may not keep a processor busy.
	}
}
