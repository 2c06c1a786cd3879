package tree

import (
	"fmt"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
)

const (
	blanks         = " \t\r\v\f"
	nameCharacters = "-_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// SyntaxError is the loader's complaint about a file.
type SyntaxError struct {
	Line int
	Text string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("Invalid config file (syntax error): error at line %d, text [%s]", e.Line, e.Text)
}

// Parse reads a file as loadFile does. It checks no value, and keeps paths that the schema lacks.
func Parse(text string) (*Node, error) {
	p := parser{text: text, rest: text, config: &Node{}}
	if err := p.block(nil); err != nil {
		return nil, err
	}
	return p.config, nil
}

type parser struct {
	text, rest string
	config     *Node
}

// block reads statements up to the closing brace or, at the top, the end of the file.
func (p *parser) block(path []string) error {
	comment := ""
	for {
		p.span(blanks + "\n")
		switch {
		case p.rest == "" && path == nil:
			return nil
		case path != nil && p.take("}"):
			return nil
		case p.take("//"):
			p.until("\n")
		case p.take("/*"):
			text, rest, closed := strings.Cut(p.rest, "*/")
			if p.rest = rest; !closed {
				return p.unexpected("")
			}
			comment = strings.TrimSuffix(strings.TrimPrefix(text, " "), " ")
		default:
			if err := p.statement(path, comment); err != nil {
				return err
			}
			comment = ""
		}
	}
}

func (p *parser) statement(above []string, comment string) error {
	name := p.span(nameCharacters)
	if name == "" || p.rest != "" && !strings.ContainsAny(p.rest[:1], blanks+"{\n") {
		return p.unexpected(p.rest[:min(1, len(p.rest))])
	}
	word, hasWord, err := p.word()
	if err != nil {
		return err
	}
	if extra, hasExtra, err := p.word(); err != nil || hasExtra {
		return p.unexpected(extra)
	}

	named := extend(above, name)
	path, spec := named, schema.At(named...)
	switch {
	case hasWord && spec.Kind() == schema.Container:
		// This is how the loader reports a key on a node that takes none: "bgp bgp 65001".
		path = extend(named, name, word)
	case hasWord || spec.TakesWord():
		path = extend(named, word)
	}
	node := p.config.Set(path...)
	if spec.HoldsValues() {
		node = p.config.At(named...)
	}
	if comment != "" {
		node.Comment = comment
	}
	if p.take("{") {
		return p.block(path)
	}
	return nil
}

// word reads a key or value, if the line has one left.
func (p *parser) word() (word string, found bool, err error) {
	p.span(blanks)
	if !p.take(`"`) {
		word = p.until(blanks + "{\n")
		return word, word != "", nil
	}
	for i := 0; i < len(p.rest); i++ {
		switch {
		case p.rest[i] == '"':
			word, p.rest = p.rest[:i], p.rest[i+1:]
			return word, true, nil
		case p.rest[i] == '\\' && !strings.HasPrefix(p.rest[i+1:], "\"\n"):
			// A backslash stays in the value. It shields the next character, but not a quote that ends the line.
			i++
		}
	}
	p.rest = ""
	return "", false, p.unexpected("")
}

func (p *parser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) span(characters string) string {
	return p.advance(len(p.rest) - len(strings.TrimLeft(p.rest, characters)))
}

func (p *parser) until(characters string) string {
	if i := strings.IndexAny(p.rest, characters); i >= 0 {
		return p.advance(i)
	}
	return p.advance(len(p.rest))
}

func (p *parser) advance(length int) (passed string) {
	passed, p.rest = p.rest[:length], p.rest[length:]
	return passed
}

func (p *parser) unexpected(text string) error {
	return &SyntaxError{Line: 1 + strings.Count(p.text[:len(p.text)-len(p.rest)], "\n"), Text: text}
}
