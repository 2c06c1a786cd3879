// Package reference writes the pages of the manual that come from the code.
package reference

import (
	"fmt"
	"strings"
)

// page is Markdown under construction.
type page struct{ strings.Builder }

func newPage(title, introduction string) *page {
	p := &page{}
	fmt.Fprintf(p, "<!-- Written by \"make generate\". DO NOT EDIT. -->\n\n# %s\n\n%s\n", title, introduction)
	return p
}

func (p *page) section(title string) { fmt.Fprintf(p, "\n## %s\n", title) }

func (p *page) paragraph(text string) { fmt.Fprintf(p, "\n%s\n", oneLine(text)) }

func (p *page) table(headings ...string) {
	p.WriteString("\n")
	p.row(headings...)
	p.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		fmt.Fprintf(p, "| %s ", strings.ReplaceAll(oneLine(cell), "|", `\|`))
	}
	p.WriteString("|\n")
}

// oneLine also keeps a placeholder such as <port> from being taken for HTML.
func oneLine(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "<", "&lt;")
}

func code(words ...string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}
