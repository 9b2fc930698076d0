package diag

import (
	"errors"

	"github.com/btgen/btgen/parse"
)

// FromError returns the mistakes in a [parse.ErrorList] or [parse.Error]. Any
// other error becomes one diagnostic without a place, and nil becomes none.
func FromError(err error) List {
	if err == nil {
		return nil
	}
	mistakes, ok := errors.AsType[parse.ErrorList](err)
	if !ok {
		mistake, ok := errors.AsType[*parse.Error](err)
		if !ok {
			return List{{Message: err.Error()}}
		}
		mistakes = parse.ErrorList{mistake}
	}
	list := make(List, len(mistakes))
	for i, e := range mistakes {
		list[i] = Diagnostic{Pos: e.Pos, Code: Code(e.Code), Message: e.Message, Fix: e.Fix}
	}
	return list
}
