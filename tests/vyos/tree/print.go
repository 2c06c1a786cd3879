package tree

import (
	"fmt"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
)

// Show prints what is at a path as showConfig does, with quotes only where they are needed.
func (n *Node) Show(path ...string) string {
	p := printer{value: func(value string) string { return " " + quoteIfNeeded(value) }}
	found, spec := n.At(path...), schema.At(path...)
	switch {
	case found == nil:
	case spec.Kind() == schema.Value:
		p.line(0, path[len(path)-2]+p.value(found.Word))
	case spec.TakesWord() || spec.Kind() == schema.Flag:
		p.node(0, found, spec)
	default:
		p.children(0, found, spec)
	}
	return p.text.String()
}

// Saved prints a whole configuration as a save does, without the footer.
func (n *Node) Saved() string {
	p := printer{value: func(value string) string {
		// The router saves by parsing its own output again, and takes a bare //x for a comment.
		if strings.HasPrefix(quoteIfNeeded(value), "//") {
			return ""
		}
		return ` "` + value + `"`
	}}
	p.children(0, n, schema.At())
	return p.text.String()
}

type printer struct {
	text  strings.Builder
	value func(string) string
}

func (p *printer) children(depth int, parent *Node, spec *schema.Node) {
	for _, child := range parent.Children {
		p.node(depth, child, spec.At(child.Word))
	}
}

func (p *printer) node(depth int, n *Node, spec *schema.Node) {
	p.comment(depth, n)
	switch {
	case spec.Kind() == schema.Flag:
		p.line(depth, n.Word)
	case spec.HoldsValues():
		for _, value := range n.Words() {
			p.line(depth, n.Word+p.value(value))
		}
	case spec.Kind() == schema.Tag:
		for _, entry := range n.Children {
			p.comment(depth, entry)
			p.block(depth, n.Word+" "+quoteIfNeeded(entry.Word), entry, spec.At(entry.Word))
		}
	default:
		p.block(depth, n.Word, n, spec)
	}
}

func (p *printer) block(depth int, head string, n *Node, spec *schema.Node) {
	p.line(depth, head+" {")
	p.children(depth+1, n, spec)
	p.line(depth, "}")
}

func (p *printer) comment(depth int, n *Node) {
	if n.Comment != "" {
		p.line(depth, "/* "+n.Comment+" */")
	}
}

func (p *printer) line(depth int, text string) { fmt.Fprintf(&p.text, "%*s%s\n", 4*depth, "", text) }

func quoteIfNeeded(word string) string {
	if word == "" || strings.ContainsAny(word, "*{};\n"+blanks) {
		return `"` + word + `"`
	}
	return word
}
