// Package vyos speaks the router's languages. It parses and prints config blocks and commands, packs them with the
// script that applies them, and reads what the scripts answer. It does no I/O and imports nothing from Kubernetes.
package vyos

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxSize bounds a config block and its commands together. It leaves a VRouterConfig room within etcd's 1.5 MiB.
	MaxSize = 1400 << 10
	// maxDepth bounds the nesting of a config block.
	maxDepth = 32
	// maxWordSize keeps a word below what Linux allows for one argument of a program.
	maxWordSize = 100 << 10
	// maxQuoted bounds how much of a user's word an error repeats.
	maxQuoted = 40
)

// LineError is a fault on one line of a config block, of commands or checks, or of the template that prints them.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// CleanText removes what editors add without being asked: a byte order mark and carriage returns.
func CleanText(text string) string {
	text = strings.TrimPrefix(text, "\uFEFF")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// checkValue refuses what VyOS cannot hold. Its errors never repeat the value, which may be a secret.
func checkValue(value string) error {
	switch {
	case strings.ContainsAny(value, `'"`):
		return errors.New("VyOS cannot hold a quote character inside a value")
	case strings.HasPrefix(value, "//"):
		return errors.New("VyOS would save a value that starts with // as empty")
	}
	return checkCharacters(value)
}

// checkKey is checkValue for a word that has more of the path after it.
func checkKey(key string) error {
	if key == "" || strings.ContainsFunc(key, unicode.IsSpace) {
		return errors.New("only a value may be empty or hold white space, not a name or key before it")
	}
	return checkValue(key)
}

func checkComment(comment string) error {
	if strings.Contains(comment, "*") {
		return errors.New("VyOS cannot hold * inside a comment")
	}
	return checkCharacters(comment)
}

func checkCharacters(text string) error {
	switch {
	case len(text) > maxWordSize:
		return fmt.Errorf("a word is longer than the limit of %d KiB", maxWordSize>>10)
	case !utf8.ValidString(text):
		return errors.New("the text is not valid UTF-8")
	case strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return errors.New("VyOS cannot hold a control character")
	}
	return nil
}

// quote leaves a plain word bare and puts any other between two marks, which checkValue keeps out of it.
func quote(word, mark string) string {
	if word != "" && onlyAlphanumericOr(word, "-_./:@+,=") {
		return word
	}
	return mark + word + mark
}

func onlyAlphanumericOr(word, others string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		alphanumeric := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
		return !alphanumeric && !strings.ContainsRune(others, r)
	})
}

// cutQuoted splits text that starts with a quote into what the quotes hold and what follows. Nothing is an escape.
func cutQuoted(text string) (inside, rest string, err error) {
	inside, rest, closed := strings.Cut(text[1:], text[:1])
	if !closed {
		return "", "", fmt.Errorf("a %s quote is not closed on this line; VyOS cannot hold a quote or a line break inside a value", text[:1])
	}
	return inside, rest, nil
}

func trimBlanks(text string) string { return strings.TrimLeft(text, " \t") }

// linesOf prints one item a line.
func linesOf[T any](items []T, spell func(T) string) string {
	var out strings.Builder
	for _, item := range items {
		out.WriteString(spell(item))
		out.WriteByte('\n')
	}
	return out.String()
}

func lines[T ~string](items []T) string {
	return linesOf(items, func(item T) string { return string(item) })
}
