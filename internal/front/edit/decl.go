package edit

import (
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/parse"
)

// Append adds a declaration at the end of the file, after an empty line.
func (f File) Append(text string) []diag.Edit {
	end := len(strings.TrimRightFunc(f.Text, parse.IsSpace))
	if end > 0 {
		text = "\n\n" + text
	}
	return f.replace(end, len(f.Text), text+"\n")
}

// CheckType refuses a text that is anything but one type.
func CheckType(text string) error {
	file, list := parse.Parse("", "var v "+text, nil)
	if list != nil || file.Decls[0].Type == nil || file.Decls[0].Type.String() != text {
		return fmt.Errorf("%.40q is not a type", text)
	}
	return nil
}

// SetType sets the type of a declaration that has one.
func (f File) SetType(d *parse.Decl, text string) ([]diag.Edit, error) {
	if d.Type == nil {
		return nil, fmt.Errorf("%s has no type", d.Name.Name)
	}
	return f.set(d.Type.Pos.Offset, d.Type.Pos.End(), text, d.Pos, d.Pos.End()), CheckType(text)
}

// AddParam gives d a last parameter.
func (f File) AddParam(d *parse.Decl, text string) []diag.Edit {
	if n := len(d.Params); n > 0 {
		end := d.Params[n-1].Pos.End()
		return f.replace(end, end, ", "+text)
	}
	at := d.Name.Pos.End()
	if f.restOfLine(at) != "(" {
		return f.replace(at, at, "("+text+")")
	}
	at += strings.IndexByte(f.Text[at:], '(') + 1
	return f.replace(at, at, text)
}

// SetParams replaces the parameters of a declaration that has some.
func (f File) SetParams(d *parse.Decl, params []string) []diag.Edit {
	return f.set(d.Params[0].Pos.Offset, d.Params[len(d.Params)-1].Pos.End(), strings.Join(params, ", "), d.Pos, d.Pos.End())
}

// AddMember gives an enum that has members a last one.
func (f File) AddMember(d *parse.Decl, name string) ([]diag.Edit, error) {
	last := d.Members[len(d.Members)-1]
	end, separator := last.Name.Pos.End(), ", "
	if _, first := f.blanksBefore(last.Name.Pos.Offset); first && f.restOfLine(end) != "}" && !strings.Contains(f.Text[end:d.Pos.End()], "/*") {
		if n := strings.IndexByte(f.Text[end:d.Pos.End()], '\n'); n >= 0 {
			if separator = "\n" + f.indent(last.Name.Pos); f.restOfLine(end) == "," {
				name += ","
			}
			end += n
		}
	}
	return f.replace(end, end, separator+name), CheckName(strings.TrimSuffix(name, ","))
}
