package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/parse"
)

func utf16(t *testing.T, s string, order unicode.Endianness) string {
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestOrdinaryFiles(t *testing.T) {
	paths, _ := filepath.Glob("../../../parse/testdata/canonical/*.bt")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		clean := string(data)
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		for name, src := range map[string]string{
			"CRLF":               crlf,
			"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
			"BOM":                "\uFEFF" + clean,
			"UTF-16LE":           utf16(t, crlf, unicode.LittleEndian),
			"UTF-16BE":           utf16(t, clean, unicode.BigEndian),
			"spaces":             strings.ReplaceAll(clean, "\t", "    "),
			"no-break spaces":    strings.ReplaceAll(clean, "\t", "\u00A0\u202F\u3000\u200B"),
			"trailing blanks":    strings.ReplaceAll(clean, "\n", " \t\u00A0\n"),
			"no last line end":   strings.TrimSuffix(clean, "\n"),
			"decomposed accents": norm.NFD.String(clean),
		} {
			file, list := source.Parse(path, []byte(src))
			if diff := cmp.Diff(clean, string(parse.Format(file))); diff != "" || list != nil {
				t.Errorf("%s with %s gives %s (-want +got):\n%s", path, name, list, diff)
			}
			if saved := source.Encode([]byte(src), file.Text); string(saved) != src {
				t.Errorf("%s with %s is saved as %q", path, name, saved)
			}
		}
	}
}

func TestBadEncodings(t *testing.T) {
	const zero = "the file holds a zero byte, so it is not text, or is UTF-16 without a byte order mark"
	for src, want := range map[string]string{
		"event a\r\n// \uFFFD caf\xe9":  "2:11: byte 0xE9 is not valid UTF-8",
		"\uFEFFa\xe9":                   "1:2: byte 0xE9 is not valid UTF-8",
		"a\x00\xe9\x00":                 "1:2: " + zero,
		"event a\x00":                   "1:8: " + zero,
		"\xff\xfe\x00\x00a\x00\x00\x00": "1:1: " + zero,
		"\xff\xfea\x00b":                "1:2: the file is neither UTF-8 nor valid UTF-16",
		"\xff\xfea\x00\x00\xd8b\x00":    "1:2: the file is neither UTF-8 nor valid UTF-16",
	} {
		if _, list := source.Decode("", []byte(src)); list.String() != want+" [bad-encoding]" {
			t.Errorf("%q gives %s, want %s", src, list, want)
		}
	}
}
