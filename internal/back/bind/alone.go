package bind

import "go/types"

// relyOn notes that the outcome depends on all of t. While the loader is alone, each
// type of another package has left a hole, and the Go rules let a hole pass for anything.
func (pl *packageLoader) relyOn(t types.Type) {
	if !pl.alone || pl.reliedOn[t] {
		return
	}
	pl.reliedOn[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		pl.needsOthers = pl.needsOthers || t.Kind() == types.Invalid
	case *types.Named:
		pl.needsOthers = pl.needsOthers || t.TypeParams() != nil // Its instances may have no end.
		if !pl.needsOthers {
			pl.relyOn(t.Underlying())
			for method := range t.Methods() {
				pl.relyOn(method.Type())
			}
		}
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			pl.relyOn(embedded)
		}
		for method := range t.ExplicitMethods() {
			pl.relyOn(method.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			pl.relyOn(field.Type())
		}
	case *types.Signature:
		for _, list := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range list.Variables() {
				pl.relyOn(v.Type())
			}
		}
	case *types.Map:
		pl.relyOn(t.Key())
		pl.relyOn(t.Elem())
	case interface{ Elem() types.Type }:
		pl.relyOn(t.Elem())
	}
}

// relyOnEmbedded notes that names are looked up in t, and so in all that it embeds.
func (pl *packageLoader) relyOnEmbedded(t types.Type) {
	if types.IsInterface(t) {
		pl.relyOn(t)
	}
	for _, field := range allFields(t, map[types.Type]bool{}) {
		if field.Embedded() && (isInvalid(field.Type()) || types.IsInterface(field.Type())) {
			pl.relyOn(field.Type())
		}
	}
}
