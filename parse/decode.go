package parse

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns the text of a file as the parser reads it: UTF-8 with no byte
// order mark, and with \n for every line end. It takes UTF-8 and UTF-16. Other
// encodings cannot be told apart, so they get an ErrorList and not a guess.
func Decode(src []byte) (string, error) {
	text, err := decode("", src)
	if err != nil {
		return "", ErrorList{err}
	}
	return text, nil
}

func decode(name string, src []byte) (string, *Error) {
	fail := func(before, message string) (string, *Error) {
		return "", &Error{endOf(name, before), codeEncoding, message, "save the file as UTF-8 text"}
	}
	if order, ok := utf16Order(src); ok {
		// The decoder replaces what is damaged, which only a round trip reveals.
		encoding := unicode.UTF16(order, unicode.IgnoreBOM)
		decoded, _ := encoding.NewDecoder().Bytes(src)
		if again, _ := encoding.NewEncoder().Bytes(decoded); !bytes.Equal(again, src) {
			before, _, _ := bytes.Cut(decoded, []byte("\uFFFD"))
			return fail(tidy(before), "the file is neither UTF-8 nor valid UTF-16")
		}
		src = decoded
	}
	text := tidy(src)
	if i := strings.IndexByte(text, 0); i >= 0 {
		return fail(text[:i], "the file holds a zero byte, so it is not UTF-8 or UTF-16 text")
	}
	if !utf8.ValidString(text) {
		for i, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
				return fail(text[:i], fmt.Sprintf("byte 0x%02X is not valid UTF-8", text[i]))
			}
		}
	}
	return text, nil
}

// utf16Order recognizes UTF-16 by its mark, or else by the zero half of the
// first character, which in any graph is a Latin one.
func utf16Order(src []byte) (order unicode.Endianness, ok bool) {
	switch {
	case len(src) < 2:
		return order, false
	case src[0] == 0xFE && src[1] == 0xFF, src[0] == 0:
		return unicode.BigEndian, true
	case src[0] == 0xFF && src[1] == 0xFE, src[1] == 0:
		return unicode.LittleEndian, true
	}
	return order, false
}

func tidy(src []byte) string {
	text := strings.TrimPrefix(string(src), "\uFEFF")
	if strings.Contains(text, "\r") {
		return lineEnds.Replace(text)
	}
	return text
}

// endOf returns the place just after text.
func endOf(name, text string) Pos {
	return Pos{
		Filename: name,
		Offset:   len(text),
		Line:     1 + strings.Count(text, "\n"),
		Column:   len(text) - strings.LastIndexByte(text, '\n'),
	}
}
