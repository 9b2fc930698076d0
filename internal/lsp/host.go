package lsp

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/btgen/btgen/internal/back/gen"
	"github.com/btgen/btgen/internal/back/stubs"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
)

const addMethodsCommand = "btgen.addMethods"

// rebindNow waits only a moment, since an editor opens or saves many files together.
func (s *server) rebindNow() {
	s.rebind.Reset(50 * time.Millisecond)
	s.isUrgent = true
}

// rebindAfterPause puts off looking at the hosts for as long as typing goes on.
func (s *server) rebindAfterPause() {
	if !s.isUrgent {
		s.rebind.Reset(750 * time.Millisecond)
	}
}

// A workspace is a copy of what a goroutine needs to bind graphs.
type workspace struct {
	*places
	texts overlay
	roots []string
}

func (s *server) workspace() workspace { return workspace{s.places(), s.overlay(), s.roots()} }

// bind matches graphs with their Go packages, as "btgen check ./..." would. It takes
// their users too, since a host needs only the methods that a tree calls.
func (w workspace) bind(ctx context.Context, paths ...string) (*gen.Plan, project) {
	p := survey(w.texts, w.roots, paths...)
	return gen.Prepare(ctx, load.Inputs{Graphs: p.withUsers(paths...), Dirs: p.dirs}, gen.Options{Overlay: w.texts}), p
}

// hostNeeds returns a text that changes when a graph asks something else of its host,
// which most typing does not. It is empty for a graph with errors.
func (d *document) hostNeeds() string {
	if d.graph == nil || d.syntax() == nil {
		return ""
	}
	needs := []string{d.path}
	for _, decl := range d.syntax().Decls {
		if decl.Body == nil {
			needs = append(needs, d.content[decl.Pos.Offset:decl.Pos.End()])
		}
	}
	for _, tree := range d.graph.Trees {
		needs = append(needs, tree.Name)
		for _, fn := range tree.Funcs() {
			needs = append(needs, fn.Name)
		}
	}
	slices.Sort(needs)
	return strings.Join(needs, "\n")
}

// watchHosts binds the open graphs in the background, now and whenever a file that
// bears on them changes. It polls, since not every editor reports such changes.
func (s *server) watchHosts(ctx context.Context) {
	s.refresh()
	s.stopWatching()
	s.rebind.Stop()
	s.isUrgent = false
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(s.docs)) {
		if doc := s.docs[path]; doc.isFile {
			paths, doc.bound = append(paths, path), doc.needs
		}
	}
	if paths == nil {
		s.hostMistakes, s.outdated = nil, true
		return
	}
	ctx, s.stopWatching = context.WithCancel(ctx)
	go gen.Watch(ctx, paths, func() (plan *gen.Plan, err error) {
		copied := make(chan workspace, 1)
		s.post(ctx, func() {
			for _, doc := range s.docs {
				doc.bound = doc.needs
			}
			copied <- s.workspace()
		})
		select {
		case w := <-copied:
			err = s.survive(func() {
				var p project
				plan, p = w.bind(ctx, paths...)
				s.post(ctx, func() {
					if ctx.Err() == nil {
						s.takeBinding(w, plan, p)
					}
				})
			})
		case <-ctx.Done():
		}
		return plan, err
	})
}

// A hostMistake is tied to the text of its line, so that it can follow edits that
// come after the host was looked at.
type hostMistake struct {
	diag.Diagnostic
	line string
	nth  int // how many lines above it are the same
}

func (s *server) takeBinding(w workspace, plan *gen.Plan, p project) {
	s.project, s.outdated = p, true
	for _, doc := range s.docs {
		doc.stale = true // A closed graph may have changed.
	}
	s.hostMistakes = slices.DeleteFunc(s.hostMistakes, func(m hostMistake) bool {
		doc := s.docs[m.Pos.Filename] // Those of a graph with errors stay until it can be bound.
		return doc == nil || slices.ContainsFunc(plan.Outputs, func(out *gen.Output) bool { return out.File.Path == doc.path })
	})
	for _, d := range plan.GoDiagnostics() {
		f := w.file(d.Pos.Filename)
		d.Pos.Filename, d.Edits = load.Abs(d.Pos.Filename), nil
		at := f.span(d.Pos).Start.Line
		m := hostMistake{Diagnostic: d, line: f.line(at)}
		for n := range at {
			if f.line(n) == m.line {
				m.nth++
			}
		}
		s.hostMistakes = append(s.hostMistakes, m)
	}
}

// placeHostMistakes returns them where their lines are now. One whose line has changed
// is dropped, and the host is looked at again.
func (s *server) placeHostMistakes(at *places) (list diag.List) {
	lines := map[*file]map[string][]int{}
	s.hostMistakes = slices.DeleteFunc(s.hostMistakes, func(m hostMistake) bool {
		f := at.file(m.Pos.Filename)
		if lines[f] == nil {
			lines[f] = map[string][]int{}
			for n := range f.starts {
				lines[f][f.line(n)] = append(lines[f][f.line(n)], n)
			}
		}
		same := lines[f][m.line]
		if m.nth >= len(same) {
			s.rebindAfterPause()
			return true
		}
		m.Pos.Line = same[m.nth] + 1
		list = append(list, m.Diagnostic)
		return false
	})
	return list
}

// execute adds what the host of a graph lacks. It writes the Go file, as "btgen stubs -w"
// does: an edit could land anywhere in unsaved Go text, which the server does not see.
func (s *server) execute(req *jsonrpc2.Request) (any, error) {
	params, err := decode[command](req)
	if err != nil {
		return nil, err
	}
	if params.Command != addMethodsCommand || len(params.Arguments) != 1 {
		return nil, invalidParams("the only command is " + addMethodsCommand + ", which takes the URI of a graph")
	}
	graph, _ := pathOf(params.Arguments[0])
	w := s.workspace()
	return slowAnswer(func(ctx context.Context) (any, error) {
		s.writing.Lock()
		defer s.writing.Unlock()
		plan, _ := w.bind(ctx, graph)
		hosts := stubs.Hosts(plan.Outputs)
		if hosts == nil && plan.Diagnostics.HasErrors() {
			return nil, errors.New("no method was added; fix the graph's other errors first")
		}
		for _, host := range hosts {
			done, err := host.Add(ctx)
			if err != nil {
				return nil, err
			}
			s.notify("window/showMessage", logParams{3, done})
		}
		return nil, nil
	}), nil
}
