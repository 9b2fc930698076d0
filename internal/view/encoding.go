package view

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// encodeLike encodes text with the encoding, byte order mark and line ends
// that the first line of s has, so that an edit changes no other line.
func encodeLike(s *source, text string) []byte {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian, nil} {
		for _, mark := range []string{"\ufeff", ""} {
			for _, lineEnd := range []string{"\r\n", "\n", "\r"} {
				first := s.lines[0]
				if len(s.lines) > 1 {
					first += lineEnd
				} else {
					lineEnd = "\n"
				}
				if bytes.HasPrefix(s.bytes, encode(mark+first, order)) {
					return encode(mark+strings.ReplaceAll(text, "\n", lineEnd), order)
				}
			}
		}
	}
	return []byte(text)
}

// encode returns UTF-16, or without an order UTF-8.
func encode(text string, order binary.AppendByteOrder) []byte {
	if order == nil {
		return []byte(text)
	}
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return out
}
