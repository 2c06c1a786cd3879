package template

import (
	"strings"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Output is what a template printed.
type Output struct {
	Text string
	// Secrets are the keys that the function secret was called for.
	Secrets     map[vyos.SecretKey]bool
	sourceLines []int32
}

// SourceLine is the line of the template that printed the first word of a line of Text. Both count from 1.
func (o Output) SourceLine(line int) int {
	if line < 1 || line > len(o.sourceLines) {
		return line
	}
	return int(o.sourceLines[line-1])
}

// LineOf is the line of the template that first printed a text.
func (o Output) LineOf(text string) int { return o.lineAt(max(0, strings.Index(o.Text, text))) }

func (o Output) lineAt(offset int) int { return o.SourceLine(1 + strings.Count(o.Text[:offset], "\n")) }
