package parse_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/btgen/btgen/parse"
)

func utf16(t *testing.T, s string, order unicode.Endianness, bom unicode.BOMPolicy) string {
	encoded, err := unicode.UTF16(order, bom).NewEncoder().String(s)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestOrdinaryFiles(t *testing.T) {
	for _, path := range glob(t, "testdata/canonical/*.bt") {
		clean := readFile(t, path)
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		for name, src := range map[string]string{
			"CRLF":               crlf,
			"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
			"BOM":                "\uFEFF" + clean,
			"UTF-16LE":           utf16(t, crlf, unicode.LittleEndian, unicode.UseBOM),
			"UTF-16BE":           utf16(t, clean, unicode.BigEndian, unicode.UseBOM),
			"UTF-16LE, no BOM":   utf16(t, clean, unicode.LittleEndian, unicode.IgnoreBOM),
			"UTF-16BE, no BOM":   utf16(t, crlf, unicode.BigEndian, unicode.IgnoreBOM),
			"spaces":             strings.ReplaceAll(clean, "\t", "    "),
			"no-break spaces":    strings.ReplaceAll(clean, "\t", "\u00A0\u202F\u3000\u200B"),
			"trailing blanks":    strings.ReplaceAll(clean, "\n", " \t\u00A0\n"),
			"no last line end":   strings.TrimSuffix(clean, "\n"),
			"decomposed accents": norm.NFD.String(clean),
		} {
			if diff := cmp.Diff(clean, string(parse.Format(mustParse(t, src)))); diff != "" {
				t.Errorf("%s with %s (-want +got):\n%s", path, name, diff)
			}
		}
	}
}

func TestBadEncodings(t *testing.T) {
	for src, want := range map[string]string{
		"event a\r\n// \uFFFD caf\xe9":  "2:11: byte 0xE9 is not valid UTF-8",
		"event a\x00":                   "1:8: the file holds a zero byte, so it is not UTF-8 or UTF-16 text",
		"\xff\xfe\x00\x00a\x00\x00\x00": "1:1: the file holds a zero byte, so it is not UTF-8 or UTF-16 text",
		"\xff\xfea\x00b":                "1:2: the file is neither UTF-8 nor valid UTF-16",
		"\xff\xfea\x00\x00\xd8b\x00":    "1:2: the file is neither UTF-8 nor valid UTF-16",
	} {
		_, err := parse.Decode([]byte(src))
		if e := errorList(t, err)[0]; e.Code != "bad-encoding" || e.Error() != want {
			t.Errorf("%q gives %s %v, want %s", src, e.Code, e, want)
		}
	}
}
